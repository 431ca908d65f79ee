"""From the files of a repair to its state and the reason. Learners and graders both come here.

Only the program's files are the repair's. The checker and common/ are the gallery's own.
"""

import secrets
from dataclasses import replace

from clinic.devices.device import Trial, attempt, target_of
from clinic.devices.gpu import Machine
from clinic.errors import DiskFullError, MachineError
from clinic.files import Files
from clinic.gallery.handout import (
    can_be_handed_in,
    code_of,
    comparable,
    is_source,
    with_plain_endings,
)
from clinic.gallery.lesson import BROKEN, FIXED, Lesson
from clinic.gallery.manifest import Expectation
from clinic.judge.conditions import Facts, choose, describe, holds
from clinic.judge.file_checks import causes, is_reported_missing, refusals
from clinic.judge.repair import (
    Assessment,
    has_failed_call,
    judge_failure,
    judge_success,
    own_failed_call,
)
from clinic.results import Outcome
from clinic.stages import BUILD_STAGES
from clinic.verify.lesson import Options, facts_of, plan_trial

UNCHANGED = Assessment("unchanged", "the files have not been changed")


def assess_repair(
    machine: Machine, lesson: Lesson, files: Files, seed: int | None = None, graded: bool = False
) -> Assessment:
    """With no `seed` the inputs are fresh, so that no answer can be learned by heart.

    A grader has already seen the reference fix pass, and cannot do without the sanitizer."""
    original = lesson.files(BROKEN)
    # No binary gets into a build, so `app` can only come from the sources.
    files = {k: v for k, v in files.items() if k in original or is_source(k) or b"\0" not in v}
    # In a handout, what the grader would never get must not make the check pass.
    left_out = [k for k in files if not (lesson.has_answer or can_be_handed_in(k, original))]
    files = {name: text for name, text in files.items() if name not in left_out}
    if refusal := next(refusals(files, original, lesson.manifest.locked), None):
        return Assessment("bad-files", refusal)
    options = Options(seed=secrets.randbelow(10**9) if seed is None else seed)
    try:
        assessment = _assess(machine, lesson, with_plain_endings(files), options, graded)
    except DiskFullError:
        raise
    except MachineError as error:
        return UNCHANGED if is_unchanged(lesson, files) else Assessment("unchecked", str(error))
    if missed := [name for name in left_out if is_reported_missing(name, assessment.diagnostic)]:
        reason = f"{missed[0]} cannot be handed in, so it is not built; give it a usual source "
        return Assessment("bad-files", f"{reason}file's name, such as extra.hpp, beside the others")
    return assessment


def is_unchanged(lesson: Lesson, files: Files) -> bool:
    original = lesson.files(BROKEN)
    program = {name: text for name, text in files.items() if name in original or is_source(name)}
    return comparable(program) == comparable(original)


def bugs_here(lesson: Lesson, facts: Facts) -> list[Expectation]:
    """Those of the lesson's faults that this toolkit and GPU have."""
    if not holds(lesson.manifest.requires, facts):
        return []
    chosen = (choose(each, facts) for each in lesson.expectations.values())
    return [each for each in chosen if each and not each.absent]


def _assess(
    machine: Machine, lesson: Lesson, files: Files, options: Options, graded: bool
) -> Assessment:
    facts, unchanged = facts_of(machine), is_unchanged(lesson, files)
    if not holds(lesson.manifest.requires, facts):
        reason = f"the lesson requires {describe(lesson.manifest.requires)}"
        return _unchanged(reason) if unchanged else Assessment("unchecked", reason)
    bugs = bugs_here(lesson, facts)
    trial = plan_trial(lesson, BROKEN if unchanged else FIXED, facts, options, files)
    outcome = attempt(machine, trial) if unchanged else _try(machine, lesson, bugs, trial, graded)
    if outcome.failure:
        assessment = _judge_failure(lesson, files, bugs, outcome)
    elif unchanged:
        lack = outcome.missing.reason if outcome.missing else "the bug did not show in this run"
        assessment = _unchanged(lack if bugs else _absent(machine))
    else:
        assessment = _judge_success(machine, lesson, trial, outcome, graded)
    return replace(assessment, outcome=outcome)


