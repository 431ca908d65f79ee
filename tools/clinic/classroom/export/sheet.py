"""A CSV file that keeps its bytes, so that one cell can change and nothing else does.

The csv module forgets which cells were quoted and how each line ended.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from clinic.errors import InputError
from clinic.files import decoded

MAX_MEGABYTES = 20
SEPARATORS = (",", ";", "\t")
_QUOTED = r' *"[^"]*(?:""[^"]*)*"'
_WHOLLY_QUOTED = re.compile(_QUOTED + " *")
_NUMBER = re.compile(r"(-?[0-9]+|[0-9]{1,3}(?:[.,\s][0-9]{3})+(?=[.,]))(?:([.,])([0-9]+))?")
_WHOLE = re.compile(r"""(?:'|=")?([0-9]+|[0-9]{1,3}(?:[.,'\s][0-9]{3})+)(?:[.,]00?)?"?""")
SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+))?[eE]\+([0-9]{1,3})")
_SUMMARY = re.compile(
    r"((grand|class|sub) ?)?(totals?|totale|totaal|sum|summe|somme|suma|gesamt|count|anzahl|average"
    r"|avg|mean|median|durchschnitt|mittelwert|moyenne|promedio|m[eé]dia|gemiddelde|итого|合計|合计"
    r"|平均|maximum|minimum|std\.? ?dev)( students| score)?\W*\d*\W*"
)


class Row(Struct):
    # As a spreadsheet numbers it.
    number: int
    cells: list[str]
    ending: str

    def text(self, column: int) -> str:
        cell = self.cells[column] if column < len(self.cells) else ""
        if _WHOLLY_QUOTED.fullmatch(cell):
            cell = cell.strip()[1:-1].replace('""', '"')
        return cell.strip()

    def texts(self) -> list[str]:
        return [self.text(column) for column in range(len(self.cells))]

    def is_empty(self) -> bool:
        return not any(self.texts())


class Sheet(Struct, frozen=True):
    path: Path
    # The bytes before the text, and the codec that gives the rest back.
    mark: bytes
    encoding: str
    separator: str
    rows: list[Row]

    def put(self, row: Row, column: int, text: str) -> None:
        row.cells += [""] * (column + 1 - len(row.cells))
        if re.search(f'[{self.separator}"\r\n]', text) or row.cells[column].startswith('"'):
            text = '"' + text.replace('"', '""') + '"'
        row.cells[column] = text

    def to_bytes(self) -> bytes:
        text = "".join(self.separator.join(row.cells) + row.ending for row in self.rows)
        return self.mark + text.encode(self.encoding)


def readings(path: Path) -> Iterator[Sheet]:
    """The file as split by each separator, the likeliest first."""
    content = _read(path)
    body, encoding = str(found := decoded(content)), found.encoding
    if "\0" in body:
        raise InputError(
            f"{path} is not CSV text: it may be a workbook (.xlsx, .ods). Use the file as the "
            'course site gave it, or save it as "CSV UTF-8".'
        )
    # A codec that has two byte orders writes this machine's, with a mark of its own.
    codecs = [f"{encoding}_le", f"{encoding}_be"] if "".encode(encoding) else [encoding]
    encoding = next(each for each in codecs if content.endswith(body.encode(each)))
    mark = content.removesuffix(body.encode(encoding))
    for separator in sorted(SEPARATORS, key=lambda each: _regularity(body, each), reverse=True):
        yield Sheet(path, mark, encoding, separator, list(split_rows(body, separator)))


def split_rows(body: str, separator: str) -> Iterator[Row]:
    pattern = rf"((?:{_QUOTED})?[^{separator}\r\n]*)({separator}|\r\n|\r|\n|\Z)"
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
    if SCIENTIFIC.fullmatch(text):
        return float(text.replace(",", "."))
    match = _NUMBER.fullmatch(text)
    return float(re.sub(r"[.,\s]", "", match[1]) + f".{match[3] or 0}") if match else None


def plain_id(text: str) -> str:
    """As it was before a spreadsheet took it for a number, if no digit was lost."""
    if match := _WHOLE.fullmatch(text):
        return re.sub(r"\D", "", match[1])
    match = SCIENTIFIC.fullmatch(text)
    if match and len((digits := match[2] or "").rstrip("0")) <= int(match[3]) <= len(digits):
        return match[1] + digits[: int(match[3])]
    return text


def is_summary(row: Sequence[str]) -> bool:
    """Such as a Total or an Average that was added below the students."""
    return _SUMMARY.fullmatch(folded(next(filter(None, row), ""))) is not None


def decimal_mark_in(text: str) -> str | None:
    match = _NUMBER.fullmatch(text)
    return match[2] if match else None


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _read(path: Path) -> bytes:
    if not path.exists() or path.is_dir():
        raise InputError(f"{path} is not a file. Name the CSV that the course site gave you.")
    with path.open("rb") as file:
        content = file.read((MAX_MEGABYTES << 20) + 1)
    if len(content) > MAX_MEGABYTES << 20:
        raise InputError(f"{path} is over {MAX_MEGABYTES} MB. Export this assignment alone.")
    return content


def _regularity(body: str, separator: str) -> tuple[int, int]:
    """How many of the first rows have the commonest width, and that width."""
    widths = Counter(len(row.cells) for row in islice(split_rows(body, separator), 50))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
