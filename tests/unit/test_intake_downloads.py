"""Recognising a download, and who is in it."""

import os
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clinic.classroom.intake.download import Download
from clinic.classroom.records import Person
from clinic.errors import InputError
from clinic.files import write_files
from support import downloads
from support.commands import seeded
from support.downloads import SITES, inside, write_download, zip_bytes
from support.intake import CLEAN, ORIGINALS, REPAIRED, REPAIRS, TASKS, files_of, gaps_of

UNTOUCHED = downloads.plain(ORIGINALS)
CLASS = {"12": CLEAN, "13": UNTOUCHED}
WORK = zip_bytes(CLEAN)
METADATA = "submission_metadata.yml"


@pytest.fixture(params=["unpacked", "download.zip"])
def read_class(request, tmp_path):
    def read(files):
        with Download(write_download(tmp_path / request.param, files), TASKS) as download:
            return {each: download.read(each) for each in download.people}, download.strays

    return read


@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize("site", SITES)
def test_each_kind_of_download_is_keyed_by_id(site, wrapped, read_class):
    files = SITES[site](CLASS)
    submissions, strays = read_class(
        downloads.mac_litter(inside(files, "all") if wrapped else files)
    )
    kind = "folder" if site in ("folders", "archives") else site.split("-")[0]
    assert [(each.id, each.site) for each in submissions] == [("12", kind), ("13", kind)]
    first, second = submissions.values()
    assert files_of(first) == REPAIRS
    assert gaps_of(second) == dict.fromkeys(TASKS, "untouched")
    assert strays == []


@pytest.mark.parametrize("site", SITES)
def test_a_class_of_one(site, read_class):
    submissions, _ = read_class(SITES[site]({"12": CLEAN}))
    assert {person.id: files_of(each) for person, each in submissions.items()} == {"12": REPAIRS}


@pytest.mark.parametrize("site", SITES)
def test_what_belongs_to_nobody_is_named(site, read_class):
    submissions, strays = read_class(SITES[site](CLASS) | {"grades.csv": b""})
    assert len(submissions) == 2
    assert [line.split()[0] for line in strays] == ["grades.csv"]


def test_canvas_names(read_class):
    submissions, _ = read_class(
        {
            "student_11_901_work_1_2_final.zip": WORK,
            "student_LATE_12_902_transpose-1.cu": REPAIRED,
            "student_13_text.html": b"<p>",
            "anon_14_903_work.zip": WORK,
        }
    )
    assert [
        (x.id, x.name, x.late, each.tasks["task-1"].gap) for x, each in submissions.items()
    ] == [
        ("11", "student", False, None),
        ("12", "student", True, None),
        ("13", "student", False, "unclear"),
        ("14", "anon", False, None),
    ]


def test_canvas_with_anonymous_grading(read_class):
    students = {"aB3x9": CLEAN, "23456": CLEAN}
    submissions, _ = read_class(downloads.canvas(students, late=["aB3x9"], anonymous=True))
    assert [(x.id, x.late) for x in submissions] == [("anon_23456", False), ("anon_aB3x9", True)]


def test_archives_that_only_look_like_canvas_stay_apart(read_class):
    submissions, _ = read_class({"s001_2026_01_15.zip": WORK, "s002_2026_01_15.zip": WORK})
    assert [each.id for each in submissions] == ["s001_2026_01_15", "s002_2026_01_15"]


def test_moodle_keeps_namesakes_apart_and_one_students_folders_together(read_class):
    submissions, _ = read_class(
        {
            "Étudiant_7_assignsubmission_file/work.zip": WORK,
            "Étudiant_7_assignsubmission_onlinetext/onlinetext.html": b"<p>",
            "Étudiant_8_assignsubmission_file/work.zip": WORK,
        }
    )
    assert list(submissions) == [Person(key, "Étudiant", site="moodle") for key in "78"]
    assert [files_of(each) for each in submissions.values()] == [REPAIRS] * 2


def test_a_moodle_name_that_starts_with_a_full_stop_is_not_litter(read_class):
    submissions, _ = read_class({". Student_7_assignsubmission_file/work.zip": WORK})
    assert [each.id for each in submissions] == ["7"]


def test_each_member_of_a_gradescope_group_gets_the_submission(read_class):
    submissions, _ = read_class(downloads.gradescope({("012", "013"): CLEAN}))
    assert next(iter(submissions)) == Person(
        "012", "Student 012", "s012@example.edu", "gradescope", group="012 + 013"
    )
    assert [files_of(each) for each in submissions.values()] == [REPAIRS] * 2


def test_gradescope_falls_back_on_the_email(read_class):
    submitters = [("0123", "a"), ("", "b"), ("null", "c"), ("'7'", "d"), ("'7'", "e")]
    metadata = "".join(
        f"submission_{key}:\n  :submitters:\n  - :sid: {sid}\n    :email: {key}@example.edu\n"
        for sid, key in submitters
    )
    files = {f"submission_{key}/work.zip": WORK for key in "abcdz"}
    submissions, strays = read_class(files | {METADATA: metadata.encode()})
    assert {person.id: each.tasks["task-1"].gap for person, each in submissions.items()} == {
        "0123": None,
        **dict.fromkeys(["b@example.edu", "c@example.edu", "d@example.edu"]),
        "e@example.edu": "no-hand-in",
    }
    assert [line.split()[0] for line in strays] == ["submission_z"]