def _try(
    machine: Machine, lesson: Lesson, bugs: list[Expectation], trial: Trial, graded: bool
) -> Outcome:
    """The fix's own trial, and what it takes to see through a bug that was only silenced."""
    manifest = lesson.manifest
    if "gpu" not in trial.needs:
        return attempt(machine, trial)
    tools = trial.sanitizers
    if "memcheck" not in manifest.skip_sanitizers and not {"memcheck", "leakcheck"} & {*tools}:
        tools = (*tools, "memcheck")
    # memcheck reports a CUDA call that fails, whether or not the program still looks at its status.
    silenceable = not manifest.repair_may_retry and any(each.stage == "run" for each in bugs)
    watched = replace(trial, sanitizers=tools, traced=True, failed_calls_count=silenceable)
    outcome = attempt(machine, watched)
    failure = outcome.failure
    if failure and has_failed_call(failure) and not own_failed_call(bugs, failure):
        # Some other call failed, and the answer is right: the program coped with it.
        return attempt(machine, replace(watched, failed_calls_count=False))
    # Where no sanitizer runs, as on many a WSL, a learner does without if the bug allows.
    dispensable = not (graded or trial.sanitizers or silenceable)
    if dispensable and outcome.missing and outcome.missing.what == "sanitizer":
        return replace(outcome, missing=None)
    return outcome


def _judge_failure(
    lesson: Lesson, files: Files, bugs: list[Expectation], outcome: Outcome
) -> Assessment:
    assert outcome.failure is not None
    slips = causes(files, lesson.files(BROKEN), outcome.failure.text)
    if outcome.failure.stage in BUILD_STAGES and (cause := next(slips, None)):
        return Assessment("bad-files", cause)
    return judge_failure(bugs, outcome)


def _judge_success(
    machine: Machine, lesson: Lesson, trial: Trial, outcome: Outcome, graded: bool
) -> Assessment:
    if "link" in outcome.passed and "gpu" in trial.needs and not _is_cuda_program(machine, trial):
        return Assessment("no-kernel", "the build file makes an `app` that is not a CUDA program")
    reference = lesson.files(FIXED) if lesson.has_answer else None
    if "output" in outcome.passed and "gpu" in trial.needs and not outcome.launched:
        return _no_launch(machine, trial, outcome, None if graded else reference)
    bugs = bugs_here(lesson, facts_of(machine))
    assessment = judge_success(bugs, outcome)
    # Here the broken program passes too, so a pass says something only of the known cure.
    if not bugs and assessment.state == "solved":
        is_known_cure = reference is not None and code_of(trial.files) == code_of(reference)
        reason = f"it is right, but {_absent(machine)}, so no repair can be told"
        return assessment if is_known_cure else Assessment("unchecked", reason)
    return assessment


def _absent(machine: Machine) -> str:
    return f"the bug does not show with CUDA {machine.profile.toolkit} on this machine"


def _unchanged(remark: str) -> Assessment:
    return replace(UNCHANGED, reason=f"{UNCHANGED.reason}; {remark}")


def _is_cuda_program(machine: Machine, trial: Trial) -> bool:
    """It takes no GPU to see that a script, or a program that names no CUDA library, is not one."""
    build = machine.builder.program(trial.files, target_of(machine, trial))
    products = {name: (build.folder / name).read_bytes() for name in build.record.products}
    return products["app"].startswith(b"\x7fELF") and any(
        b"libcu" in content for content in products.values()
    )


def _no_launch(
    machine: Machine, trial: Trial, outcome: Outcome, reference: Files | None
) -> Assessment:
    """The tracer's silence counts only where it does see the `reference` fix launch a kernel."""
    control = replace(trial, files=reference or {}, sanitizers=(), traced=True)
    if outcome.launched is False and (reference is None or attempt(machine, control).launched):
        return Assessment("no-kernel", "the answer is right, but no kernel was launched to get it")
    return Assessment("unchecked", "the answer is right, but launches cannot be observed here")
