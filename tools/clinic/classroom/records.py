"""What grading stores: a record for each student, and overrides."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from clinic.classroom.course import Course
from clinic.classroom.stored_result import StoredResult
from clinic.files import digest
from clinic.stored import read_stored, store

FORMAT = 1
RECORD_FORMAT = 2
# Lists of students. A regrade is listed until it is done, so that any later run finishes it.
REGRADES = "regrades.json"
DROPPED = "dropped.json"
# Those who are no longer on the roster, or now have another id.
FORMER = "former.json"
ROSTER = "roster.json"
EXTENSIONS = "extensions.json"

_Document = TypeVar("_Document")
Site = Literal["folder", "canvas", "moodle", "gradescope"]
# Why a task has no program to judge. The first two score nothing; the others are not graded.
Gap = Literal["absent", "untouched", "unclear", "no-hand-in"]


class TaskRecord(Struct, frozen=True):
    task: str
    # What was done to the files to make them a clean submission.
    adjustments: tuple[str, ...] = ()
    gap: Gap | None = None
    remark: str = ""
    result: StoredResult | None = None
    # What the instructor can do about the gap. The student sees only the remark.
    advice: str = ""
    # Of its program, if it has one.
    source_hash: str | None = None


class Person(Struct, frozen=True):
    id: str
    name: str = ""
    email: str = ""
    site: Site = "folder"
    late: bool = False
    group: str = ""

    @property
    def is_group(self) -> bool:
        return bool(self.group) and self.group == self.name

    @property
    def called(self) -> str:
        """In messages. The table shows no group's id."""
        return self.name if self.is_group else self.id

    @property
    def is_anonymous(self) -> bool:
        return self.site == "canvas" and self.id.startswith("anon_")


class Roster(Struct, frozen=True, kw_only=True):
    """The last one that `grade` was given."""

    format: int = FORMAT
    people: tuple[Person, ...] = ()
    # Whose gradebook it is, and what that site calls everyone in blind marking.
    site: Site = "folder"
    pseudonym: str = ""
    # With no header, what was taken for names may be anything.
    has_header: bool = True


class Origin(Struct, frozen=True):
    """What tells an older attempt from a newer."""

    # The site's ids for what was uploaded. They only grow.
    uploads: tuple[int, ...] = ()
    # By the site or the roster. With no zone, it is in the assignment's.
    submitted: datetime | None = None
    # The download's folder, or nothing for a zip; and the time of its newest file.
    folder: str = ""
    saved: float | None = None
    # The downloads that a roster has given this time for.
    timed_in: tuple[str, ...] = ()
    # Other files have taken the place of this upload's, as in a fix by hand.
    is_amended: bool = False


class Attempt(Struct, frozen=True, kw_only=True):
    person: Person
    # Those that concern the submission as a whole.
    adjustments: tuple[str, ...] = ()
    tasks: tuple[TaskRecord, ...]
    origin: Origin = Origin()

    @property
    def is_empty(self) -> bool:
        return all(each.gap == "no-hand-in" for each in self.tasks)


class StudentRecord(Attempt, frozen=True, kw_only=True):
    """The newest attempt of a student or a group, and the others."""

    format: int = RECORD_FORMAT
    earlier: tuple[Attempt, ...] = ()

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """The newest last."""
        return *self.earlier, Attempt(**{k: getattr(self, k) for k in Attempt.__struct_fields__})

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "StudentRecord":
        return cls(**asdict(attempts[-1]), earlier=tuple(attempts[:-1]))


class Override(Struct, frozen=True):
    points: float
    reason: str
    date: str
    # Of the program that the instructor was looking at, if there was one.
    source_hash: str | None = None


class Overrides(Struct, frozen=True, kw_only=True):
    """In a file of their own, which grading never writes."""

    format: int = FORMAT
    student: str
    tasks: dict[str, Override] = {}


class Extensions(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    # By student. With no time, lateness costs that student nothing.
    until: dict[str, datetime | None] = {}
    # Granted before any grading, so not to a Moodle group that has the same number.
    early: frozenset[str] = frozenset()


class _Students(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    students: list[str]


def read_list(course: Course, name: str) -> set[str]:
    return set(_read_or(_Students(students=[]), course.folder / name, "Delete it.").students)


def write_list(course: Course, name: str, students: set[str]) -> None:
    if students:
        store(course.folder / name, _Students(students=sorted(students)))
    else:
        (course.folder / name).unlink(missing_ok=True)


def add_to_list(course: Course, name: str, students: set[str]) -> None:
    write_list(course, name, read_list(course, name) | students)


def file_stem(student: str) -> str:
    """Fit for any file system, and different for different ids."""
    plain = re.sub(r"[^A-Za-z0-9]+", "-", student).strip("-")[:60]
    return plain if plain == student.lower() == student else f"{plain}_{digest(student)[:8]}"


def record_path(course: Course, student: str) -> Path:
    return course.folder / "students" / f"{file_stem(student)}.json"


def overrides_path(course: Course, student: str) -> Path:
    return course.folder / "overrides" / f"{file_stem(student)}.json"


def read_record(path: Path) -> StudentRecord:
    advice = "Delete it, and run `clinic class grade`."
    record = read_stored(path, StudentRecord, RECORD_FORMAT, advice)
    if record.format == 1:
        return replace(record, format=RECORD_FORMAT, tasks=tuple(map(_upgraded, record.tasks)))
    return record


def _upgraded(task: TaskRecord) -> TaskRecord:
    """In format 1 a gap's advice was the last sentence of its remark."""
    if task.result:
        return replace(task, source_hash=task.result.source_hash)
    cause, _, advice = task.remark.rpartition(". ")
    return replace(task, remark=f"{cause}.", advice=advice) if task.gap and cause else task


def read_records(course: Course) -> Iterator[StudentRecord]:
    """One at a time: each holds its logs."""
    return map(read_record, sorted(course.folder.glob("students/[!.]*.json")))


def read_attempts(course: Course, student: str) -> tuple[Attempt, ...]:
    path = record_path(course, student)
    return read_record(path).attempts if path.exists() else ()


def replaced_paths(course: Course, student: str) -> list[Path]:
    return sorted(course.folder.glob(f"earlier/students/{file_stem(student)}.*.json"))


def read_replaced(course: Course, student: str) -> Iterator[StudentRecord]:
    return map(read_record, replaced_paths(course, student))


def read_last_roster(course: Course) -> Roster:
    return _read_or(Roster(), course.folder / ROSTER, "Delete it, and grade with --roster.")


def read_extensions(course: Course) -> Extensions:
    advice = "Fix it, or delete it and extend again."
    return _read_or(Extensions(), course.folder / EXTENSIONS, advice)


def write_extensions(course: Course, extensions: Extensions) -> None:
    store(course.folder / EXTENSIONS, extensions)


def read_overrides(course: Course, student: str) -> dict[str, Override]:
    advice = "Fix it, or delete it and override again."
    return _read_or(Overrides(student=student), overrides_path(course, student), advice).tasks


def write_overrides(course: Course, student: str, tasks: dict[str, Override]) -> None:
    store(overrides_path(course, student), Overrides(student=student, tasks=tasks))


def _read_or(empty: _Document, path: Path, if_damaged: str) -> _Document:
    return read_stored(path, type(empty), FORMAT, if_damaged) if path.exists() else empty
