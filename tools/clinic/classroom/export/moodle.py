"""Moodle's grading worksheet. Its headers are in the user's language, so its shape is read.

The columns are: identifier, full name, any other ids, status, grade, maximum, then more text.
"""

import re

from clinic.classroom.export.book import Book, Entry, GradeColumn
from clinic.classroom.export.sheet import Row, Sheet, folded, number_in
from clinic.errors import InputError

# "Participant 17", "Teilnehmer/in17".
_IDENTIFIER = re.compile(r"([^\d@]{2,})([0-9]+)")
_FEWEST_COLUMNS = 6
_LOWEST_HEADER = 30


class MoodleBook(Book):
    def grade_column(self, title: str, chosen: str | None) -> GradeColumn:
        path, rows = self.sheet.path, [entry.row for entry in self.entries]
        headings = [folded(text) for text in self.header.texts()]
        found = _grade_columns(headings, rows)
        if chosen and not (found := [i for i, h in enumerate(headings) if h == folded(chosen)]):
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


def read_moodle(sheet: Sheet) -> Book | None:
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
            entries = _entries(headings, rows, column, min(grades, default=0))
            return MoodleBook("moodle", sheet, header, entries)
    return None


def _entries(headings: list[str], rows: list[Row], identifier: int, grade: int) -> list[Entry]:
    name = headings.index("full name") if "full name" in headings else identifier + 1
    # Past the grade comes text that students type, which must not pass for an id.
    others = [index for index in range(grade) if index not in (identifier, name)]
    entries = []
    for row in rows:
        participant = re.sub(r"\D", "", row.text(identifier))
        # What has a space is a status, or the name of a group or a marker.
        ids = ("" if re.search(r"\s", text) else text for text in map(row.text, others))
        anonymous = headings[name : name + 1] == ["status"]
        entries.append(Entry(row, "" if anonymous else row.text(name), (participant, *ids)))
    return entries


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
