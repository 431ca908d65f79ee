"""The instructor's TOML file: which lessons, for how many points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from clinic.errors import InputError
from clinic.gallery.catalogue import Gallery, plain_name
from clinic.gallery.lesson import Lesson
from clinic.gallery.manifest import Text, parse_toml
from clinic.paths import LESSONS
from clinic.process.limits import Limits
from clinic.results import Stage

MAX_TASKS = 200
_Hints = bool | Annotated[int, Meta(ge=0, le=3)]
_Share = Annotated[float, Meta(ge=0, le=1)]


class _Task(Struct, frozen=True, forbid_unknown_fields=True):
    lesson: Text
    points: Annotated[float, Meta(ge=0, le=1e6)]
    hints: _Hints | None = None


class _Credit(Struct, frozen=True, forbid_unknown_fields=True):
    compile: _Share = 0.1
    link: _Share = 0.2
    run: _Share = 0.3
    output: _Share = 0.6


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    title: Text
    task: Annotated[tuple[_Task, ...], Meta(min_length=1, max_length=MAX_TASKS)]
    format: Literal[1] = 1
    hints: _Hints = False
    lessons: Text | tuple[Text, ...] = ()
    credit: _Credit | bool = True
    limits: Limits = Limits()


@dataclass(frozen=True)
class Chosen:
    name: str
    lesson: Lesson
    points: float
    hints: int


@dataclass(frozen=True)
class Setting:
    title: str
    tasks: tuple[Chosen, ...]
    credit: dict[Stage, float]
    limits: Limits


def read_setting(path: Path, more_lessons: Sequence[Path] = ()) -> Setting:
    if not path.is_file():
        raise InputError(f"there is no file {path}. docs/classroom.md shows what it holds.")
    file = _convert(_in_lower_case(parse_toml(path)), path)
    named = [file.lessons] if isinstance(file.lessons, str) else file.lessons
    private = [*more_lessons, *(path.parent / Path(each).expanduser() for each in named)]
    for folder in private[len(more_lessons) :]:
        if not folder.is_dir():
            raise InputError(f"{path}: lessons: {folder} is not a folder. Name it from this file.")
    galleries = [*map(Gallery, private), Gallery(LESSONS)]
    tasks: list[Chosen] = []
    for number, task in enumerate(file.task, 1):
        lesson = _find(task.lesson, galleries, f"{path}: task {number}")
        if any(each.lesson.id == lesson.id for each in tasks):
            raise InputError(f"{path} sets {lesson.id} twice. Remove task {number}.")
        hints = file.hints if task.hints is None else task.hints
        tasks.append(Chosen(f"task-{number}", lesson, task.points, 3 if hints is True else hints))
    credit = msgspec.to_builtins(_Credit() if file.credit is True else file.credit or {})
    return Setting(" ".join(file.title.split()), tuple(tasks), credit, file.limits)


def _in_lower_case(value: object) -> object:
    if isinstance(value, dict):
        return {key.lower().replace("-", "_"): _in_lower_case(each) for key, each in value.items()}
    return list(map(_in_lower_case, value)) if isinstance(value, list) else value


def _convert(table: object, path: Path) -> _File:
    try:
        return msgspec.convert(table, _File, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
    place = re.sub(r"\[(\d+)\]\.?", lambda index: f" {int(index[1]) + 1}, ", place.strip("`$."))
    fields = [name for each in (_File, _Task, _Credit, Limits) for name in each.__struct_fields__]
    unknown = re.search(r"unknown field `(.*)`", problem)
    near = get_close_matches(unknown[1], fields, n=1) if unknown else []
    advice = "docs/classroom.md lists the fields."
    if unknown and near == [unknown[1]]:
        advice = "It belongs elsewhere; the assignment's own fields go above the first [table]."
    elif near:
        advice = f"Did you mean `{near[0]}`?"
    elif place == "task":
        advice = "Begin each task with [[task]], in double brackets."
    where = f"{place.rstrip(', ')}: " if place else ""
    raise InputError(f"{path}: {where}{problem}. {advice}")


def _find(name: str, galleries: Sequence[Gallery], place: str) -> Lesson:
    """A private lesson takes the place of a public one with its id."""
    for gallery in galleries:
        if plain_name(name) in gallery.lesson_folders:
            lesson = gallery.lesson(name)
            lesson.require_parts()
            return lesson
    known = [each for gallery in galleries for each in gallery.lesson_folders]
    near = get_close_matches(plain_name(name), known)
    guess = f" Did you mean {' or '.join(near)}?" if near else ""
    raise InputError(
        f"{place}: there is no lesson '{name}'.{guess} `clinic list` shows the public ones; "
        'for your own, put lessons = "FOLDER" above the tasks.'
    )