def test_odd_folder_names_become_printable_and_stay_apart(tmp_path):
    names = [os.fsdecode(name) for name in (b"s\xe8", b"s\xe9", b"s\x1b[2J")]
    write_download(tmp_path, downloads.plain(dict.fromkeys(names, CLEAN)))
    with Download(tmp_path, TASKS) as download:
        assert [each.id for each in download.people] == ["s%1B[2J", "s%E8", "s%E9"]
        assert all(files_of(download.read(each)) == REPAIRS for each in download.people)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no submissions: it holds nothing"),
        ({"grades.csv": b""}, "it holds only grades.csv"),
        (CLEAN, "is one student's submission"),
        (downloads.task_folders(CLEAN), "is one student's submission"),
        (REPAIRS["task-3"], "is one student's submission"),
        ({"course.json": b"", **inside(CLEAN, "handout")}, "is a course folder"),
        ({METADATA: b"a: [", "submission_1/work.zip": WORK}, f"{METADATA} cannot be read"),
        ({METADATA: b"[" * 200}, "nested too deeply"),
        ({METADATA: b"", "submission_1/work.zip": WORK}, "names no student"),
    ],
)
def test_what_is_not_a_class_is_one_clear_error(files, message, read_class):
    with pytest.raises(InputError, match=message):
        read_class(files)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.zip", zip_bytes(downloads.canvas(CLASS))[:-30], "damaged or cut short"),
        ("a.zip", b"", "damaged or cut short"),
        ("a.zip", zip_bytes(inside(downloads.whole_handout(CLEAN), "handout")), "one student's"),
        ("a.docx", zip_bytes({"word/a.xml": b"", "docProps/b.xml": b""}), "has no submissions"),
        ("a.pdf", b"%PDF", "is not a zip file. Pass a folder"),
        ("a.tar", downloads.tar_bytes(downloads.archives(CLASS)), "Unpack it"),
        ("a.zip", None, "does not exist"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_damaged_file_is_one_clear_error(name, content, message, tmp_path):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        Download(tmp_path / name, TASKS)


def test_a_cut_download_is_not_taken_for_the_last_zip_inside_it(tmp_path):
    path = tmp_path / "download.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("s001.zip", zip_bytes(inside(CLEAN, "homework")))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="cut short"):
        Download(path, TASKS)


SMALL = downloads.gradescope({"1": {"transpose.cu": REPAIRED}, "2": {"a.pdf": b""}})
(SMALL_METADATA,) = (path for path in SMALL if path.endswith(METADATA))


@settings(seeded, max_examples=80)
@given(st.booleans(), st.integers(-400, 400), st.binary(max_size=6), st.integers(0, 6))
def test_a_spoilt_download_is_read_or_is_an_input_error(in_metadata, at, inserted, removed):
    def spoil(content):
        return content[:at] + inserted + content[at:][removed:]

    changed = {SMALL_METADATA: spoil(SMALL[SMALL_METADATA])}
    with TemporaryDirectory() as folder:
        path = Path(folder, "download.zip")
        path.write_bytes(zip_bytes(SMALL | changed) if in_metadata else spoil(zip_bytes(SMALL)))
        try:
            download = Download(path, TASKS)
        except InputError as error:
            assert str(error).isprintable()
            return
        with download:
            assert download.people
            assert all(set(download.read(each).tasks) == set(TASKS) for each in download.people)


def test_only_one_students_files_are_in_memory(tmp_path):
    def peak(size):
        work = downloads.zipped({"task-1/transpose.cu": REPAIRED + b" " * 500_000})
        files = downloads.canvas(dict.fromkeys(map(str, range(size)), work))
        path = write_download(tmp_path / f"{size}.zip", files)
        tracemalloc.start()
        try:
            with Download(path, TASKS) as download:
                assert all(download.read(each).tasks["task-1"].files for each in download.people)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(40) < 1.3 * peak(4)


def test_one_students_file_name_does_not_make_the_class_a_canvas_download(tmp_path):
    write_files(tmp_path, dict.fromkeys(("s1.zip", "s2.zip", "s3/lab_3_2026_final.zip"), b""))
    with Download(tmp_path, TASKS) as download:
        assert [each.id for each in download.people] == ["s1", "s2", "s3"]


@pytest.mark.parametrize("peers", [{}, {"doejane_5120_90377_work.zip": WORK}])
@pytest.mark.parametrize(
    ("entry", "name", "late"),
    [
        ("team_1_4711_90210_submission.zip", "team_1", False),
        ("team_1_LATE_4711_90210_submission.zip", "team_1", True),
        ("lab_a_204_4711_90210_1_final.zip", "lab_a_204", False),
        ("team_07_4711_90210_work.zip", "team_07", False),
        ("team_1_4711_text.html", "team_1", False),
        ("12_4711_90210_work.zip", "12", False),
        ("roe_4711_90210_1_final.zip", "roe", False),
        ("roe_4711_90210_20260115_work.zip", "roe", False),
        ("roe_4711_90210_2026_01_15.zip", "roe", False),
        ("roe_LATE_4711_90210_90211_work.zip", "roe", True),
    ],
)
def test_numbers_in_a_canvas_name_or_file_are_not_the_student(entry, name, late, peers, read_class):
    submissions, _ = read_class({entry: WORK} | peers)
    assert next(iter(submissions)) == Person("4711", name, site="canvas", late=late)


def test_the_other_uploads_tell_a_year_from_a_canvas_id(read_class):
    submissions, _ = read_class({"cs_2026_4711_90210_a.zip": WORK, "b_5120_90377_a.zip": WORK})
    assert [(each.id, each.name) for each in submissions] == [("4711", "cs_2026"), ("5120", "b")]
