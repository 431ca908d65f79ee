"""An assignment of four unlike tasks, and reading one submission to it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from clinic.classroom.intake.download import Download
from clinic.files import write_files
from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.paths import LESSONS
from support import downloads

GALLERY = Gallery(LESSONS)
TITLE = "Assignment 1"


@dataclass(frozen=True)
class HandedOut:
    lesson: str

    def files(self, variant):
        return dict(lesson_files(self.lesson, variant))


@cache
def lesson_files(lesson, variant):
    return handout_files(GALLERY.lesson(lesson), variant, "../common")


def assignment(*lessons):
    return {f"task-{number}": HandedOut(name) for number, name in enumerate(lessons, 1)}


def programs(tasks, variant="fixed"):
    return {name: task.files(variant) for name, task in tasks.items()}


# A repair of a source, one that renames a file, a program with a folder, and one for CMake.
TASKS = assignment(
    "missing-syncthreads", "cuda-in-cpp-file", "transitive-library-path", "cmake-architectures"
)
REPAIRS, ORIGINALS = programs(TASKS), programs(TASKS, "broken")
CLEAN = downloads.plain(REPAIRS)
REPAIRED, UNREPAIRED = REPAIRS["task-1"]["transpose.cu"], ORIGINALS["task-1"]["transpose.cu"]


def read(files, tasks=TASKS):
    with TemporaryDirectory() as folder:
        write_files(Path(folder, "s001"), files)
        Path(folder, "s002").mkdir()
        with Download(Path(folder), tasks, TITLE) as download:
            return download.read(download.people[0])


def files_of(submission):
    return {name: task.files or task.remark for name, task in submission.tasks.items()}


def gaps_of(submission):
    return {name: task.gap for name, task in submission.tasks.items() if task.gap}


def log_of(submission):
    return [
        *submission.adjustments,
        *(x for task in submission.tasks.values() for x in task.adjustments),
    ]
