"""A student's feedback as a Moodle comment, beside whatever the instructor wrote there."""

import html
import re

from clinic.classroom.course import Course
from clinic.classroom.export.wording import deadline_notes, one_line, points_text
from clinic.classroom.grades import Grade
from clinic.files import digest

_MAX_REASON = 300
# Plain words, since Moodle may strip the tags when it writes the next worksheet.
_START = "[CUDA Clinic]"
_OURS = re.compile(
    r"(?:<br ?/?>|\s){0,9}\[CUDA Clinic\]((?:(?!\[CUDA Clinic\]).)*?)\[end (\w{8})\]", re.DOTALL
)
# A spreadsheet that splits at the other separator would start a formula there.
_FORMULA = re.compile(r"(?<=[,;])[ =+@-]*[=+@-]")


def with_feedback(comment: str, course: Course, grade: Grade) -> str:
    """An earlier feedback is replaced, unless its check sum shows that someone has edited it."""
    lines = [f"{points_text(grade.score or 0)} of {points_text(course.points)} points."]
    for task in grade.tasks:
        why = f"Set by the instructor: {task.override.reason}" if task.override else task.cause
        why = one_line(why).replace(str(course.plan.seed), "HIDDEN")
        if not task.override:
            why = why[:_MAX_REASON] + "..." * (len(why) > _MAX_REASON)
        score = f"{points_text(task.score or 0)} of {points_text(task.task.points)}"
        lines.append(f"{task.task.name}: {score}. {why}")
    lines += deadline_notes(grade, course.plan.deadline)
    text = " <br>".join(["", *map(_as_html, lines), ""])
    ours = f"{_START}{text}[end {_check_sum(text)}]"
    theirs = _OURS.sub(lambda old: "" if _check_sum(old[1]) == old[2] else old[0], comment)
    return f"{theirs} <br><br>{ours}" if theirs.strip() else ours


def _as_html(line: str) -> str:
    """In ASCII, which every worksheet's encoding has. Brackets would pass for our marks."""
    text = html.escape(line.replace("[CUDA", "(CUDA").replace("[end", "(end"))
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    return _FORMULA.sub(lambda run: "".join(f"&#{ord(each)};" for each in run[0]), text)


def _check_sum(text: str) -> str:
    """Of the words alone, however Moodle or its editor has rewritten the markup."""
    while (plain := html.unescape(text)) != text:
        text = plain
    return digest(re.sub(r"\s|</?(br|p|div|span)\b[^<>]*>", "", text))[:8]
