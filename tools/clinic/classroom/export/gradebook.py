"""Filling in the instructor's own gradebook, and saying whom that leaves out."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from clinic.classroom.course import Course
from clinic.classroom.export.book import Book, Entry, GradeColumn
from clinic.classroom.export.matching import Directory
from clinic.classroom.export.roster import read_book
from clinic.classroom.export.sheet import decimal_mark_in, number_in
from clinic.classroom.export.wording import is_missing, label, one_line, points_text
from clinic.classroom.grades import read_grades
from clinic.classroom.records import Person
from clinic.errors import InputError
from clinic.files import write_atomically


@dataclass(frozen=True)
class _Claim:
    student: str
    score: float | None


@dataclass
class Filling:
    heading: str
    filled: int = 0
    warnings: list[str] = field(default_factory=list)
    # Students, under what the instructor should know of them.
    named: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def fill_gradebook(
    course: Course, source: Path, target: Path, chosen: str | None, scale: bool
) -> Filling:
    book = read_book(source)
    if book is None:
        raise InputError(
            f"{source} is neither a Canvas gradebook (Student, ID, ..., a column for each "
            "assignment) nor a Moodle grading worksheet with students in it (Identifier, ..., "
            "Grade, Maximum grade). Export it again and keep its columns in order, or use --csv."
        )
    column = book.grade_column(course.plan.title, chosen)
    filling = Filling(one_line(book.header.text(column.index)), warnings=_import_warnings(book))
    factor = _factor(course, book, column, scale)
    if factor != 1:
        filling.warnings.append(
            f"Scores out of {points_text(course.points)} were scaled to "
            f"{points_text(column.maximum)}."
        )
    claims, mark = _claims(course, book, filling), _decimal_mark(book, column)
    for place, entry in enumerate(book.entries):
        score = _score_for(entry, claims.get(place, []), column, filling)
        if score is None:
            continue
        before, score = entry.row.text(column.index), round(score * factor, 2)
        filling.filled += 1
        if number_in(before) != score:
            cell = f"{score:.2f}".replace(".", mark)
            book.sheet.put(entry.row, column.index, cell)
            if before:
                filling.named["An earlier grade was replaced"].append(
                    f"{_label(entry)}: {before} by {cell}"
                )
    write_atomically(target, book.sheet.to_bytes())
    return filling


def _claims(course: Course, book: Book, filling: Filling) -> dict[int, list[_Claim]]:
    """Those who handed in, by their row's place in `book.entries`."""
    directory, example = Directory(book), None
    claims: dict[int, list[_Claim]] = defaultdict(list)
    for grade in read_grades(course):
        if is_missing(grade):
            continue
        example, student = grade.person, label(grade.person)
        if any(task.is_overtaken for task in grade.tasks):
            filling.named["Your override stands over newer work"].append(student)
        places = directory.places_of(grade.person)
        if len(places) > 1:
            rows = " and ".join(str(book.entries[each].row.number) for each in sorted(places))
            filling.named["Fits several rows, so none was filled in"].append(
                f"{student}: rows {rows}"
            )
        elif not places:
            score = "not graded" if grade.score is None else points_text(grade.score)
            filling.named["Handed in, but has no row"].append(f"{student}: {score}")
        for place in places:
            claims[place].append(_Claim(student, grade.score if len(places) == 1 else None))
    if example and not claims:
        raise InputError(
            f"no row of {book.sheet.path} has the id of a submission, such as {example.id!r} (from "
            f"{'a folder' if example.site == 'folder' else example.site.title()}). Names are never "
            "matched. Use the gradebook of the course that the submissions came from, or --csv."
        )
    return claims


def _score_for(
    entry: Entry, claims: list[_Claim], column: GradeColumn, filling: Filling
) -> float | None:
    before, student = entry.row.text(column.index), _label(entry)
    if before and number_in(before) is None:
        # Such as Canvas's EX, for a student who is excused.
        filling.named["Has a mark that is no score, which was kept"].append(
            f"{student}: {one_line(before)}"
        )
    elif not claims:
        filling.named["No submission, so left as it was"].append(student)
    elif len(claims) > 1:
        filling.named["Several submissions fit the row, so it was left as it was"].append(
            f"{student}: {' and '.join(claim.student for claim in claims)}"
        )
    elif claims[0].score is None:
        filling.named["Not graded, so left as it was"].append(student)
    else:
        return claims[0].score
    return None


def _label(entry: Entry) -> str:
    return label(Person(next(filter(None, entry.ids)), entry.name))


def _factor(course: Course, book: Book, column: GradeColumn, scale: bool) -> float:
    if column.maximum == round(course.points, 2):
        return 1
    scalable = column.maximum > 0 and course.points > 0
    if scale and scalable:
        return column.maximum / course.points
    raise InputError(
        f"{book.sheet.path} has {book.header.text(column.index)!r} out of "
        f"{points_text(column.maximum)}, and the course's tasks add up to "
        f"{points_text(course.points)}. Change the points on the course site and export again"
        + (", or pass --scale to scale the scores." if scalable else ".")
    )


def _decimal_mark(book: Book, column: GradeColumn) -> str:
    """The one nearest the grades. Failing that a point, unless semicolons suggest a comma."""
    rows = book.sheet.rows[book.header.number :]
    # In a worksheet, what follows the maximum is text that people type.
    end = column.index + 2 if book.site == "moodle" else len(book.header.cells)
    for index in range(column.index, end):
        if mark := next(filter(None, (decimal_mark_in(row.text(index)) for row in rows)), None):
            return mark
    # Canvas reads either mark. Moodle goes by the user's language, which a separator does not tell.
    return "," if book.site == "canvas" and book.sheet.separator == ";" else "."


def _import_warnings(book: Book) -> list[str]:
    site, warnings = book.site.title(), []
    if book.header.number > 1:
        warnings.append(f"{site} wants the header first: delete the rows above it, then import.")
    if book.site == "canvas" and book.sheet.separator == "\t":
        warnings.append("Canvas does not read tabs: save the file with commas, then import.")
    return warnings
