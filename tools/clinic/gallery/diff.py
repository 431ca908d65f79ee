"""The difference between two variants."""

from difflib import unified_diff
from pathlib import PurePath

from clinic.files import Files, as_text
from clinic.gallery.lesson import Lesson


def renames(old: Files, new: Files) -> dict[str, str]:
    """Old name to new, for each file that has changed only its folder or its suffix."""
    come = {PurePath(name).stem: name for name in sorted(new.keys() - old.keys())}
    gone = sorted(old.keys() - new.keys())
    return {name: come.pop(PurePath(name).stem) for name in gone if PurePath(name).stem in come}


def diff_lines(lesson: Lesson, old: str, new: str) -> list[str]:
    before, after = lesson.files(old), lesson.files(new)
    lines: list[str] = []
    for name in sorted({*before, *after}):
        lines += unified_diff(
            as_text(before.get(name, b"")).splitlines(),
            as_text(after.get(name, b"")).splitlines(),
            f"{old}/{name}",
            f"{new}/{name}",
            lineterm="",
        )
    return lines
