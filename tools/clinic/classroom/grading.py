"""One run of the grader: take the submissions in, have their programs judged, write the records."""

import errno
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from clinic.classroom.course import Course
from clinic.classroom.intake import Download, Submission
from clinic.classroom.programs import Program, Programs
from clinic.classroom.records import (
    DROPPED,
    REGRADES,
    StudentRecord,
    TaskRecord,
    read_list,
    read_record,
    read_records,
    record_path,
    write_list,
)
from clinic.classroom.register import find_person, keep_record
from clinic.classroom.stored_result import StoredResult

EVERYONE = "all"
# Stores a result for each program that it can, and says what became of any others.
Judge = Callable[[Sequence[Program]], str | None]


@dataclass(frozen=True)
class _Entry:
    """A student's record as yet without its results, which are large."""

    record: StudentRecord
    programs: dict[str, Program]


@dataclass(frozen=True)
class Graded:
    students: set[str]
    # Those of them who were graded before, and are not in this download.
    from_earlier: set[str]
    not_regraded: set[str] = field(default_factory=set)
    # Totals that this run has replaced: the old and the new.
    changed: dict[str, tuple[float, float | None]] = field(default_factory=dict)


def grade(
    course: Course, download: Download, judge: Judge, regrade: Collection[str] = ()
) -> Graded:
    programs, regrading = Programs(course), read_list(course, REGRADES)
    is_of_all = not regrade or EVERYONE in regrade
    named = (find_person(download.people, name, "among the submissions") for name in regrade)
    dropped = read_list(course, DROPPED)
    people = [each for each in download.people if each.id not in dropped] if is_of_all else [*named]
    write_list(course, DROPPED, dropped - {each.id for each in people})
    entries = {each.id: _take_in(programs, download.read(each)) for each in people}
    # Their programs are kept, so they too follow a change of lessons, limits or machine.
    others = [_as_entry(each) for each in read_records(course) if each.person.id not in entries]
    others = [each for each in others if is_of_all and each.programs]
    entries |= {each.record.person.id: each for each in others}
    if regrade:
        for student in entries.keys() - regrading:
            for program in entries[student].programs.values():
                programs.forget_result(program)
        regrading |= entries.keys()
        write_list(course, REGRADES, regrading)
    wanted = {
        program
        for student, entry in entries.items()
        for program, standing in _standing(course, programs, entry)
        if student in regrading or not standing
    }
    pending = sorted(each for each in wanted if not programs.is_final(programs.result(each), each))
    excuse = judge(pending) if pending else None
    graded = Graded(set(entries), {each.record.person.id for each in others})
    for student, entry in entries.items():
        record, is_done = _with_results(course, entry, excuse, student in regrading)
        if change := keep_record(course, record):
            graded.changed[student] = change
        if not is_done:
            graded.not_regraded.add(student)
    write_list(course, REGRADES, regrading - entries.keys() | graded.not_regraded)
    return graded


def _with_results(
    course: Course, entry: _Entry, excuse: str | None, afresh: bool
) -> tuple[StudentRecord, bool]:
    """Also says whether each result that was to be made again was."""
    programs, results, is_done = Programs(course), {}, True
    for program, standing in _standing(course, programs, entry):
        new = programs.result(program) if afresh or not standing else None
        # A machine that cannot judge a program does not undo what another made of it.
        result = results[program.task] = new if programs.is_final(new, program) else standing or new
        is_done &= not (afresh and standing and result is standing)
    tasks = (_with_result(each, results.get(each.task), excuse) for each in entry.record.tasks)
    return replace(entry.record, tasks=tuple(tasks)), is_done


def _as_entry(record: StudentRecord) -> _Entry:
    results = {each.task: each.result for each in record.tasks if each.result}
    programs = {task: Program(task, result.source_hash) for task, result in results.items()}
    tasks = tuple(replace(each, result=None) for each in record.tasks)
    return _Entry(replace(record, tasks=tasks), programs)


def _take_in(programs: Programs, submission: Submission) -> _Entry:
    tasks, stored = [], {}
    for name, task in submission.tasks.items():
        record = TaskRecord(name, task.adjustments, task.gap, task.remark, advice=task.advice)
        try:
            if task.files is not None:
                stored[name] = programs.add(name, task.files)
        except OSError as error:
            if error.errno not in (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
                raise
            remark = f"a file's name cannot be used ({error.strerror})."
            record = replace(record, gap="unclear", remark=remark, advice="Rename it.")
        tasks.append(record)
    whole = StudentRecord(
        person=submission.person,
        adjustments=submission.adjustments,
        tasks=tuple(tasks),
    )
    return _Entry(whole, stored)


def _standing(
    course: Course, programs: Programs, entry: _Entry
) -> Iterator[tuple[Program, StoredResult | None]]:
    """Each program, with the student's own final result: a classmate's regrade leaves that be."""
    path = record_path(course, entry.record.person.id)
    earlier = {each.task: each.result for each in read_record(path).tasks} if path.exists() else {}
    for task, program in entry.programs.items():
        result = earlier.get(task)
        yield program, result if programs.is_final(result, program) else None


def _with_result(task: TaskRecord, result: StoredResult | None, excuse: str | None) -> TaskRecord:
    if task.gap or result:
        return replace(task, result=result)
    return replace(task, remark=excuse or "it has not been judged")
