"""Moodle's grading worksheet. Its headers are in the user's language, so its shape is read.

The columns are: identifier, full name and other ids unless marking is blind, status, group for
group work, marker, grade, maximum, more text, the times of submission and of grading, and comments.
"""

import re
from collections.abc import Collection

from clinic.classroom.export.book import GROUP_HEADING, Book, Entry, GradeColumn
from clinic.classroom.export.sheet import Row, Sheet, folded, number_in, plain_id
from clinic.classroom.identity import groups_named
from clinic.errors import InputError

# "Participant 17", "Teilnehmer/in17".
_IDENTIFIER = re.compile(r"([^\d@]{2,})([0-9]+)")
_TIME = re.compile(r"-|(?=.*\d\d\D+\d\d?[:.h時时]\d\d).{10,70}")
_TIME_HEADINGS = ("last modified (submission)", "last modified (grade)")
_FEWEST_COLUMNS = 6
_LOWEST_HEADER = 30


class MoodleBook(Book):
    def grade_column(self, title: str, chosen: str | None) -> GradeColumn:
        path, rows = self.sheet.path, [entry.row for entry in self.entries]
        headings = [folded(text) for text in self.header.texts()]
        found = _grade_columns(headings, rows)
        if chosen:
            found = [index for index, each in enumerate(headings) if each == folded(chosen)]
        if chosen and not found:
            raise InputError(
                f"{path} has no column named {chosen!r}. A Moodle worksheet is for one "
                "assignment, so leave out --column, or give the heading of its grades."
            )
        if len(found) > 1:
            choices = ", ".join(repr(self.header.text(index)) for index in found)
            raise InputError(f"{path}: name the column of grades with --column: {choices}.")
        maximum = _constant(rows, _maximum_column(headings, found[0])) if found else None
        if maximum is None:
            raise InputError(
                f"{path} has no column of grades with one maximum for everyone beside it. Set the "
                "assignment's grade type to points, not a scale, and download the worksheet again."
            )
        return GradeColumn(found[0], maximum)


def read_moodle(sheet: Sheet, names: Collection[str]) -> Book | None:
    """`names` are those of the submissions, by which the column of groups is known."""
    for header in sheet.rows[:_LOWEST_HEADER]:
        headings = [folded(text) for text in header.texts()]
        named = [index for index, heading in enumerate(headings) if heading]
        if "identifier" not in headings and len(named) < _FEWEST_COLUMNS:
            continue
        column = headings.index("identifier") if "identifier" in headings else named[0]
        below = sheet.rows[header.number :]
        rows = [row for row in below if _IDENTIFIER.fullmatch(row.text(column))]
        if not rows or _IDENTIFIER.fullmatch(header.text(column)):
            continue
        grades = _grade_columns(headings, rows)
        if grades or {"identifier", "grade"} <= set(headings):
            grade = min(grades, default=0)
            # A student's name in another column is a login or a marker, and no group.
            students = {row.text(column + 1) for row in rows}
            teams = [each for each in names if each and not groups_named(each, students)]
            group = _group_column(headings, rows, range(max(grade - 2, column + 2), grade), teams)
            entries = _entries(headings, rows, column, grade, group)
            pseudonym = rows[0].text(column).rstrip("0123456789 ")
            times = _time_columns(headings, rows, grade)
            submitted, comments = min(times[:-1], default=None), _comments_column(headings, times)
            return MoodleBook("moodle", sheet, header, entries, pseudonym, submitted, comments)
    return None


def _entries(
    headings: list[str], rows: list[Row], identifier: int, grade: int, group: int | None
) -> list[Entry]:
    name = headings.index("full name") if "full name" in headings else identifier + 1
    is_blind = name + 1 in (grade, group) or headings[name : name + 1] == ["status"]
    # Past the grade comes text that students type, which must not pass for an id.
    others = [index for index in range(grade) if index not in (identifier, name, group)]
    entries = []
    for row in rows:
        participant = re.sub(r"\D", "", row.text(identifier))
        # What has a space is a status, or the name of a marker.
        ids = ("" if re.search(r"\s", text) else plain_id(text) for text in map(row.text, others))
        called = row.text(identifier if is_blind and "full name" not in headings else name)
        entries.append(
            Entry(row, called, (participant, *ids), "" if group is None else row.text(group))
        )
    return entries


def _group_column(
    headings: list[str], rows: list[Row], places: range, names: Collection[str]
) -> int | None:
    def matches(column: int) -> int:
        groups = {row.text(column) for row in rows} - {""}
        return sum(bool(groups_named(name, groups)) for name in names)

    named = (index for index, heading in enumerate(headings) if GROUP_HEADING.fullmatch(heading))
    if (column := next(named, None)) is not None:
        return column
    if "identifier" in headings:
        return None
    return max(filter(matches, places), key=matches, default=None)


def _time_columns(headings: list[str], rows: list[Row], grade: int) -> list[int]:
    """When each was submitted, if the assignment takes submissions, and when it was graded."""
    if english := [headings.index(each) for each in _TIME_HEADINGS if each in headings]:
        return english if _TIME_HEADINGS[1] in headings else [*english, len(headings)]
    return [
        index
        for index in range(grade + 2, len(headings))
        if all(_TIME.fullmatch(row.text(index)) for row in rows)
    ]


def _comments_column(headings: list[str], times: list[int]) -> int | None:
    if "feedback comments" in headings:
        return headings.index("feedback comments")
    if not times or any(each in headings for each in _TIME_HEADINGS):
        return None
    return times[-1] + 1 if any(headings[times[-1] + 1 :][:1]) else None


def _grade_columns(headings: list[str], rows: list[Row]) -> list[int]:
    if {"grade", "maximum grade"} <= set(headings):
        return [headings.index("grade")]

    def fits(row: Row, grade: int) -> bool:
        mark, after = row.text(grade), row.text(grade + 2)
        return (not mark or number_in(mark) is not None) and number_in(after or "0") is None

    return [
        index
        for index in range(2, len(headings) - 2)
        if _constant(rows, index + 1) and all(fits(row, index) for row in rows)
    ]


def _maximum_column(headings: list[str], grade: int) -> int:
    english = headings[grade] == "grade" and "maximum grade" in headings
    return headings.index("maximum grade") if english else grade + 1


def _constant(rows: list[Row], column: int) -> float | None:
    numbers = {number_in(row.text(column)) for row in rows}
    return numbers.pop() if len(numbers) == 1 else None
