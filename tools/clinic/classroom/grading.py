"""One run of the grader: take the hand-ins in, have their programs judged, write the records."""

import errno
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from clinic.classroom.course import Course
from clinic.classroom.intake import Download, HandIn
from clinic.classroom.programs import Program, Programs
from clinic.classroom.results import (
    Person,
    Result,
    StudentRecord,
    TaskRecord,
    read_record,
    record_path,
)
from clinic.errors import InputError, MachineError
from clinic.stored import store

EVERYONE = "all"
# Stores a result for each program that it can, and says what became of any others.
Judge = Callable[[Sequence[Program]], str | None]


@dataclass(frozen=True)
class _Entry:
    """A student's record as yet without its results, which are large."""

    record: StudentRecord
    programs: dict[str, Program]


@contextmanager
def only_grader(course: Course) -> Iterator[None]:
    lock = FileLock(course.folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise MachineError(f"{course.folder} is being graded now. Wait for that to end.") from None
    try:
        yield
    finally:
        lock.release()


def choose_people(download: Download, regrade: Collection[str]) -> list[Person]:
    if not regrade or EVERYONE in regrade:
        return download.people
    return [find_person(download.people, name, "among the hand-ins") for name in set(regrade)]


def find_person(people: Sequence[Person], name: str, where: str) -> Person:
    """By id; or else by email or name, in any letter case, if that is clear."""
    found = [each for each in people if each.id == name] or [
        each
        for each in people
        if name.strip().casefold() in (text.casefold() for text in (each.id, each.email, each.name))
    ]
    if len(found) == 1:
        return found[0]
    ids = ", ".join(each.id for each in (found or people)[:5])
    problem = f"'{name}' could be several students" if found else f"there is no student '{name}'"
    raise InputError(f"{problem} {where}. Give an id, such as: {ids}.")


def grade(
    course: Course, download: Download, people: Sequence[Person], judge: Judge, afresh: bool
) -> None:
    programs = Programs(course)
    entries = [_take_in(programs, download.read(person)) for person in people]
    wanted = {
        program
        for entry in entries
        for program, standing in _standing(course, programs, entry)
        if afresh or not standing
    }
    for program in wanted if afresh else ():
        programs.forget_result(program)
    pending = sorted(each for each in wanted if not programs.is_final(programs.result(each), each))
    excuse = judge(pending) if pending else None
    for entry in entries:
        results = {}
        for program, standing in _standing(course, programs, entry):
            new = programs.result(program) if afresh or not standing else None
            # A machine that cannot judge a program does not undo what another made of it.
            results[program.task] = new if programs.is_final(new, program) else standing or new
        tasks = (_with_result(each, results.get(each.task), excuse) for each in entry.record.tasks)
        _keep(course, replace(entry.record, tasks=tuple(tasks)))


def add_missing(course: Course, people: Iterable[Person]) -> None:
    remark = "nothing was handed in"
    tasks = tuple(TaskRecord(each.name, (), "no-hand-in", remark) for each in course.plan.tasks)
    for person in people:
        if not record_path(course, person.id).exists():
            _keep(course, StudentRecord(person=person, tasks=tasks))


def _take_in(programs: Programs, hand_in: HandIn) -> _Entry:
    tasks, stored = [], {}
    for name, task in hand_in.tasks.items():
        record = TaskRecord(name, task.adjustments, task.gap, task.remark)
        try:
            if task.files is not None:
                stored[name] = programs.add(name, task.files)
        except OSError as error:
            if error.errno not in (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
                raise
            remark = f"a file's name cannot be used ({error.strerror}); rename it"
            record = replace(record, gap="unclear", remark=remark)
        tasks.append(record)
    whole = StudentRecord(person=hand_in.person, adjustments=hand_in.adjustments, tasks=(*tasks,))
    return _Entry(whole, stored)


def _standing(
    course: Course, programs: Programs, entry: _Entry
) -> Iterator[tuple[Program, Result | None]]:
    """Each program, with the student's own final result: a classmate's regrade leaves that be."""
    path = record_path(course, entry.record.person.id)
    earlier = {each.task: each.result for each in read_record(path).tasks} if path.exists() else {}
    for task, program in entry.programs.items():
        result = earlier.get(task)
        yield program, result if programs.is_final(result, program) else None


def _with_result(task: TaskRecord, result: Result | None, excuse: str | None) -> TaskRecord:
    if task.gap or result:
        return replace(task, result=result)
    return replace(task, remark=excuse or "it has not been judged")


def _keep(course: Course, record: StudentRecord) -> None:
    """What it replaces is kept too, for an appeal."""
    path = record_path(course, record.person.id)
    if path.exists():
        if read_record(path) == record or all(each.gap == "no-hand-in" for each in record.tasks):
            return
        folder = Path(course.folder, "earlier", "students")
        folder.mkdir(parents=True, exist_ok=True)
        copies = (folder / f"{path.stem}.{number}.json" for number in count(1))
        shutil.copy(path, next(each for each in copies if not each.exists()))
    store(path, record)
