"""Several downloads of one class, in any order, and submissions that are fixed by hand."""

import os

import pytest

from support.classes import Class, work, worksheet

MOODLE = "Ann Ames_7_assignsubmission_file/work.zip"


@pytest.fixture
def lab(tmp_path):
    return Class(tmp_path)


def gradescope(number, time, score):
    metadata = f"submission_{number}:\n  :submitters:\n  - :sid: '7'\n  :created_at: {time}\n"
    files = {f"submission_{number}/work.zip": work(score)}
    return files | {"submission_metadata.yml": metadata.encode()}


OLD_AND_NEW = {
    "canvas": ({"a_7_99_w.zip": work(5)}, {"a_7_100_w-1.zip": work(20)}),
    "canvas late": ({"a_7_99_w.zip": work(5)}, {"a_LATE_7_100_w.zip": work(20)}),
    "canvas, the same work": ({"a_7_99_w.zip": work(20)}, {"a_LATE_7_100_w.zip": work(20)}),
    "gradescope": (
        gradescope(8, "2026-10-05 23:00:00.000000000 +02:00", 5),
        gradescope(8, "2026-10-05 22:00:00.000000000 Z", 20),
    ),
    "gradescope ids": (gradescope(99, "", 5), gradescope(100, "", 20)),
}


@pytest.mark.parametrize("order", [(1, 0), (0, 1, 0), (0, 1)], ids=str)
@pytest.mark.parametrize("site", OLD_AND_NEW)
def test_the_newer_upload_stands_in_any_order(lab, site, order):
    downloads = [lab.download(f"d{n}", files) for n, files in enumerate(OLD_AND_NEW[site])]
    done = [lab.grade(downloads[each]) for each in order][-1]
    is_late = "LATE" in next(iter(OLD_AND_NEW[site][1]))
    assert (done.scores, done.students["7"]["late"]) == ({"7": 20}, is_late)
    assert ("7: older than" in done.text) == (order[-1] == 0)


@pytest.mark.parametrize("path", [MOODLE, "7.zip"])
@pytest.mark.parametrize("sign", ["zip times", "file times", "seen before"])
def test_an_older_download_with_no_ids_is_known_too(lab, path, sign):
    days = (5, 6) if sign == "zip times" else (None, None)
    new = lab.download("new", {path: work(20)}, days[1])
    old = lab.download("old", {path: work(5)}, days[0])
    if sign == "file times":
        os.utime(old / path, (1e9, 1e9))
    elif sign == "seen before":
        lab.grade(old)
    lab.grade(new)
    assert lab.grade(old).scores == lab.grade(old, "--regrade", "7").scores == {"7": 20}
    lab.run("drop", "7")
    assert lab.grade(old, "--regrade", "7").scores == {"7": 5}


def test_the_worksheets_time_tells_an_older_download(lab):
    for name, score, day in (("new", 20, 6), ("old", 5, 5)):
        sheet = worksheet((7, "Ann Ames", None, f"{day} October 2026, 9:14 AM"))
        done = lab.grade(lab.download(name, {MOODLE: work(score)}), roster=sheet)
    assert done.scores == {"7": 20}


def test_a_student_may_go_back_to_earlier_work(lab):
    for day, score in enumerate((20, 5, 20), 1):
        assert lab.grade(lab.download("d.zip", {MOODLE: work(score)}, day)).scores == {"7": score}


@pytest.mark.parametrize("names", [("a_7_99_w.zip", "a_7_100_x.zip"), (MOODLE, f"{MOODLE}.zip")])
def test_a_fix_by_hand_counts_and_outlasts_a_fresh_download(lab, names):
    files = {names[0]: work(20), names[1]: work(5)}
    assert lab.grade(lab.download("d.zip", files, 5)).scores == {"7": None}
    assert lab.grade(lab.download("fixed", {names[0]: work(20)})).scores == {"7": 20}
    assert lab.grade(lab.download("d.zip", files, 6)).scores == {"7": 20}


@pytest.mark.parametrize("path", ["a_7_99_w.zip", MOODLE, "7/work.zip"])
def test_a_fix_by_hand_can_be_undone_in_place(lab, path):
    for score in (5, 20, 5):
        assert lab.grade({path: work(score)}).scores == {"7": score}


def test_canvas_may_take_back_a_late_mark(lab):
    late = lab.download("1.zip", {"a_LATE_7_99_w.zip": work(20)}, 5)
    excused = lab.download("2.zip", {"a_7_99_w.zip": work(20)}, 6)
    marks = [lab.grade(each).students["7"]["late"] for each in (late, excused, late)]
    assert marks == [True, False, False]
