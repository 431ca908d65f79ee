"""The emulator's findings in a log. Each names its own lesson, so none needs a sign."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clinic.explain.passages import Passage

_POINTER = "Learn more: clinic show "
# As report/findings.py lays one out: the message, its places with their source, and the lesson.
_FINDING = (
    r"^(?:.{1,600}:\d+: |[ \t]*)(?:error: [\w -]{1,40}|slow|note): .*\n"
    r"(?:(?: *\d+ \| |.{1,600}:\d+: note: the other ).*\n){0,20}"
    rf"[ \t]*{_POINTER}(?P<lesson>[\w-]+)"
)
_BAD_ADDRESS = re.compile(r"\berror: (?:out-of-bounds|use-after-free): ")


class Emulated(NamedTuple):
    lesson: str
    start: int
    end: int


def finds_bad_address(line: str) -> bool:
    return _BAD_ADDRESS.search(line) is not None


def emulator_findings(passage: Passage) -> Iterator[Emulated]:
    if _POINTER in passage.text:
        for match in re.finditer(_FINDING, passage.text, re.MULTILINE):
            yield Emulated(match["lesson"], *match.span())
