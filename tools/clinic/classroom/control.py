"""Proving a task before anyone is judged by it: the handout fails, and the reference fix passes."""

from dataclasses import dataclass

from clinic.devices.device import Device
from clinic.gallery.handout import handout_files
from clinic.gallery.lesson import BROKEN, FIXED, Lesson
from clinic.judge.conditions import bugs_here, not_applicable
from clinic.report.reasons import reason, repair_reason
from clinic.results import FAILING, Lacking
from clinic.verify.lesson import Options, verify_variant
from clinic.verify.repair import verify_repair


@dataclass(frozen=True)
class Control:
    # Why the task cannot be judged on this machine.
    problem: str | None = None
    # What this machine left untried.
    untried: str | None = None


def prove_task(device: Device, task: str, lesson: Lesson, seed: int) -> Control:
    if obstacle := not_applicable(lesson, BROKEN, device.facts):
        return Control(f"it does not apply here: {reason(obstacle)}")
    if not bugs_here(lesson, device.facts):
        return Control(f"its bug does not show with CUDA {device.profile.toolkit} on this machine")
    if lesson.has_answer and (error := device.try_checker(lesson.checker_source())):
        return Control(error)
    # That has been tried now, or else by `class assign`.
    options = Options(seed, working_checkers=[lesson.inputs_hash])
    broken, _ = verify_variant(device, lesson, BROKEN, options)
    if broken.verdict in FAILING:
        return Control(f"the broken program does not fail as it should: {reason(broken)}")
    if not lesson.has_answer:
        return Control(untried=reason(broken) if broken.verdict == "not-run" else None)
    fix = verify_repair(device, lesson, handout_files(lesson, FIXED, "../common"), seed, task)
    if isinstance(fix.cause, Lacking):
        return Control(untried=fix.cause.missing.reason)
    return Control(
        None if fix.state == "solved" else f"the reference fix fails: {repair_reason(fix)}"
    )
