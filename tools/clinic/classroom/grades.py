"""From stored results, the course's points and the instructor's overrides to scores."""

from collections.abc import Iterator
from dataclasses import dataclass

from clinic.classroom.course import Course, SetTask
from clinic.classroom.records import (
    Override,
    Person,
    StudentRecord,
    TaskRecord,
    read_overrides,
    read_records,
)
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

    @property
    def score(self) -> float | None:
        scores = [task.score for task in self.tasks if task.score is not None]
        return round(sum(scores), 2) if len(scores) == len(self.tasks) else None


def read_grades(course: Course) -> Iterator[Grade]:
    return (grade_of(course, record) for record in read_records(course))


def grade_of(course: Course, record: StudentRecord) -> Grade:
    overrides = read_overrides(course, record.person.id).tasks
    tasks = (
        _task_grade(course, task, stored, overrides.get(task.name))
        for task, stored in zip(course.plan.tasks, record.tasks, strict=True)
    )
    return Grade(record.person, record.adjustments, tuple(tasks))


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
