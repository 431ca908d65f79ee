"""Making a course folder from an assignment, or bringing one up to date."""

import secrets
import shutil
import tempfile
from itertools import count
from pathlib import Path

from clinic.classroom.assignment import Setting
from clinic.classroom.course import ANSWERS, HANDOUT, PLAN, Course, Plan, SetTask
from clinic.classroom.handout import write_handout
from clinic.errors import InputError
from clinic.files import write_files, write_zip
from clinic.gallery.lesson import Lesson
from clinic.stored import store

HANDOUT_ZIP = f"{HANDOUT}.zip"
# The plan comes last: with it, the folder is a course.
_PARTS = (ANSWERS, HANDOUT, HANDOUT_ZIP, PLAN)


def plan_course(folder: Path, setting: Setting) -> Plan:
    """Refuses a folder in which it would displace anything but an earlier form of itself."""
    tasks = tuple(SetTask(each.name, each.lesson.id, each.points) for each in setting.tasks)
    seed = secrets.randbelow(10**9)
    if (folder / PLAN).exists():
        earlier = Course(folder).plan
        seed = earlier.seed
        same = [each.lesson for each in earlier.tasks] == [each.lesson for each in tasks]
        if not same and (folder / "students").exists():
            raise InputError(
                f"{folder} has grades for other tasks. Name a new folder for this assignment."
            )
    elif folder.is_file():
        raise InputError(f"{folder} is a file. Name a new folder for the course.")
    elif taken := [name for name in _PARTS if (folder / name).exists()]:
        raise InputError(f"{folder} already has {taken[0]}, and is no course. Name a new folder.")
    for each in setting.tasks:
        if each.lesson.folder.resolve().is_relative_to((folder / ANSWERS).resolve()):
            raise InputError(f"{folder / ANSWERS} holds copies. Keep your lessons outside it.")
    return Plan(
        title=setting.title, tasks=tasks, credit=setting.credit, limits=setting.limits, seed=seed
    )


def write_course(folder: Path, setting: Setting, plan: Plan) -> Path | None:
    """Returns where the parts that it replaced now are."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as name:
        new = Path(name)
        for each in setting.tasks:
            _copy_lesson(each.lesson, new / ANSWERS / each.lesson.chapter / each.lesson.id)
        write_handout(new / HANDOUT, setting)
        members = sorted(path for path in (new / HANDOUT).rglob("*") if path.is_file())
        write_zip(new / HANDOUT_ZIP, {str(p.relative_to(new)): p.read_bytes() for p in members})
        store(new / PLAN, plan)
        kept = _set_aside(folder) if (folder / PLAN).exists() else None
        for part in _PARTS:
            (new / part).replace(folder / part)
    return kept


def _copy_lesson(lesson: Lesson, target: Path) -> None:
    """Grades must not change because the gallery does."""
    for variant in lesson.variants:
        write_files(target / variant, lesson.files(variant))
    write_files(target, {"lesson.toml": (lesson.folder / "lesson.toml").read_bytes()})
    write_files(target, {"README.md": lesson.page().encode()})
    if lesson.manifest.checker.endswith(".cpp"):
        write_files(target, {lesson.manifest.checker: lesson.checker_source()})


def _set_aside(folder: Path) -> Path:
    places = (folder / "earlier" / f"assignment-{number}" for number in count(1))
    kept = next(each for each in places if not each.exists())
    kept.mkdir(parents=True)
    shutil.copy(folder / PLAN, kept)
    for part in _PARTS[:-1]:
        if (folder / part).exists():
            (folder / part).rename(kept / part)
    return kept
