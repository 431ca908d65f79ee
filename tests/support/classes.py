"""Runs `clinic class` in this process with a judge that builds nothing, and writes rosters."""

import csv
import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest import mock
from zipfile import ZipFile, ZipInfo

from msgspec.structs import replace
from typer.main import get_command

from clinic.classroom.assign import plan_course, write_course
from clinic.classroom.assignment import read_setting
from clinic.classroom.course import ANSWERS, HANDOUT, PLAN, Course
from clinic.classroom.programs import Programs, lesson_hash
from clinic.cli import class_grade
from clinic.cli.subcommands import make_app
from clinic.files import write_files
from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.paths import LESSONS
from clinic.stored import store
from support.downloads import zip_bytes
from support.exporting import FAILED, PARTIAL, SOLVED

_MAKEFILE = handout_files(Gallery(LESSONS).lesson("link-order"), "broken", "../common")["Makefile"]
_SHARED = TemporaryDirectory()
_RESULTS = {20: SOLVED, 5: PARTIAL, 0: FAILED}
ENGLISH = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
SWAHILI = "Kitambulisho,Jina,Barua pepe,Hali,Kikundi,Alama,Upeo,Badili,Wasilisho,Tathmini,Maoni"


@cache
def _command(subcommand):
    return get_command(make_app(["class", subcommand]))


def work(score, note=""):
    """A zip that gets 20, 5 or 0 of the course's 20 points."""
    return zip_bytes({"task-1/Makefile": _MAKEFILE + f"# {note}\n# {score}".encode()})


@dataclass
class Run:
    status: int
    text: str
    students: dict

    @property
    def scores(self):
        return {name: each["score"] for name, each in self.students.items()}


class Class:
    def __init__(self, folder, settings=""):
        self.root, self.folder, self.judged = folder, folder / "course", 0
        self.folder.mkdir()
        self.assign(settings)

    def setting(self, settings):
        task = '[credit]\nlink = 0.25\n[[task]]\nlesson = "link-order"\npoints = 20\n'
        return read_setting(self.file(f'title = "Lab 3"\n{settings}\n{task}', "a.toml"))

    def assign(self, settings):
        """All classes share one copy of the lessons and the handout, which are slow to write."""
        setting, shared = self.setting(settings), Path(_SHARED.name)
        plan = plan_course(self.folder, setting)
        if not (shared / PLAN).exists():
            write_course(shared, setting, plan)
        for part in () if (self.folder / PLAN).exists() else (ANSWERS, HANDOUT):
            (self.folder / part).symlink_to(shared / part)
        store(self.folder / PLAN, plan)

    def file(self, text, name="roster.csv", encoding="utf-8"):
        (self.root / name).write_bytes(text.encode(encoding))
        return self.root / name

    def download(self, name, files, day=None):
        """A folder, or with `day` a zip that was made on that day of October."""
        if day is None:
            write_files(self.root / name, files)
        else:
            with ZipFile(self.root / name, "w") as archive:
                for path, content in files.items():
                    archive.writestr(ZipInfo(path, (2026, 10, day, 12, 0, 0)), content)
        return self.root / name

    def run(self, subcommand, *words):
        out, errors = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
        words = ["class", subcommand, *map(str, (self.folder, *words))]
        with (
            mock.patch.object(class_grade, "_local", lambda *_: SimpleNamespace(judge=self._judge)),
            redirect_stdout(out),
            redirect_stderr(errors),
        ):
            status = _command(subcommand)(words, standalone_mode=False) or 0
        out.seek(0)
        printed = out.read()
        students = json.loads(printed)["students"] if "--json" in words else []
        assert len({each["id"] for each in students}) == len(students)
        return Run(status, printed + errors.getvalue(), {x["id"]: x for x in students})

    def grade(self, download, *words, roster=None):
        download = self.download("download", download) if isinstance(download, dict) else download
        options = ["--roster", self.file(roster)] if roster else []
        return self.run("grade", download, "--json", *options, *words)

    def fill(self, book):
        """The filled rows, and what was printed."""
        source, target = self.file(book, "book.csv"), self.root / "filled.csv"
        target.unlink(missing_ok=True)
        text = self.run("export", "--gradebook", source, "--out", target).text
        return list(csv.reader(io.StringIO(target.read_text("utf-8")))), text

    def table(self):
        self.run("export")
        with (self.folder / "export/grades.csv").open(encoding="utf-8") as file:
            return {row["id"]: row for row in csv.DictReader(file)}

    def _judge(self, programs):
        course = Course(self.folder)
        stored = Programs(course)
        for each in programs:
            self.judged += 1
            facts = {
                "source_hash": each.source_hash,
                "lesson_hash": lesson_hash(course.lessons[each.task]),
                "seed": course.plan.seed,
            }
            score = int(stored.files(each)["Makefile"].split()[-1])
            stored.save(each, replace(_RESULTS[score], **facts))


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def worksheet(*students, header=ENGLISH, blind=False):
    """Each student is a participant's number, a name, a group or None, and maybe a time."""
    rows = [header.split(",")]
    for number, name, group, *time in students:
        before = [f"Participant {number}", name, f"s{number}@example.invalid", "Sent in", group]
        rows.append([*before, "", "20.00", "Yes", *(time or "-"), "-", ""])
    left_out = [4] * (students[0][2] is None) + [1, 2] * blind
    return as_csv([cell for at, cell in enumerate(row) if at not in left_out] for row in rows)


def gradebook(*students):
    """Canvas's, for ids and names."""
    head = [["Student", "ID", "SIS Login ID", "Lab 3 (71)"], ["Points Possible", "", "", "20.00"]]
    return as_csv([*head, *([name, number, f"s{number}", ""] for number, name in students)])
