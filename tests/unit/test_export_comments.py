"""Feedback in the comments column of Moodle's worksheet."""

import csv
import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from clinic.classroom.course import Course
from clinic.classroom.export.comments import with_feedback
from clinic.classroom.grades import read_grades
from support.classes import ENGLISH, SWAHILI, Class, as_csv, work, worksheet
from support.commands import seeded
from support.exporting import FAILED, PARTIAL, SEED, add_student, make_course

STUDENTS = [(7, "Ann Ames", None, "1 November 2026, 9:00 AM"), (8, "Bo Berg", None)]
THEIRS = 'See me,\n"soon" <b>please</b>'


@pytest.fixture
def lab(tmp_path):
    lab = Class(tmp_path, 'due = 2026-10-31\ntimezone = "UTC"\n[late]\nper_day = 0.1')
    lab.grade({"Ann Ames_7_assignsubmission_file/w.zip": work(5)}, roster=worksheet(*STUDENTS))
    return lab


def stripped(comment):
    """As some versions of Moodle write it into the next worksheet."""
    return html.unescape(re.sub(r"<[^>]*>", "", comment))


@pytest.mark.parametrize("header", [ENGLISH, SWAHILI], ids=["english", "swahili"])
def test_a_graded_student_gets_the_feedback(lab, header):
    (_, ann, bo), _ = lab.fill(worksheet(*STUDENTS, header=header))
    for fact in ("4.5 of 20 points", f"task-1: 5 of 20. {PARTIAL.reason}", "Late penalty: 0.5"):
        assert fact in ann[-1]
    course = Course(lab.folder)
    secrets = ("link-order", course.lessons["task-1"].manifest.title, str(course.plan.seed))
    assert ([each for each in secrets if each in ann[-1]], bo[-1]) == ([], "")


@pytest.mark.parametrize("header", [ENGLISH, SWAHILI], ids=["english", "swahili"])
@pytest.mark.parametrize("through_moodle", [str, stripped, "<p>{}</p>".format])
def test_the_instructors_words_stay_and_ours_do_not_pile_up(lab, header, through_moodle):
    rows, _ = lab.fill(worksheet(*STUDENTS, header=header))
    rows[1][-1] = THEIRS
    rows, _ = lab.fill(as_csv(rows))
    assert rows[1][-1].startswith(THEIRS)
    assert lab.fill(as_csv(rows))[0] == rows
    rows[1][-1] = through_moodle(rows[1][-1]) + " Well done."
    lab.run("override", "7", "all", "15", "--reason", "On appeal.")
    comment = lab.fill(as_csv(rows))[0][1][-1]
    assert [comment.count(x) for x in ("soon", "Well done.", "task-1", "On appeal.")] == [1] * 4


def test_the_columns_of_an_english_worksheet_may_be_in_any_order(lab):
    rows, _ = lab.fill(worksheet(*STUDENTS))
    empty = as_csv(row[::-1] for row in csv.reader(worksheet(*STUDENTS).splitlines()))
    assert lab.fill(empty)[0] == [row[::-1] for row in rows]


def test_feedback_that_the_instructor_edited_is_theirs(lab):
    rows, _ = lab.fill(worksheet(*STUDENTS))
    edited = rows[1][-1] = rows[1][-1].replace("differ", "differ (look at the loop)")
    once, _ = lab.fill(as_csv(rows))
    assert once[1][-1].startswith(edited)
    assert lab.fill(as_csv(once))[0] == once


@pytest.mark.parametrize("header", [ENGLISH, SWAHILI], ids=["english", "swahili"])
def test_a_worksheet_with_no_such_column_gets_advice(lab, header):
    sheet = re.sub(r",[^,]*\r\n", "\n", worksheet(*STUDENTS, header=header))
    rows, text = lab.fill(sheet)
    assert (rows[1][-1], 'feedback type "Feedback comments"' in text) == ("-", True)


PIECES = [*'<>&;,"=+@- é漢\n', "<script>", "<br>", "&amp;", "[CUDA Clinic]", "[end 12345678]"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@settings(seeded, max_examples=100)
@given(st.lists(st.sampled_from([*PIECES, f" --seed {SEED} "]), max_size=12))
def test_a_programs_words_stay_text(course, pieces):
    add_student(course, "s1", replace(FAILED, reason="".join(pieces)), FAILED)
    (grade,) = read_grades(course)
    comment = with_feedback("", course, grade)
    assert comment.isascii()
    assert not re.search(rf"[<>\"\n]|(^|[,;]) *[=+@-]|{SEED}", comment.replace("<br>", ""))
    for saved in (comment, stripped(comment)):
        assert with_feedback(saved, course, grade) == comment
