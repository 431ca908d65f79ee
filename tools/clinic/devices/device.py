"""One trial: take a program as far as it, and this machine, will go."""

from dataclasses import dataclass, replace

from clinic.builds.builder import uses_cmake
from clinic.builds.cache import Build, BuildRecord
from clinic.builds.directory import BuildStopped
from clinic.builds.log import read_failure, read_warnings
from clinic.devices.gpu import Machine
from clinic.files import Files
from clinic.results import Failure, Missing, Outcome
from clinic.stages import BUILD_STAGES, Sanitizer
from clinic.toolchain.gpu import arch_number
from clinic.toolchain.profile import LIBRARY_NAMES


@dataclass(frozen=True)
class Trial:
    files: Files
    checker: bytes
    needs: tuple[str, ...]
    min_arch: str | None = None
    # Off where what a plain run does is luck.
    plain_run: bool = True
    sanitizers: tuple[Sanitizer, ...] = ()
    seed: int = 1
    # Whether the plain run is watched for a kernel launch.
    traced: bool = False
    # Whether memcheck counts a CUDA call that fails.
    failed_calls_count: bool = True


def attempt(machine: Machine, trial: Trial) -> Outcome:
    outcome, build = attempt_build(machine, trial)
    if build is None:
        return outcome
    loaded = machine.runner.load(build)
    outcome = replace(outcome, missing=loaded.missing, foreign=outcome.foreign + loaded.foreign)
    if failure := loaded.failure:
        return replace(outcome, failure=failure, log=f"{outcome.log}./app\n{failure.text}\n")
    if loaded.missing:
        return outcome
    outcome = replace(outcome, passed=(*outcome.passed, "load"))
    if missing := _missing_to_run(machine, trial):
        return replace(outcome, missing=missing)
    return _attempt_runs(machine, trial, build, outcome)


def attempt_build(machine: Machine, trial: Trial) -> tuple[Outcome, Build | None]:
    if missing := missing_to_build(machine, trial):
        return Outcome(missing=missing), None
    try:
        build = machine.builder.program(trial.files, target_of(machine, trial))
    except BuildStopped as stop:
        return _failed_build(stop.record, str(stop)), None
    record = build.record
    if not record.succeeded:
        return _failed_build(record, None), None
    if "app" not in record.products:
        text = "the build file succeeded but made no file named app"
        failure = Failure("link", "make", text, (text,))
        return Outcome(BUILD_STAGES[:2], failure, log=record.log), None
    warnings = read_warnings(record.log, record.commands)
    return Outcome(BUILD_STAGES, warnings=warnings, foreign=record.foreign, log=record.log), build


def target_of(machine: Machine, trial: Trial) -> str:
    return max(machine.arch, trial.min_arch or machine.arch, key=arch_number)


def _failed_build(record: BuildRecord, stopped: str | None) -> Outcome:
    failure = replace(read_failure(record.log, record.commands), stopped=stopped)
    return Outcome(BUILD_STAGES[: BUILD_STAGES.index(failure.stage)], failure, log=record.log)


def _attempt_runs(machine: Machine, trial: Trial, build: Build, outcome: Outcome) -> Outcome:
    checker = machine.builder.checker(trial.checker)
    if trial.plain_run:
        tracer = machine.builder.tracer(machine.arch) if trial.traced else None
        failure, log, seen = machine.runner.check(build, checker, trial.seed, tracer)
        outcome = replace(outcome, failure=failure, seen=seen, log=outcome.log + log)
        if failure:
            return outcome
        outcome = replace(outcome, passed=(*outcome.passed, "run", "output"))
    for tool in trial.sanitizers:
        sanitizer = machine.sanitizer()
        if isinstance(sanitizer, Missing):
            return replace(outcome, missing=sanitizer)
        failure, log = machine.runner.sanitize(
            build, checker, trial.seed, sanitizer, tool, trial.failed_calls_count
        )
        outcome = replace(outcome, failure=failure, log=outcome.log + log)
        if failure:
            return outcome
        outcome = replace(outcome, clean_under=(*outcome.clean_under, tool))
    return replace(outcome, passed=(*outcome.passed, "sanitizer")) if trial.sanitizers else outcome


def missing_to_build(machine: Machine, trial: Trial) -> Missing | None:
    profile = machine.profile
    for need in trial.needs:
        if need in LIBRARY_NAMES and need not in profile.libraries:
            return Missing("library", f"CUDA {profile.toolkit} here lacks {LIBRARY_NAMES[need]}")
    if uses_cmake(trial.files) and profile.cmake is None:
        return Missing("tool", "CMake 3.22 or later, or Ninja, is not installed")
    if trial.min_arch and arch_number(trial.min_arch) not in profile.targets:
        return Missing("tool", f"CUDA {profile.toolkit} cannot build for {trial.min_arch}")
    return None


def _missing_to_run(machine: Machine, trial: Trial) -> Missing | None:
    gpu = machine.state.gpu
    if "gpu" not in trial.needs:
        return None
    if gpu is None:
        return Missing("gpu", f"no GPU: {machine.state.problem}")
    if trial.min_arch and gpu.number < arch_number(trial.min_arch):
        return Missing("gpu", f"it needs a GPU of {trial.min_arch} or later, not {gpu.name}")
    return None
