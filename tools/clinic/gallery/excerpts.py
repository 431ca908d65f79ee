"""The lines of a lesson that matter, for its page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher, unified_diff
from itertools import groupby, pairwise
from pathlib import PurePath

from clinic.files import Files, as_text
from clinic.gallery.comments import blank_out
from clinic.gallery.diff import renames
from clinic.gallery.lesson import BROKEN, Lesson
from clinic.gallery.standalone.export import COMMAND, as_shown

_CONTEXT_LINES = 3
_MAX_LINES = 30
_DIFF_BLOCK = re.compile(r"(?P<lead>:\s*)?<!-- diff -->.*?<!-- /diff -->\s*", re.DOTALL)
_PLACE = re.compile(r"([\w./-]+)[(:](\d+)")
_LANGUAGES = {"Makefile": "make", ".mk": "make", ".txt": "cmake", ".cmake": "cmake", COMMAND: "sh"}


def fenced(text: str, language: str) -> str:
    # Longer than any fence in the text, which would otherwise end the block.
    fence = "`" + max(["``", *re.findall("`+", text)], key=len)
    return f"{fence}{language}\n{text}\n{fence}"


def named_line(evidence: str, files: Files) -> str:
    """The line of `files` at which the error `evidence` points, if it does."""
    place = _PLACE.match(evidence)
    lines = as_text(files.get(place[1], b"")).splitlines() if place else []
    return "".join(lines[int(place[2]) - 1 : int(place[2])]).strip() if place else ""


def failing_lines(lesson: Lesson, blamed: str = "") -> str:
    """As Markdown: what the first fix changes, and the line `blamed` by the error."""
    files, wanted = as_shown(lesson, BROKEN), defaultdict[str, set[int]](set)
    for name, new_name, old, new in _changed_files(lesson, BROKEN, lesson.variants[1]):
        whole = range(_MAX_LINES if name != new_name else 0)
        wanted[name].update(*_spans(name, old, new) or [whole])
    places = [
        (name, number)
        for name, content in files.items()
        for number, line in enumerate(as_text(content).splitlines())
        if line.strip() == blamed
    ]
    if blamed and len(places) == 1:
        ((name, number),) = places
        wanted[name].update(range(number - 1, number + 2))
    parts = []
    for name, numbers in wanted.items():
        if text := _excerpt(as_text(files.get(name, b"")).splitlines(), numbers):
            language = _LANGUAGES.get(PurePath(name).suffix or PurePath(name).name, "cuda")
            place = "the command" if name == COMMAND else f"`{name}`"
            parts.append(f"In {place}:\n\n{fenced(text, language)}")
    return "\n\n".join(parts)


def fix_as_diff(lesson: Lesson) -> str:
    parts = []
    for before, after in pairwise(lesson.variants):
        lines: list[str] = []
        for name, new_name, old, new in _changed_files(lesson, before, after):
            was, now = (as_text(each).splitlines() for each in (old, new))
            hunks = [*unified_diff(was, now, lineterm="", n=2)][2:]
            lines += [f"--- {before}/{name}", f"+++ {after}/{new_name}", *hunks]
        parts.append(fenced("\n".join(line.rstrip() for line in lines), "diff"))
    return "\n\n".join(parts)


def without_diff(page: str) -> str:
    """For views that have a better one of their own. A sentence that led up to it is ended."""
    return _DIFF_BLOCK.sub(lambda found: (found["lead"] or "").replace(":", "."), page)


def _changed_files(lesson: Lesson, old: str, new: str) -> Iterator[tuple[str, str, bytes, bytes]]:
    before, after = as_shown(lesson, old), as_shown(lesson, new)
    renamed = renames(before, after)
    for name in sorted({*before, *after} - {*renamed.values()}):
        new_name = renamed.get(name, name)
        if name != new_name or before.get(name) != after.get(name):
            yield name, new_name, before.get(name, b""), after.get(new_name, b"")


def _spans(name: str, old: bytes, new: bytes) -> list[range]:
    """Of the old file's lines. A new comment is no change."""
    numbered = [
        [(n, x.strip()) for n, x in enumerate(blank_out(name, each).splitlines()) if x.strip()]
        for each in (old, new)
    ]
    numbers = [n for n, _ in numbered[0]]
    before, after = ([text for _, text in each] for each in numbered)
    groups = SequenceMatcher(None, before, after, autojunk=False).get_grouped_opcodes(
        _CONTEXT_LINES
    )
    bounds = ((group[0][1], group[-1][2]) for group in groups)
    return [range(numbers[first], numbers[end - 1] + 1) for first, end in bounds if first < end]


def _excerpt(lines: list[str], numbers: set[int]) -> str:
    # A gap of one line is no longer than the dots.
    runs = groupby(enumerate(lines), lambda x: x[0] in numbers or {x[0] - 1, x[0] + 1} <= numbers)
    pieces = (_trimmed([line for _, line in run]) for is_wanted, run in runs if is_wanted)
    shown = [line for piece in pieces if piece for line in ("...", *piece)][1:]
    return "\n".join(shown[:_MAX_LINES] + ["..."] * (len(shown) > _MAX_LINES)).rstrip()


def _trimmed(lines: list[str]) -> list[str]:
    """Without the end of the function before, and without what only the harness needs."""
    kept = [
        x.rstrip()
        for x in lines
        if not re.match(r"(COMMON|CHECKER) |include \$|set\(C[OH]|include\(.\$\{COMMON", x)
    ]
    while kept and kept[0].strip() in ("", "}", "};"):
        del kept[0]
    return kept
