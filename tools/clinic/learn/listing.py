"""What `check` prints: one lesson in full, a line for each of many, or a JSON document."""

from collections.abc import Sequence

from rich.console import Console

from clinic.gallery.lesson import Lesson
from clinic.judge.repair import Assessment
from clinic.learn.solution import print_solution
from clinic.learn.view import (
    print_output,
    print_task,
    print_verdict,
    recorded_output,
    row,
    tally,
    write,
)
from clinic.learn.workspace import Workspace
from clinic.report.excerpt import excerpt
from clinic.report.model import SCHEMA

Results = Sequence[tuple[Lesson, Assessment]]
_MAX_DIAGNOSTIC_LINES = 40


def print_row(
    console: Console, lessons: Sequence[Lesson], lesson: Lesson, assessment: Assessment
) -> None:
    """Lessons that have not been begun would bury the others, and are only counted."""
    if assessment.finding != "unchanged":
        width = max(len(each.id) for each in lessons)
        console.print(row(lesson, assessment.state, assessment.reason, width))


def print_results(console: Console, workspace: Workspace, results: Results) -> None:
    if len(results) == 1:
        _print_in_full(console, workspace, *results[0])
        return
    untouched = sum(assessment.finding == "unchanged" for _, assessment in results)
    remark = f" ({untouched} not begun)" if untouched else ""
    write(console, (tally(assessment.state for _, assessment in results) + remark, "bold"))
    if unsolved := [lesson for lesson, assessment in results if assessment.state == "unsolved"]:
        write(console, f"Next: {workspace.command('check', unsolved[0].id)}")


def document(workspace: Workspace, results: Results) -> dict[str, object]:
    entries = [
        {
            "lesson": lesson.id,
            "state": assessment.state,
            "reason": assessment.reason,
            "finding": assessment.finding,
            "command": assessment.command,
            "diagnostic": excerpt(
                assessment.diagnostic, assessment.evidence, _MAX_DIAGNOSTIC_LINES
            ),
            "recorded": recorded_output(workspace, lesson, assessment),
        }
        for lesson, assessment in results
    ]
    return {"schema": SCHEMA, "results": entries}


def _print_in_full(
    console: Console, workspace: Workspace, lesson: Lesson, assessment: Assessment
) -> None:
    print_task(console, workspace, lesson)
    if assessment.passed and lesson.has_answer:
        print_solution(console, workspace, lesson)
    print_output(console, workspace, lesson, assessment)
    print_verdict(console, workspace, lesson, assessment)
    if assessment.finding == "bad-files":
        advice = f"`{workspace.command('reset', lesson.id)}` starts it afresh, and keeps a copy."
        if workspace.folder(lesson).is_dir():
            write(console, (advice, "dim"))
    elif assessment.state == "unsolved":
        if lesson.manifest.hints:
            write(console, (f"`{workspace.command('hint', lesson.id)}` gives a hint.", "dim"))
    elif (following := workspace.after(lesson)) != lesson:
        write(console, (f"Next: {workspace.command('check', following.id)}", "dim"))
