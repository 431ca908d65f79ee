"""What a Canvas gradebook and a Moodle worksheet have in common: students, and a place to grade."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from msgspec import Struct

from clinic.classroom.export.sheet import Row, Sheet
from clinic.classroom.records import Person, Site
from clinic.errors import InputError

GROUP_HEADING = re.compile(
    r"(project )?(groups?|team|gruppen?|groupes?|grupos?|gruppo|groep|équipe|equipo)([ _-]?name)?"
)


class Entry(Struct, frozen=True):
    """A student's row."""

    row: Row
    name: str
    # First the id that the site's downloads carry, then the other ids, logins and addresses.
    ids: tuple[str, ...]
    group: str = ""

    @property
    def person(self) -> Person:
        return Person(next(filter(None, self.ids)), self.name, group=self.group)


class GradeColumn(Struct, frozen=True):
    index: int
    maximum: float


@dataclass(frozen=True)
class Book(ABC):
    site: Site
    sheet: Sheet
    header: Row
    entries: list[Entry]
    # What the site calls everyone in blind marking.
    pseudonym: str = ""
    # The columns with the times of submission, and with the feedback.
    times: int | None = None
    comments: int | None = None

    @abstractmethod
    def grade_column(self, title: str, chosen: str | None) -> GradeColumn:
        """The column that the instructor has `chosen`, or else the one for this assignment."""

    def require_straight_rows(self) -> None:
        """A stray separator shifts a row, and its grade would land in another column."""
        width = len(self.header.cells)
        for entry in self.entries:
            if any(entry.row.texts()[width:]):
                raise InputError(
                    f"{self.sheet.path}: row {entry.row.number} has more cells than the header. "
                    "Put quotes round the cell that holds a separator, or export the file again."
                )
