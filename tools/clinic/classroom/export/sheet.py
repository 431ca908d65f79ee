"""A CSV file that keeps its bytes, so that one cell can change and nothing else does.

The csv module forgets which cells were quoted and how each line ended.
"""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from clinic.errors import InputError
from clinic.files import as_text

MAX_MEGABYTES = 20
SEPARATORS = (b",", b";", b"\t")
_QUOTED = rb' *"[^"]*(?:""[^"]*)*"'
_WHOLLY_QUOTED = re.compile(_QUOTED + rb" *")
_NUMBER = re.compile(r"(-?[0-9]+|[0-9]{1,3}(?:[.,\s][0-9]{3})+(?=[.,]))(?:([.,])([0-9]+))?")


@dataclass
class Row:
    # As a spreadsheet numbers it.
    number: int
    cells: list[bytes]
    ending: bytes

    def text(self, column: int) -> str:
        cell = self.cells[column] if column < len(self.cells) else b""
        if _WHOLLY_QUOTED.fullmatch(cell):
            cell = cell.strip()[1:-1].replace(b'""', b'"')
        return as_text(cell).strip()

    def texts(self) -> list[str]:
        return [self.text(column) for column in range(len(self.cells))]

    def is_empty(self) -> bool:
        return not any(map(self.text, range(len(self.cells))))


@dataclass(frozen=True)
class Sheet:
    path: Path
    mark: bytes
    separator: bytes
    rows: list[Row]

    def put(self, row: Row, column: int, number: str) -> None:
        row.cells += [b""] * (column + 1 - len(row.cells))
        cell = number.encode()
        quoted = self.separator in cell or row.cells[column].startswith(b'"')
        row.cells[column] = b'"%s"' % cell if quoted else cell

    def to_bytes(self) -> bytes:
        return self.mark + b"".join(self.separator.join(r.cells) + r.ending for r in self.rows)


def readings(path: Path) -> Iterator[Sheet]:
    """The file as split by each separator, the likeliest first."""
    content = _read(path)
    body = content.removeprefix(BOM_UTF8)
    mark = content[: len(content) - len(body)]
    for separator in sorted(SEPARATORS, key=lambda each: _regularity(body, each), reverse=True):
        yield Sheet(path, mark, separator, list(split_rows(body, separator)))


def split_rows(body: bytes, separator: bytes) -> Iterator[Row]:
    pattern = rb"((?:%s)?[^%s\r\n]*)(%s|\r\n|\r|\n|\Z)" % (_QUOTED, separator, separator)
    cells, number = [], 1
    for match in re.finditer(pattern, body):
        cells.append(match[1])
        if match[2] != separator:
            yield Row(number, cells, match[2])
            cells, number = [], number + 1
            if match.end() == len(body):
                return


def number_in(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    match = _NUMBER.fullmatch(text)
    return float(re.sub(r"[.,\s]", "", match[1]) + f".{match[3] or 0}") if match else None


def decimal_mark_in(text: str) -> str | None:
    match = _NUMBER.fullmatch(text)
    return match[2] if match else None


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _read(path: Path) -> bytes:
    if not path.exists() or path.is_dir():
        raise InputError(f"{path} is not a file. Name the CSV that the course site gave you.")
    with path.open("rb") as file:
        content = file.read((MAX_MEGABYTES << 20) + 1)
    if len(content) > MAX_MEGABYTES << 20:
        raise InputError(f"{path} is over {MAX_MEGABYTES} MB. Export this assignment alone.")
    if b"\0" in content:
        raise InputError(
            f"{path} is not CSV text: it may be a workbook (.xlsx, .ods) or UTF-16. Use the file "
            'as the course site gave it, or save it as "CSV UTF-8".'
        )
    return content


def _regularity(body: bytes, separator: bytes) -> tuple[int, int]:
    """How many of the first rows have the commonest width, and that width."""
    widths = Counter(len(row.cells) for row in islice(split_rows(body, separator), 50))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
