"""Proving a task before anyone is judged by it: the handout fails, and the reference fix passes."""

from dataclasses import dataclass

from clinic.devices.gpu import Machine
from clinic.gallery.lesson import BROKEN, FIXED, Lesson
from clinic.judge.verdict import FAILING
from clinic.verify.lesson import Options, facts_of, prove, why_not_applicable
from clinic.verify.repair import assess_repair, bugs_here


@dataclass(frozen=True)
class Control:
    # Why the task cannot be judged on this machine.
    problem: str | None = None
    # What this machine left untried.
    untried: str | None = None


def prove_task(machine: Machine, lesson: Lesson, seed: int) -> Control:
    facts = facts_of(machine)
    if reason := why_not_applicable(lesson, BROKEN, facts):
        return Control(f"it does not apply here: {reason}")
    if not bugs_here(lesson, facts):
        return Control(f"its bug does not show with CUDA {facts['toolkit']} on this machine")
    broken = prove(machine, lesson, BROKEN, Options(seed))
    if broken.verdict in FAILING:
        return Control(f"the broken program does not fail as it should: {broken.reason}")
    if not lesson.has_answer:
        return Control(untried=broken.reason if broken.verdict == "not-run" else None)
    fix = assess_repair(machine, lesson, lesson.files(FIXED), seed, graded=True)
    if lack := fix.outcome.missing:
        return Control(untried=lack.reason)
    return Control(None if fix.state == "solved" else f"the reference fix fails: {fix.reason}")
