"""What the learner is shown of a lesson. `watch` and the plain subcommands print the same parts."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.text import Text

from clinic.gallery.lesson import BROKEN, Lesson
from clinic.judge.repair import Assessment, State
from clinic.learn.workspace import Workspace, files_to_edit
from clinic.report.excerpt import excerpt
from clinic.report.pages import transcript
from clinic.report.terminal import printable

STYLES: dict[State, str] = {"solved": "green", "unchecked": "yellow", "unsolved": "red"}
_MAX_LINES = 16


def write(console: Console, *parts: str | tuple[str, str]) -> None:
    """A paragraph, wrapped at words on a terminal and left as one line in a pipe."""
    console.print(styled(*parts), soft_wrap=not console.is_terminal)


def styled(*parts: str | tuple[str, str]) -> Text:
    pairs = ((part, "") if isinstance(part, str) else part for part in parts)
    # A file's name need not be valid text.
    return Text.assemble(
        *((printable(text).encode(errors="replace").decode(), style) for text, style in pairs)
    )


def from_here(path: Path) -> str:
    near = os.path.relpath(path)
    return str(path) if near.startswith("../../..") else near


def print_task(console: Console, workspace: Workspace, lesson: Lesson) -> None:
    chapter = f"{lesson.chapter}, " if lesson.chapter else ""
    place = f"  {chapter}{workspace.lessons.index(lesson) + 1} of {len(workspace.lessons)}"
    write(console, (lesson.id, "bold"), (place, "dim"))
    write(console, "\n", (f'"{lesson.manifest.symptom.strip()}"', "italic"), "\n")
    folder = workspace.folder(lesson)
    # A repair may have renamed one.
    present = [folder / name for name in files_to_edit(lesson) if (folder / name).exists()]
    paths = map(from_here, present or [folder])
    write(console, "Edit " if lesson.has_answer else "Files: ", (" ".join(paths), "bold cyan"))
    if lesson.manifest.locked:
        write(console, f"Leave {', '.join(lesson.manifest.locked)} unchanged.")


def print_output(
    console: Console, workspace: Workspace, lesson: Lesson, assessment: Assessment
) -> None:
    console.print()
    if assessment.command:
        shown = excerpt(assessment.diagnostic, assessment.evidence, _MAX_LINES)
        console.print(styled((f"$ {assessment.command}", "bold"), f"\n{shown}\n"))
    elif recorded := recorded_output(workspace, lesson, assessment):
        heading, _, output = recorded.partition("\n")
        write(console, (heading, "yellow"))
        console.print(styled((output, "dim"), "\n"))


def print_verdict(
    console: Console, workspace: Workspace, lesson: Lesson, assessment: Assessment
) -> None:
    write(console, (assessment.state, f"bold {STYLES[assessment.state]}"), f": {assessment.reason}")
    if assessment.state == "unchecked" and not assessment.passed and lesson.has_answer:
        command = workspace.command("solution", lesson.id)
        write(console, f"Compare yours with the reference fix: `{command}`")


def recorded_output(workspace: Workspace, lesson: Lesson, assessment: Assessment) -> str | None:
    """What the broken program did on a GPU, where this machine could not show it."""
    unseen = assessment.finding in ("unchanged", "unchecked") and not assessment.bug_gone
    if not unseen or not (found := workspace.records.diagnostic(lesson, BROKEN)):
        return None
    recorded, result = found
    stale = ", before the lesson last changed" if recorded.stale else ""
    heading = (
        "Recorded, not run now: the original program, without any edit of yours, on the checker's "
        f"inputs, with {recorded.where}{stale}"
    )
    return f"{heading}\n{transcript(result)}"


def print_hints(console: Console, lesson: Lesson, count: int) -> None:
    hints = lesson.manifest.hints
    for number, hint in enumerate(hints[:count], 1):
        write(console, (f"Hint {number} of {len(hints)}: ", "bold magenta"), hint)


def row(lesson: Lesson, state: State, remark: str, width: int) -> Text:
    return styled((f"{state:<11}", STYLES[state]), f"{lesson.id:<{width}}  ", (remark, "dim"))


def tally(states: Iterable[State]) -> str:
    counts = Counter(states)
    return ", ".join(f"{counts[state]} {state}" for state in STYLES)
