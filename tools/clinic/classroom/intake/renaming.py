"""Giving each file in a task's folder the name that it has in the program."""

import posixpath
from collections.abc import Mapping, Sequence

from clinic.classroom.intake.mentions import Mentions
from clinic.classroom.intake.model import Found
from clinic.classroom.intake.names import (
    HEADERS,
    source_name,
    spellings,
    stem_and_kind,
    task_folder,
)
from clinic.files import Files
from clinic.gallery.handout import is_source


def namesakes(path: str, original: Files) -> list[str]:
    """The handed-out files that this one is named like."""
    for spelling in spellings(path):
        if found := [name for name in original if posixpath.basename(name).lower() == spelling]:
            return found
    return []


def replacing(path: str, original: Files) -> str | None:
    """Its name as the replacement of a handed-out file: scale.cu, if scale.cpp was handed out."""
    for spelling in spellings(path):
        for name in original:
            if stem_and_kind(name.lower()) == stem_and_kind(spelling):
                return posixpath.splitext(name)[0] + posixpath.splitext(spelling)[1]
    return None


def proper_names(files: Sequence[Found], original: Files) -> list[str]:
    loose = [file.path for file in files if not task_folder(file.path)]
    in_folder = [file.path for file in files if task_folder(file.path)]
    below = _below_the_top(loose, original) | _below_the_top(in_folder, original)
    handed_in = {name for path in below for name in namesakes(path, original)}
    mentions = Mentions(
        [(below[file.path], file.content) for file in files]
        + [(name, content) for name, content in original.items() if name not in handed_in]
    )
    dropped = _dropped_folders(below, original, mentions)
    return [_proper_name(below[file.path], original, mentions, dropped) for file in files]


def _below_the_top(paths: list[str], original: Files) -> dict[str, str]:
    """Each without the folders that all of them are in, except one that was handed out."""
    own_folders = {name.split("/")[0].lower() for name in original if "/" in name}
    shared = posixpath.commonpath([posixpath.dirname(path) for path in paths] or [""]).split("/")
    depth = len(shared) if shared[0] else 0
    if depth and shared[-1].lower() in own_folders:
        depth -= 1
    return {path: path.split("/", depth)[-1] for path in paths}


def _dropped_folders(below: Mapping[str, str], original: Files, mentions: Mentions) -> set[str]:
    """Handed-out folders whose files came without them, although the build file still uses them.

    Moving a header beside its includer can be the repair, so that alone does not count, unless it
    came as a loose file, which cannot have a folder.
    """
    return {
        posixpath.dirname(name)
        for path, short in below.items()
        for name in namesakes(short, original)
        if "/" not in short
        and name not in below.values()
        and mentions.has_folder(posixpath.dirname(name))
        and not (name.endswith(HEADERS) and task_folder(path))
    }


def _proper_name(path: str, original: Files, mentions: Mentions, dropped: set[str]) -> str:
    if path in original:
        return path
    home = _nearest(path, namesakes(path, original))
    is_displaced = home is not None and posixpath.dirname(home) in dropped
    if is_source(path) and mentions.has(path) and not is_displaced:
        return path
    for spelling in spellings(path):
        if home and posixpath.basename(home).lower() == spelling:
            return home
        if (asked_for := mentions.spelling_of(spelling)) and _is_fit_name(asked_for):
            return asked_for
    return replacing(path, original) or _as_a_source(path)


def _nearest(path: str, names: Sequence[str]) -> str | None:
    in_its_folder = [
        name
        for name in names
        if f"/{posixpath.dirname(path)}".lower().endswith(f"/{posixpath.dirname(name)}".lower())
    ]
    return max(in_its_folder, key=len) if in_its_folder else min(names, key=len, default=None)


def _is_fit_name(name: str) -> bool:
    """It comes from a student's text, and will be written to disk."""
    steps = name.split("/")
    is_plain = all(step and not step.startswith(".") for step in steps) and name.isprintable()
    return is_plain and len(name.encode()) <= 255 and is_source(name)


def _as_a_source(path: str) -> str:
    if is_source(path):
        return path
    return posixpath.join(posixpath.dirname(path), source_name(path) or posixpath.basename(path))
