"""From one variant of one lesson to its result. pytest, CTest and `verify` all come here."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from clinic.builds.eviction import count_new
from clinic.devices.device import Trial, attempt
from clinic.devices.gpu import Machine
from clinic.errors import ClinicError, DiskFullError, stop_if_disk_is_full
from clinic.files import Files, digest, write_atomically
from clinic.gallery.lesson import FIXED, Lesson
from clinic.gallery.manifest import Expectation
from clinic.judge.conditions import Facts, choose, describe, holds, newest_outgrown
from clinic.judge.verdict import FAILING, Ruling, describe_expectation, judge_bug, judge_fix
from clinic.paths import cache_folder
from clinic.report.excerpt import MAX_COLUMNS, excerpt
from clinic.report.model import NEWER_THAN_KNOWN, Result
from clinic.results import Outcome
from clinic.stages import RUN_STAGES, Sanitizer
from clinic.toolchain.query import release

_MAX_DIAGNOSTIC_LINES = 40
# A tool has something to say about a program whose source has this in it.
_APPLIES: dict[Sanitizer, re.Pattern[bytes]] = {
    "memcheck": re.compile(b""),
    "initcheck": re.compile(b""),
    "racecheck": re.compile(rb"__shared__|cub::Block"),
    "synccheck": re.compile(rb"__sync|_sync\(|\.sync\(|cub::Block"),
}


@dataclass(frozen=True)
class Options:
    seed: int = 1
    # How many times a run-time bug must show.
    repeat: int = 1
    # Whether every fix also goes through the sanitizers that apply to it.
    sanitize: bool = False
    # For each lesson with a record, the newest toolkit in it.
    newest_recorded: Mapping[str, str] = field(default_factory=dict)


def prove(machine: Machine, lesson: Lesson, variant: str, options: Options) -> Result:
    inputs_hash, start = lesson.inputs_hash, time.monotonic()
    facts = facts_of(machine)
    expectation = None if variant == FIXED else choose(lesson.expectations[variant], facts)
    if reason := why_not_applicable(lesson, variant, facts):
        return Result(lesson.id, variant, "not-applicable", reason=reason, inputs_hash=inputs_hash)
    try:
        ruling, outcome, runs = _rule(
            machine, plan_trial(lesson, variant, facts, options), expectation, options
        )
    except DiskFullError:
        raise
    except (ClinicError, OSError) as error:
        stop_if_disk_is_full(str(error), getattr(error, "filename", None))
        return Result(lesson.id, variant, "error", reason=str(error), inputs_hash=inputs_hash)
    failure = outcome.failure
    unknown = variant != FIXED and _is_newer_than_known(lesson, variant, facts, options)
    return Result(
        lesson.id,
        variant,
        ruling.verdict,
        stage=failure.stage if failure else None,
        reason=ruling.reason
        + (f" ({NEWER_THAN_KNOWN})" if unknown and not outcome.missing else ""),
        newer_than_known=unknown,
        diagnostic=excerpt(failure.text, ruling.evidence, _MAX_DIAGNOSTIC_LINES) if failure else "",
        evidence=ruling.evidence[:MAX_COLUMNS],
        expected=describe_expectation(expectation),
        command=failure.command if failure else "",
        log=_keep_log(f"{lesson.id}-{variant}", outcome.log) if ruling.verdict in FAILING else None,
        missing=outcome.missing.what if outcome.missing and ruling.verdict == "not-run" else None,
        reproduced=ruling.reproduced,
        built="link" in outcome.passed,
        runs=runs,
        clean_under=outcome.clean_under,
        warnings=outcome.warnings if variant == FIXED else (),
        inputs_hash=inputs_hash,
        seconds=round(time.monotonic() - start, 2),
    )


def _is_newer_than_known(lesson: Lesson, variant: str, facts: Facts, options: Options) -> bool:
    toolkit = str(facts["toolkit"])
    recorded = options.newest_recorded.get(lesson.id, toolkit)
    outgrown = newest_outgrown(lesson.expectations[variant], facts) is not None
    return outgrown or release(toolkit)[:2] > release(recorded)[:2]


def facts_of(machine: Machine) -> Facts:
    profile, gpu, driver = machine.profile, machine.state.gpu, machine.state.driver
    toolkit = profile.toolkit
    return {
        "toolkit": toolkit,
        "cmake": profile.cmake,
        "gcc": profile.compiler_version if profile.compiler_family == "gcc" else None,
        "clang": profile.compiler_version if profile.compiler_family == "clang" else None,
        "headers_on_default_path": profile.headers_on_default_path,
        "libraries_on_default_path": profile.libraries_on_default_path,
        "driver": driver if gpu else None,
        "toolkit_newer_than_driver": release(toolkit)[:2] > release(driver)
        if gpu and driver
        else None,
        "capability": gpu.capability if gpu else None,
        "pageable_memory": gpu.pageable_memory if gpu else None,
    }


def why_not_applicable(lesson: Lesson, variant: str, facts: Facts) -> str | None:
    if not holds(lesson.manifest.requires, facts):
        return f"the lesson requires {describe(lesson.manifest.requires)}"
    if variant != FIXED and choose(lesson.expectations[variant], facts) is None:
        return "it needs " + ", or ".join(
            describe(each.when) for each in lesson.expectations[variant]
        )
    return None


def plan_trial(
    lesson: Lesson, variant: str, facts: Facts, options: Options, files: Files | None = None
) -> Trial:
    """`files` take the place of the variant's own."""
    manifest, files = lesson.manifest, lesson.files(variant) if files is None else files
    trial = Trial(
        files, lesson.checker_source(), manifest.needs, manifest.min_arch, seed=options.seed
    )
    if variant == FIXED:
        return replace(trial, sanitizers=_sanitizers_for_fix(lesson, files, options))
    expectation = choose(lesson.expectations[variant], facts)
    if expectation and expectation.tool:
        return replace(trial, plain_run=False, sanitizers=(expectation.tool,))
    return trial


