"""Who is in a course: finding, adding and dropping students. No record is ever deleted."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from clinic.classroom.attempts import merge
from clinic.classroom.course import Course
from clinic.classroom.identity import id_key
from clinic.classroom.intake import Download
from clinic.classroom.owners import Owners
from clinic.classroom.records import (
    DROPPED,
    EXTENSIONS,
    FORMER,
    ROSTER,
    Extensions,
    Person,
    Roster,
    StudentRecord,
    file_stem,
    overrides_path,
    read_extensions,
    read_last_roster,
    read_list,
    read_overrides,
    read_record,
    read_records,
    record_path,
    replaced_paths,
    write_list,
)
from clinic.classroom.students import Student, read_students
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


def find_students(course: Course, name: str) -> tuple[Person, list[Student]]:
    """A student, or a group that handed in under its own name; and whom that concerns."""
    if not (students := read_students(course)):
        raise InputError(f"{course.folder} has no students yet. Run `clinic class grade` first.")
    groups = {each.submitter for each in students if each.submitter and each.submitter.is_group}
    people = dict.fromkeys([*(each.person for each in students), *groups])
    person = find_person([*people], name, "in this course (`grade --roster` adds missing ones)")
    if person.is_group:
        return person, [each for each in students if each.submitter == person]
    return person, [each for each in students if each.person == person]


def enrol(course: Course, download: Download, roster: Roster | None) -> set[str]:
    """Keeps a new roster, and gives each record the id that the roster or the download shows.

    Returns the students who handed in nothing, and whom the new roster does not have.
    """
    students = read_students(course)
    before = Owners(last := read_last_roster(course))
    records = {each.person: (each.is_empty, each.origin.uploads) for each in read_records(course)}
    if roster:
        if not any(each.group for each in roster.people):
            # Canvas's gradebook must not undo the groups that have handed in.
            teams = (before.claim(each).members for each in records if each.is_group)
            groups = {each.id: each.group for team in teams for each in team}
            people = (replace(each, group=groups.get(each.id, "")) for each in roster.people)
            roster = replace(roster, people=tuple(people))
        listed = {each.id for each in (*roster.people, *download.people)}
        for person in (each for each in records if records[each][0] and each.id not in listed):
            _set_aside(course, person.id)
    owners, recorded = Owners(roster or last), {each.id for each in records}
    named = {n: x for x in download.people if not x.is_anonymous for n in download.upload_ids(x)}
    for person, (is_empty, uploads) in records.items():
        twins = (named[each] for each in uploads if person.is_anonymous and each in named)
        if not is_empty and (new := owners.identify(next(twins, person))).id != person.id:
            _rename(course, person, new)
    # A group that was dropped by its number must not take a student's place on that list.
    renamed = {x.id: owners.identify(x).id for x in download.people if before.identify(x) == x}
    dropped = read_list(course, DROPPED)
    write_list(course, DROPPED, {x if x in recorded else renamed.get(x, x) for x in dropped})
    if roster:
        store(course.folder / ROSTER, roster)
    gone = {each.person.id for each in students} - {x.person.id for x in read_students(course)}
    write_list(course, FORMER, read_list(course, FORMER) | gone)
    return gone - {each.id for each in records if not records[each][0]}


def former_students(course: Course) -> set[str]:
    current = {each.person.id for each in read_students(course)}
    return (read_list(course, DROPPED) | read_list(course, FORMER)) - current


def keep_record(course: Course, record: StudentRecord) -> None:
    path = record_path(course, record.person.id)
    if path.exists():
        if (earlier := read_record(path)) == record:
            return
        if (earlier.tasks, earlier.person.late) != (record.tasks, record.person.late):
            shutil.copy(path, _place_to_keep(course, record.person.id))
    store(path, record)


def drop(course: Course, names: Iterable[str]) -> list[str]:
    found = dict(find_students(course, name) for name in names)
    write_list(course, DROPPED, read_list(course, DROPPED) | {each.id for each in found})
    for person, (student, *_) in found.items():
        # Teammates keep the work that a dropped student uploaded.
        if student.submitter == person or (student.submitter and not student.team[1:]):
            _set_aside(course, person.id)
    return sorted(each.id for each in found)


def _rename(course: Course, old: Person, new: Person) -> None:
    target = record_path(course, new.id)
    attempts = [*read_record(target).attempts] if target.exists() else []
    moved = [
        replace(each, person=replace(new, late=each.person.late))
        for each in read_record(record_path(course, old.id)).attempts
    ]
    for attempt in moved if attempts else ():
        attempts, _ = merge(attempts, attempt, tuple)
    keep_record(course, StudentRecord.of(attempts or moved))
    if theirs := read_overrides(course, old.id).tasks:
        ours = read_overrides(course, new.id)
        store(overrides_path(course, new.id), replace(ours, tasks=theirs | ours.tasks))
        overrides_path(course, old.id).unlink()
    if id_key(old.id) in (until := read_extensions(course)):
        until[id_key(new.id)] = until.pop(id_key(old.id))
        store(course.folder / EXTENSIONS, Extensions(until=until))
    for path in (*replaced_paths(course, old.id), record_path(course, old.id)):
        path.rename(_place_to_keep(course, new.id))


def _set_aside(course: Course, student: str) -> None:
    if (path := record_path(course, student)).exists():
        path.rename(_place_to_keep(course, student))


def _place_to_keep(course: Course, student: str) -> Path:
    folder = course.folder / "earlier" / "students"
    folder.mkdir(parents=True, exist_ok=True)
    copies = (folder / f"{file_stem(student)}.{number}.json" for number in count(1))
    return next(each for each in copies if not each.exists())
