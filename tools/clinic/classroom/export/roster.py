"""Who is in the class, from a gradebook, a plain CSV or a list of ids."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import dropwhile, takewhile
from pathlib import Path

from msgspec.structs import replace

from clinic.classroom.export.book import Book, id_key
from clinic.classroom.export.canvas import read_canvas
from clinic.classroom.export.moodle import read_moodle
from clinic.classroom.export.sheet import Sheet, folded, readings
from clinic.classroom.records import Person
from clinic.errors import InputError

_NAME_HEADING = re.compile(r"((full|first|last|given|family|student|sur) ?)?name|student")
_ID_HEADING = re.compile(r"(\w+[ _-])*(s?id|netid|login|user ?name|e-?mail( address)?)")


def read_book(path: Path) -> Book | None:
    for sheet in readings(path):
        if book := read_canvas(sheet) or read_moodle(sheet):
            book.require_straight_rows()
            return book
    return None


def read_roster(path: Path, known_ids: Collection[str]) -> list[Person]:
    """Keyed by the column that has most of `known_ids`, and with those spelled as they are."""
    known = {id_key(each): each for each in known_ids}
    book = read_book(path)
    # A plain list of "ab12" with a constant number in it has a worksheet's shape.
    if book and book.site == "moodle" and any(id_key(e.row.text(0)) in known for e in book.entries):
        book = None
    people = _from_book(book, known) if book else _from_list(path, known)
    # Gradescope knows a student who has no id by their address.
    people = [
        person
        if id_key(person.id) in known
        else replace(person, id=known.get(id_key(person.email), person.id))
        for person in people
    ]
    if not people:
        raise InputError(f"{path} lists no students. Give a gradebook, or one id on each line.")
    if known and not any(id_key(person.id) in known for person in people):
        raise InputError(
            f"{path} has no submission's id, such as {min(known_ids)!r}. Give this class's "
            "roster, with a column of the ids that the submissions are named by."
        )
    return list({id_key(person.id): person for person in people}.values())


def _from_book(book: Book, known: dict[str, str]) -> list[Person]:
    table = [entry.ids for entry in book.entries]
    column = _best_column(table, range(len(table[0])), known) if table else 0
    people = []
    for entry in book.entries:
        # A student with no login is still missing, and is named by another id.
        used = next(index for index in (column, *range(len(entry.ids))) if entry.ids[index])
        value = known.get(id_key(entry.ids[used]), entry.ids[used])
        site = "folder" if used else book.site
        people.append(Person(value, entry.name, _email_in(entry.ids), site))
    return people


def _from_list(path: Path, known: dict[str, str]) -> list[Person]:
    def matches(sheet: Sheet) -> int:
        return sum(id_key(text) in known for row in sheet.rows for text in row.texts())

    rows = [row.texts() for row in max(readings(path), key=matches).rows if not row.is_empty()]
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    above = takewhile(lambda row: known.keys().isdisjoint(map(id_key, row)), rows)
    header = next(filter(_is_header, above), None)
    if header:
        rows = [row for row in rows[rows.index(header) :] if row != header]
    headings = [folded(text) for text in header or []]
    names = [index for index, each in enumerate(headings) if _NAME_HEADING.fullmatch(each)]
    ids = [index for index in range(width) if index not in names or headings[index] == "student"]
    column = _best_column(rows, ids, known)
    names = [index for index in names if index != column]
    if not header and width > column + 1:
        names = [column + 1]
    people = (
        Person(
            known.get(id_key(row[column]), row[column]),
            " ".join(row[index] for index in names if "@" not in row[index]).strip(),
            _email_in(row),
        )
        for row in rows
        if row[column]
    )
    if header:
        return list(people)
    return list(dropwhile(lambda person: _is_title(person.id, known), people))


def _is_header(row: list[str]) -> bool:
    # "Student" alone does not tell: it is also a role, in a column of a roster with no header.
    texts = [folded(text) for text in row[:1] + [each for each in row if folded(each) != "student"]]
    return any(_ID_HEADING.fullmatch(text) or _NAME_HEADING.fullmatch(text) for text in texts)


def _is_title(text: str, known: dict[str, str]) -> bool:
    """A title, or a heading in another language: unlike every id, it has a space or no digit."""
    if " " in text and not any(" " in each for each in known):
        return True
    numbered = bool(known) and all(re.search(r"[\d@]", each) for each in known)
    return numbered and not re.search(r"[\d@]", text)


def _best_column(
    table: Sequence[Sequence[str]], columns: Iterable[int], known: dict[str, str]
) -> int:
    def matches(column: int) -> int:
        return len(known.keys() & {id_key(row[column]) for row in table})

    return max(columns, key=matches, default=0)


def _email_in(values: Iterable[str]) -> str:
    return next((each for each in values if re.fullmatch(r"[^@\s]+@[^@\s]+", each)), "")
