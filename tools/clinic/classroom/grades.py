"""From stored results, the course's points and the instructor's overrides to scores."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from clinic.classroom.course import Course, SetTask
from clinic.classroom.records import (
    Override,
    Person,
    StudentRecord,
    TaskRecord,
    read_overrides,
    read_record,
    record_path,
)
from clinic.classroom.students import Student, read_students
from clinic.results import STAGES, Stage, State


@dataclass(frozen=True)
class TaskGrade:
    task: SetTask
    record: TaskRecord
    override: Override | None
    state: State
    # What the grader found, as the student may read it.
    cause: str
    # None is "not graded", which is neither a pass nor a zero.
    score: float | None

    @property
    def reason(self) -> str:
        """For the instructor."""
        found = f"{self.cause} {self.record.advice}".rstrip()
        if self.override:
            return f"set by the instructor: {self.override.reason} (the grader found: {found})"
        return f"not graded: {found}" if self.score is None else found

    @property
    def is_overtaken(self) -> bool:
        """Whether another program has come in since the instructor set its score."""
        result = self.record.result
        return bool(self.override and result and result.source_hash != self.override.source_hash)


@dataclass(frozen=True)
class Grade:
    person: Person
    adjustments: tuple[str, ...]
    tasks: tuple[TaskGrade, ...]
    # Why it may be someone else's. Then it has no total.
    doubt: str = ""

    @property
    def is_missing(self) -> bool:
        return self.score is None and all(task.record.gap == "no-hand-in" for task in self.tasks)

    @property
    def score(self) -> float | None:
        scores = [task.score for task in self.tasks if task.score is not None]
        return round(sum(scores), 2) if len(scores) == len(self.tasks) and not self.doubt else None


def read_grades(course: Course, students: Iterable[Student] | None = None) -> Iterator[Grade]:
    return (
        _grade(course, each) for each in (read_students(course) if students is None else students)
    )


def _grade(course: Course, student: Student) -> Grade:
    person, submitter = student.person, student.submitter
    overrides = read_overrides(course, person.id).tasks
    if submitter is None:
        remark = ", ".join(filter(None, ("nothing was handed in", student.doubt)))
        gaps = (TaskRecord(each.name, (), "no-hand-in", remark) for each in course.plan.tasks)
        record = StudentRecord(person=person, tasks=tuple(gaps))
    else:
        record = read_record(record_path(course, submitter.id))
        if submitter.is_group:
            overrides = read_overrides(course, submitter.id).tasks | overrides
    tasks = (
        _task_grade(course, task, stored, overrides.get(task.name))
        for task, stored in zip(course.plan.tasks, record.tasks, strict=True)
    )
    person = replace(person, late=record.person.late)
    return Grade(person, record.adjustments, tuple(tasks), student.doubt if submitter else "")


def share_for(course: Course, stage: Stage | None) -> float:
    """Of a task's points, for getting past `stage` and those before it."""
    passed = STAGES[: STAGES.index(stage) + 1] if stage else ()
    return max((course.plan.credit.get(each, 0) for each in passed), default=0)


def _task_grade(
    course: Course, task: SetTask, record: TaskRecord, override: Override | None
) -> TaskGrade:
    state: State
    if result := record.result:
        state, cause = result.state, result.reason
    else:
        state = "unsolved" if record.gap in ("absent", "untouched") else "unchecked"
        cause = record.remark
    if override:
        return TaskGrade(task, record, override, state, cause, override.points)
    if state == "unchecked":
        return TaskGrade(task, record, None, state, cause, None)
    share = 1 if state == "solved" else share_for(course, result.earned if result else None)
    return TaskGrade(task, record, None, state, cause, round(task.points * share, 2))
