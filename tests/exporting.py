"""Graded courses for the tests of `class export`, made without building anything."""

from pathlib import Path

from clinic.classroom import results
from clinic.classroom.course import ANSWERS, HANDOUT, PLAN, Course, Plan, SetTask
from clinic.classroom.results import Override, Overrides, Person, Result, StudentRecord, TaskRecord
from clinic.files import write_files
from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.gallery.lesson import BROKEN
from clinic.gallery.tasks import CHECKER, INDEX, TASKS_FOLDER, Assignment, Sheet
from clinic.stored import store
from clinic.trial.limits import Limits
from support import clinic, copy_lesson

BOOKS = Path(__file__).with_name("fixtures") / "gradebooks"
# The first fails to link, and the second gives a wrong answer on the GPU.
LESSONS = ("link-order", "printf-no-sync")
SEED = 424242


def make_course(folder, lessons=LESSONS):
    """Of 20 points. Getting past the link is worth a quarter of a task."""
    tasks = [SetTask(f"task-{n}", each, 20 / len(lessons)) for n, each in enumerate(lessons, 1)]
    credit = {"compile": 0.1, "link": 0.25, "output": 0.75}
    plan = Plan(title="Lab 3", tasks=tuple(tasks), credit=credit, limits=Limits(), seed=SEED)
    store(folder / PLAN, plan)
    sheets, handed_out = [], folder / HANDOUT / TASKS_FOLDER
    for task in tasks:
        copy_lesson(folder / ANSWERS, task.lesson)
        lesson = Gallery(folder / ANSWERS).lesson(task.lesson)
        write_files(handed_out / task.name / BROKEN, handout_files(lesson, BROKEN, "../common"))
        write_files(handed_out / task.name, {CHECKER: lesson.checker_source()})
        own = {"name": task.name, "points": task.points, "expectations": lesson.expectations}
        rest = {n: getattr(lesson.manifest, n) for n in Sheet.__struct_fields__ if n not in own}
        sheets.append(Sheet(**own | rest | {"hints": (), "skip_sanitizers": ()}))
    store(handed_out / INDEX, Assignment(title=plan.title, tasks=tuple(sheets)))
    return Course(folder)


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
    return Result(state=state, finding=finding, reason=reason, **facts | fields)


SOLVED = result("solved", "solved", "the answer is right")
PARTIAL = result(
    "unsolved",
    "wrong-answer",
    "it builds, but the answer is wrong: 3 of 1000 values differ",
    earned="link",
    command=f"./checker --seed {SEED} ./app",
    diagnostic="check: mismatch: 3 of 1000 values differ",
)
FAILED = result("unsolved", "same-fault", "still the same fault: undefined reference")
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
    store(results.record_path(course, person.id), record)


def add_override(course, student, task, points, reason):
    overrides = Overrides(student=student, tasks={task: Override(points, reason, "2026-10-07")})
    store(results.overrides_path(course, student), overrides)


def export(course, *options):
    return clinic("class", "export", course.folder, *options)
