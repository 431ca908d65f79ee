"""A repair on the emulator, which must first show that it can tell the bug from its fix."""

from dataclasses import replace

from msgspec import structs

from clinic.devices.device import Device, Job
from clinic.gallery.handout import common_above, handout_files
from clinic.gallery.lesson import FIXED, Lesson
from clinic.judge.conditions import choose
from clinic.judge.repair import Repair
from clinic.judge.verdict import judge, not_borne_out
from clinic.report.reasons import reason
from clinic.results import (
    FOUND_BY,
    RUN_STAGES,
    Baseline,
    CallStillFails,
    FromHost,
    KnownBug,
    Outcome,
    Result,
)


def on_emulator(emulator: Device, lesson: Lesson, repair: Repair, job: Job) -> Result:
    result = _held_to_baseline(emulator, lesson, repair, job)
    is_in_question = result.state == "solved" and not repair.is_reference
    if not (is_in_question or result.outcome.findings):
        return result
    bugs = _bugs(emulator, lesson, repair, job)
    unseen = next((each for each in bugs.values() if each.verdict != "ok"), None)
    if is_in_question and unseen:
        why = unseen.outcome.missing.reason if unseen.outcome.missing else reason(unseen)
        doubt = f"it is right on the emulator, but the lesson's bug does not show there: {why}"
        return not_borne_out(result.outcome, doubt)
    return _with_signs(repair, result.outcome, bugs)


def with_second_opinion(
    emulator: Device, lesson: Lesson, repair: Repair, job: Job, on_gpu: Result
) -> Result:
    """`on_gpu` is solved. That stands unless the emulator can say what is wrong."""
    job = replace(job, is_known_to_load=True)
    second = _held_to_baseline(emulator, lesson, repair, job)
    outcome, failure = second.outcome, second.outcome.failure
    if outcome.findings:
        # The GPU has shown that the answer is right.
        outcome = structs.replace(outcome, passed=on_gpu.outcome.passed[:-1])
        return _with_signs(repair, outcome, _bugs(emulator, lesson, repair, job))
    if isinstance(second.cause, FromHost | KnownBug | CallStillFails) or (
        failure and failure.target
    ):
        return second
    if "emulator" in outcome.clean_under:
        clean_under = (*on_gpu.outcome.clean_under, *outcome.clean_under)
        counted = structs.replace(on_gpu.outcome, counts=outcome.counts, waste=outcome.waste)
        return judge(repair, structs.replace(counted, clean_under=clean_under))
    return judge(repair, structs.replace(on_gpu.outcome, not_emulated=_doubt(outcome)))


def baseline_of(emulator: Device, lesson: Lesson, job: Job) -> Baseline | None:
    """A handout has no fix to run, and carries this if the emulator had a part in making it."""
    if not lesson.has_answer:
        return lesson.baseline
    fix, outcome = _run_fix(emulator, lesson, job)
    kinds = tuple(sorted({each.kind for each in outcome.findings}))
    if kinds and "output" in outcome.passed:
        outcome = emulator.control(replace(fix, is_error=lambda _: False), "its results")
    if "emulator" not in outcome.clean_under:
        return Baseline(
            f"the lesson's reference fix does not pass on the emulator: {_doubt(outcome)}"
        )
    return Baseline(None, kinds, outcome.from_host)


def _run_fix(emulator: Device, lesson: Lesson, job: Job) -> tuple[Job, Outcome]:
    fix = replace(job, files=handout_files(lesson, FIXED, common_above(job.place)))
    fix = replace(fix, is_repair=True, is_known_to_load=True)
    checked = replace(fix, is_error=lambda each: each.kind != "failed-call")
    return fix, emulator.control(checked, "its findings")


def _stops_before_fix(emulator: Device, lesson: Lesson, job: Job, result: Result) -> bool:
    """It prints the lesson's own error, where the fix goes on to something that is unsupported."""
    failure = result.outcome.failure
    has_error = isinstance(result.cause, KnownBug) and failure and failure.stage == "run"
    return bool(has_error and lesson.has_answer and _run_fix(emulator, lesson, job)[1].missing)


def _held_to_baseline(emulator: Device, lesson: Lesson, repair: Repair, job: Job) -> Result:
    outcome = emulator.run(job)
    if outcome.device != "emulator" or not (outcome.failure or outcome.from_host):
        return judge(repair, outcome)
    baseline = baseline_of(emulator, lesson, job)
    if baseline and baseline.doubt:
        if _stops_before_fix(emulator, lesson, job, result := judge(repair, outcome)):
            return result
        return not_borne_out(outcome, baseline.doubt)
    skipped = (kind for tool in lesson.manifest.skip_sanitizers for kind in FOUND_BY[tool])
    waived = {*(baseline.findings if baseline else skipped)}
    # Whatever the fix does, it is the lesson's own tool that finds the bug.
    waived -= {kind for bug in repair.bugs if bug.tool for kind in FOUND_BY[bug.tool]}
    if any(each.kind in waived for each in outcome.findings):
        lenient = replace(job, is_error=lambda each: each.kind not in waived and job.is_error(each))
        outcome = emulator.run(lenient)
    from_host = tuple(x for x in outcome.from_host if baseline and x not in baseline.from_host)
    return judge(repair, structs.replace(outcome, from_host=from_host))


def _bugs(emulator: Device, lesson: Lesson, repair: Repair, job: Job) -> dict[int, Result]:
    """What becomes of the lesson's programs that fail only when they run, by their bug's number."""
    bugs = {}
    for variant in lesson.variants if lesson.manifest.kind == "fault" else ():
        bug = choose(lesson.expectations.get(variant, ()), emulator.facts)
        if bug and bug in repair.bugs and bug.stage in RUN_STAGES:
            files = handout_files(lesson, variant, common_above(job.place))
            broken = Job(files, job.checker, job.needs, job.min_arch, job.place, job.seed)
            tools = (bug.tool,) if bug.tool else ()
            outcome = emulator.control(replace(broken, sanitizers=tools), "its bug")
            bugs[repair.bugs.index(bug) + 1] = judge(bug, outcome)
    return bugs


def _with_signs(repair: Repair, outcome: Outcome, bugs: dict[int, Result]) -> Result:
    signs = {number: {x.kind for x in bug.outcome.findings} for number, bug in bugs.items()}
    return judge(structs.replace(repair, signs=signs), outcome)


def _doubt(outcome: Outcome) -> str:
    return outcome.missing.reason if outcome.missing else reason(judge(None, outcome))
