"""Who is in a course: finding, adding and dropping students. No record is ever deleted."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from clinic.classroom.course import Course
from clinic.classroom.grades import grade_of
from clinic.classroom.records import (
    DROPPED,
    Person,
    StudentRecord,
    TaskRecord,
    read_list,
    read_record,
    read_records,
    record_path,
    write_list,
)
from clinic.errors import InputError, MachineError
from clinic.stored import store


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


def add_missing(course: Course, people: Iterable[Person]) -> None:
    remark = "nothing was handed in"
    tasks = tuple(TaskRecord(each.name, (), "no-hand-in", remark) for each in course.plan.tasks)
    dropped = read_list(course, DROPPED)
    for person in people:
        if person.id not in dropped and not record_path(course, person.id).exists():
            keep_record(course, StudentRecord(person=person, tasks=tasks))


def keep_record(course: Course, record: StudentRecord) -> tuple[float, float | None] | None:
    """Returns the student's old total and the new one, if there was one and it has changed."""
    path, old = record_path(course, record.person.id), None
    if path.exists():
        earlier = read_record(path)
        if earlier == record or all(each.gap == "no-hand-in" for each in record.tasks):
            return None
        old = grade_of(course, earlier).score
        shutil.copy(path, _place_to_keep(course, path))
    store(path, record)
    new = grade_of(course, record).score
    return None if old is None or old == new else (old, new)


def drop(course: Course, names: Iterable[str]) -> list[str]:
    people = [record.person for record in read_records(course)]
    students = sorted({find_person(people, name, "in this course").id for name in names})
    write_list(course, DROPPED, read_list(course, DROPPED) | {*students})
    for path in (record_path(course, each) for each in students):
        path.rename(_place_to_keep(course, path))
    return students


def _place_to_keep(course: Course, record: Path) -> Path:
    folder = course.folder / "earlier" / "students"
    folder.mkdir(parents=True, exist_ok=True)
    copies = (folder / f"{record.stem}.{number}.json" for number in count(1))
    return next(each for each in copies if not each.exists())
