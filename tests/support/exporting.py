"""Graded courses for the tests of `class export`, made without building anything."""

import io
import shutil
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from msgspec.structs import replace

from clinic.classroom import records
from clinic.classroom.assign import plan_course, write_course
from clinic.classroom.assignment import Chosen, Setting
from clinic.classroom.course import Course
from clinic.classroom.records import Override, Overrides, Person, StudentRecord, TaskRecord
from clinic.classroom.stored_result import StoredResult
from clinic.cli.main import main
from clinic.gallery.catalogue import Gallery
from clinic.paths import LESSONS
from clinic.process.limits import Limits
from clinic.stored import store

BOOKS = Path(__file__).parents[1] / "fixtures" / "gradebooks"
# The first fails to link, and the second gives a wrong answer on the GPU.
TASKS = ("link-order", "printf-no-sync")
SEED = 424242


def make_course(folder, lessons=TASKS):
    """Of 20 points. Getting past the link is worth a quarter of a task."""
    shutil.copytree(_first_course(tuple(lessons)).name, folder, dirs_exist_ok=True)
    return Course(folder)


@cache
def _first_course(lessons):
    """A course is slow to write, and quick to copy."""
    kept = TemporaryDirectory()
    assign_course(Path(kept.name), lessons)
    return kept


def assign_course(folder, lessons=TASKS):
    gallery = Gallery(LESSONS)
    tasks = tuple(
        Chosen(f"task-{number}", gallery.lesson(name), 20 / len(lessons), hints=0)
        for number, name in enumerate(lessons, 1)
    )
    setting = Setting("Lab 3", tasks, {"compile": 0.1, "link": 0.25, "output": 0.75}, Limits())
    write_course(folder, setting, replace(plan_course(folder, setting), seed=SEED))


def result(state, finding, reason, **fields):
    facts = {
        "source_hash": "5" * 32,
        "lesson_hash": "7" * 32,
        "seed": SEED,
        "toolkit": "13.0.88",
        "host_compiler": "gcc 12.2.0",
        "gpu": "Test GPU",
        "driver": "13.0",
        "sandbox": "bubblewrap",
        "date": "2026-10-06T08:00:00Z",
    }
    return StoredResult(state=state, finding=finding, reason=reason, **facts | fields)


SOLVED = result("solved", "solved", "the answer is right")
PARTIAL = result(
    "unsolved",
    "wrong-answer",
    "it builds, but the answer is wrong: 3 of 1000 values differ",
    earned="link",
    command=f"./checker --seed {SEED} ./app",
    diagnostic="check: mismatch: 3 of 1000 values differ",
)
FAILED = result("unsolved", "same-fault", "still the same bug: undefined reference")
UNCHECKED = result("unchecked", "unchecked", "no GPU: no driver", gpu=None, driver=None)


def add_student(course, person, *outcomes, adjustments=()):
    """Each outcome is a task's result, or the name of the gap where it has none."""
    person = Person(person) if isinstance(person, str) else person
    tasks = tuple(
        TaskRecord(task.name, adjustments, gap=outcome, remark=f"it is {outcome}")
        if isinstance(outcome, str)
        else TaskRecord(task.name, adjustments, result=outcome)
        for task, outcome in zip(course.plan.tasks, outcomes, strict=True)
    )
    record = StudentRecord(person=person, adjustments=adjustments, tasks=tasks)
    store(records.record_path(course, person.id), record)


def add_override(course, student, task, points, reason):
    overrides = Overrides(
        student=student, tasks={task: Override(points, reason, "2026-10-07", "5" * 32)}
    )
    store(records.overrides_path(course, student), overrides)


def export(course, *options):
    """Runs the command in this process, whose signal handlers stay as they are."""
    words = ["clinic", "class", "export", *map(str, (course.folder, *options))]
    with (
        mock.patch("sys.argv", words),
        mock.patch("signal.signal"),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    assert "internal error" not in errors.getvalue()
    return CompletedProcess(words, ended.value.code, out.getvalue(), errors.getvalue())
