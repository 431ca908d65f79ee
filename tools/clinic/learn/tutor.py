"""Checking the lessons of a workspace, and keeping what came of it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from clinic.devices.gpu import Machine
from clinic.errors import InputError
from clinic.gallery.handout import common_from
from clinic.gallery.lesson import BROKEN, Lesson
from clinic.judge.repair import Assessment
from clinic.learn.progress import Standing
from clinic.learn.work import work_hash
from clinic.learn.workspace import Workspace
from clinic.verify.repair import UNCHANGED, assess_repair, is_unchanged
from clinic.verify.schedule import available_cores, working_pool


def check_lesson(
    workspace: Workspace, machine: Machine, lesson: Lesson, build_unchanged: bool = True
) -> Assessment:
    try:
        files = workspace.work(lesson)
    except (InputError, PermissionError) as error:
        files, assessment = {}, Assessment("bad-files", str(error))
    else:
        if not build_unchanged and is_unchanged(lesson, files):
            return UNCHANGED
        assessment = _as_in_workspace(lesson, assess_repair(machine, lesson, files))
        assessment = _with_way_back(workspace, lesson, assessment)
    with workspace.changing() as progress:
        standing, checked = progress.lessons.setdefault(lesson.id, Standing()), work_hash(files)
        # A machine that cannot check these files does not undo what a GPU made of them.
        if (standing.state, standing.files, assessment.state) != ("solved", checked, "unchecked"):
            standing.state, standing.files = assessment.state, checked
    return assessment


def _as_in_workspace(lesson: Lesson, assessment: Assessment) -> Assessment:
    """So that the command can be pasted into a shell in the lesson's folder."""
    command, diagnostic = (
        re.sub(r"(?<![./])\.\./common\b", common_from(lesson), text)
        for text in (assessment.command, assessment.diagnostic)
    )
    return replace(assessment, command=command, diagnostic=diagnostic)


def _with_way_back(workspace: Workspace, lesson: Lesson, assessment: Assessment) -> Assessment:
    """The judge also speaks to graders, so it names no command of a workspace."""
    reason = assessment.reason
    if assessment.finding == "bad-files" and reason.endswith("put it back"):
        for name in lesson.files(BROKEN):
            if reason.startswith(f"{name} "):
                command = workspace.command("reset", lesson.id, "--file", name)
                return replace(assessment, reason=f"{reason} with `{command}`")
    return assessment


def check_lessons(
    workspace: Workspace,
    machine: Machine,
    lessons: Sequence[Lesson],
    on_result: Callable[[Lesson, Assessment], None],
) -> None:
    """On all cores, reported in order. Lessons that have not been touched are not built."""
    with working_pool(available_cores()) as pool:
        results = pool.map(lambda each: check_lesson(workspace, machine, each, False), lessons)
        for lesson, assessment in zip(lessons, results, strict=True):
            on_result(lesson, assessment)


def next_hint(workspace: Workspace, lesson: Lesson) -> int:
    """Uncovers one more, and returns how many are uncovered."""
    with workspace.changing() as progress:
        standing = progress.lessons.setdefault(lesson.id, Standing())
        standing.hints = min(standing.hints + 1, len(lesson.manifest.hints))
    return standing.hints


def make_current(workspace: Workspace, lesson: Lesson) -> None:
    with workspace.changing() as progress:
        progress.current = lesson.id