def _sanitizers_for_fix(lesson: Lesson, files: Files, options: Options) -> tuple[Sanitizer, ...]:
    """Always those that find the bug: without them a fix cannot be told from it."""
    tools = [each.tool for variant in lesson.expectations.values() for each in variant if each.tool]
    if options.sanitize and "gpu" in lesson.manifest.needs:
        tools += [
            tool
            for tool, sign in _APPLIES.items()
            if tool not in lesson.manifest.skip_sanitizers and any(map(sign.search, files.values()))
        ]
    return tuple(dict.fromkeys(tools))


def _rule(
    machine: Machine, trial: Trial, expectation: Expectation | None, options: Options
) -> tuple[Ruling, Outcome, int]:
    """The ruling, the outcome that it rests on, and how many runs were made."""
    runs = 0
    while True:
        outcome = attempt(machine, replace(trial, seed=trial.seed + runs))
        ruling = judge_bug(expectation, outcome) if expectation else judge_fix(outcome)
        reached = (*outcome.passed, outcome.failure.stage if outcome.failure else None)
        ran = any(stage in RUN_STAGES for stage in reached)
        runs += ran
        if not (ran and ruling.reproduced and runs < options.repeat):
            break
    if runs > 1:
        times = (
            f"{runs} times of {runs}" if ruling.reproduced else f"on run {runs} of {options.repeat}"
        )
        ruling = replace(ruling, reason=f"{ruling.reason} ({times})")
    return ruling, outcome, runs


def _keep_log(name: str, log: str) -> str | None:
    path = cache_folder() / "logs" / f"{name}-{digest(log)[:8]}.log"
    try:
        write_atomically(path, log.encode())
    except OSError:
        return None  # The verdict matters more than its log.
    count_new(path)
    return str(path)
