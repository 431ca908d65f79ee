"""An instructor's own score for a task, which stands over the grader's."""

import datetime
import re

from clinic.classroom.course import Course, SetTask
from clinic.classroom.grades import read_grades
from clinic.classroom.records import Override, read_overrides, write_overrides
from clinic.classroom.register import find_students
from clinic.classroom.students import Student
from clinic.errors import InputError
from clinic.gallery.catalogue import plain_name

NONE = "none"


def set_override(course: Course, name: str, task: str, points: str, reason: str) -> list[Student]:
    person, students = find_students(course, name)
    tasks = read_overrides(course, person.id)
    records = (each.record for each in next(read_grades(course, students)).tasks)
    seen = {each.task: each.result.source_hash for each in records if each.result}
    for each in _tasks_named(course, task):
        if points.lower() == NONE:
            tasks.pop(each.name, None)
        elif reason.strip():
            why, today = " ".join(reason.split()), datetime.date.today().isoformat()
            tasks[each.name] = Override(_points(points, each), why, today, seen.get(each.name))
        else:
            raise InputError('say why, with --reason "...". The student sees it.')
    write_overrides(course, person.id, tasks)
    return students


def _tasks_named(course: Course, name: str) -> list[SetTask]:
    tasks, plain = course.plan.tasks, plain_name(name)
    found = [each for each in tasks if plain in ("all", each.name, each.name[5:], each.lesson)]
    if not found:
        names = ", ".join(each.name for each in tasks)
        raise InputError(f"there is no task '{name}'. Name one of {names}, or all.")
    return found


def _points(text: str, task: SetTask) -> float:
    if not re.fullmatch(r"\d+([.,]\d{1,2})?", text):
        raise InputError(f"'{text}' is not a score. Give one such as 7 or 7.5, or {NONE} to undo.")
    points = float(text.replace(",", "."))
    if points > task.points:
        raise InputError(f"{task.name} has {task.points:g} points. Give no more than that.")
    return points
