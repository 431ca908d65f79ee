"""The plain CSV: a row for each student."""

import csv
import re
from pathlib import Path

from clinic.classroom.course import Course
from clinic.classroom.export.wording import one_line, points_text, remarks
from clinic.classroom.grades import Grade, read_grades
from clinic.files import as_text, replacing

# Where the list separator is a semicolon, a spreadsheet starts a new cell at one.
_FORMULA = re.compile(r'(^|;)(?=[ "]*[=+@-])')


def write_table(course: Course, path: Path) -> tuple[int, int]:
    """Returns how many students have a total, and how many have none."""
    graded = ungraded = 0
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        added = ("subtotal", "penalty", "submitted", "due") if course.plan.deadline else ()
        tasks = (task.name for task in course.plan.tasks)
        writer.writerow(("id", "name", *tasks, "total", "late", "note", *added))
        for grade in read_grades(course):
            person, scores = grade.person, (*(task.score for task in grade.tasks), grade.score)
            writer.writerow(
                (
                    _text_cell(person.id),
                    _text_cell(person.name),
                    *map(_points_cell, scores),
                    "yes" if person.late else "",
                    _text_cell(" | ".join(remarks(grade))),
                    *(_deadline_cells(grade) if added else ()),
                )
            )
            graded += grade.score is not None
            ungraded += grade.score is None
    return graded, ungraded


def is_own_table(path: Path) -> bool:
    """Or an empty file. A spreadsheet may have saved it again."""
    with path.open("rb") as file:
        start = as_text(file.read(100))
    return not start or re.match(r"\W*id\W+name\W+task-1\b", start) is not None


def _deadline_cells(grade: Grade) -> list[str]:
    times = (grade.lateness.submitted, grade.lateness.due)
    points = (grade.subtotal, None if grade.subtotal is None else grade.penalty)
    return [*map(_points_cell, points), *(each.isoformat() if each else "" for each in times)]


def _points_cell(points: float | None) -> str:
    return "" if points is None else points_text(points)


def _text_cell(text: str) -> str:
    """A spreadsheet runs nothing that begins with an apostrophe."""
    return _FORMULA.sub(r"\1'", one_line(text))
