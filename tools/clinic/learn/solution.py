"""The answer to a lesson: why it failed, and the reference fix beside the learner's own."""

import re
from difflib import SequenceMatcher
from itertools import zip_longest

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from clinic.errors import InputError
from clinic.files import as_text
from clinic.gallery.diff import renames
from clinic.gallery.excerpts import without_diff
from clinic.gallery.handout import is_source
from clinic.gallery.lesson import BROKEN, FIXED, Lesson
from clinic.learn.view import styled, write
from clinic.learn.workspace import Workspace, as_handed_out
from clinic.report.terminal import print_page

_EXPLANATION = re.compile(
    r"^## +(?:Cause|Fix|The reference solution)\s*$.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL
)
_CONTEXT_LINES = 2
_MAX_ROWS = 200


def print_solution(console: Console, workspace: Workspace, lesson: Lesson) -> None:
    if not lesson.has_answer:
        command = workspace.command("check", lesson.id)
        raise InputError(f"a handout has no solutions. `{command}` checks your work.")
    write(console, "\n", (lesson.manifest.title, "bold"), "\n")
    page = "".join(_EXPLANATION.findall(without_diff(lesson.page())))
    print_page(console, re.sub(r"\[([^]\n]+)\]\(\.[^)]*\)", r"\1", page), hyperlinks=False)
    try:
        yours = workspace.work(lesson)
    except InputError:
        yours = {}
    broken, fixed = as_handed_out(lesson, BROKEN), as_handed_out(lesson, FIXED)
    yours = {name: text for name, text in yours.items() if name in broken or is_source(name)}
    theirs, ours = renames(broken, yours), renames(broken, fixed)
    rows = [(name, theirs.get(name, name), ours.get(name, name)) for name in broken]
    new = {*yours, *fixed} - {*broken, *theirs.values(), *ours.values()}
    for names in sorted([*rows, *((name, name, name) for name in new)]):
        before, left, right = (
            _lines(files.get(name, b""))
            for files, name in zip((broken, yours, fixed), names, strict=True)
        )
        if names[2] != names[0]:
            write(console, f"\nThe reference fix renames {names[0]} to {names[2]}.")
        if not before == left == right:
            console.print()
            console.print(_side_by_side(names[1:], before, left, right), soft_wrap=False)
    command = workspace.gallery.command("show", lesson.id)
    write(console, (f"\n`{command}` has the whole page.", "dim"))


def _lines(content: bytes) -> list[str]:
    return as_text(content).expandtabs(4).splitlines()[: 10 * _MAX_ROWS]


def _side_by_side(
    names: tuple[str, str], before: list[str], yours: list[str], reference: list[str]
) -> Table:
    table = Table(box=box.SIMPLE_HEAD, expand=True, show_edge=False, pad_edge=False)
    for title in (f"Your {names[0]}", f"The reference {names[1]}"):
        table.add_column(justify="right", style="dim")
        table.add_column(styled(title), ratio=1, overflow="fold")
    changed = [_changed(before, side) for side in (yours, reference)]
    rows = [
        pair
        for _, a, b, c, d in SequenceMatcher(None, yours, reference, autojunk=False).get_opcodes()
        for pair in zip_longest(range(a, b), range(c, d))
    ]
    marked = [
        index
        for index, (left, right) in enumerate(rows)
        if left in changed[0] or right in changed[1] or None in (left, right)
    ]
    near = {i + step for i in marked for step in range(-_CONTEXT_LINES, _CONTEXT_LINES + 1)}
    for count, index in enumerate(sorted(near & set(range(len(rows))))[:_MAX_ROWS]):
        if count and index - 1 not in near:
            table.add_row("", "...", "", "...", style="dim")
        left, right = rows[index]
        table.add_row(*_cells(yours, left, changed[0]), *_cells(reference, right, changed[1]))
    return table


def _changed(before: list[str], after: list[str]) -> set[int]:
    """The lines of `after` that are new, or that follow a deletion."""
    opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return {i for tag, _, _, a, b in opcodes if tag != "equal" for i in range(a, max(b, a + 1))}


def _cells(lines: list[str], index: int | None, changed: set[int]) -> tuple[str, Text]:
    if index is None:
        return "", Text()
    is_new = index in changed
    return f"{'*' * is_new}{index + 1}", styled((lines[index], "green" * is_new))
