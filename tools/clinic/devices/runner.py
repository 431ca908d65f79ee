"""Loading a built program, and running it under its checker and compute-sanitizer.

Each step takes the outcome so far, and returns it with what the step has found.
"""

import dataclasses
import re
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec.structs import replace

from clinic.builds.builder import Isolation
from clinic.builds.cache import Build
from clinic.devices import sanitizer, tracing
from clinic.devices.device import Job
from clinic.errors import MachineError, stop_if_disk_is_full
from clinic.files import Files
from clinic.process.launcher import run_through
from clinic.process.sandbox import Sandbox
from clinic.process.scratch import scratch_folder
from clinic.process.step import Finished, run_step
from clinic.results import Case, Failure, Missing, Outcome, Sanitizer, Stage
from clinic.toolchain.environment import gpu_choice, run_environment

RUN_SECONDS = 60.0
_LOAD_SECONDS = 10.0
_SANITIZER_SLOWDOWN = 5
_MAX_LOGS = 64
_MAX_LOG_CHARACTERS = 1 << 20
_FOLDER = "program"
_CHECKER_STAGES: dict[int, Stage] = {10: "run", 11: "output"}
_TOOLKIT_LIBRARY = re.compile(
    r"lib(cublas|cufft|curand|cusolver|cusparse|nvrtc|nvJitLink|nvToolsExt)"
)
# Errors of a GPU that is full, taken or out of order.
_UNAVAILABLE = re.compile(
    r"cudaError(MemoryAllocation|DevicesUnavailable|NoDevice|InitializationError|Unknown"
    r"|ECCUncorrectable|LaunchTimeout|SystemNotReady|OperatingSystem)\b|_ALLOC_FAILED"
    r"|out of memory|busy or unavailable|no CUDA-capable device|killed by signal (1|2|9|15)\b"
)
_STREAMS = re.compile(rb"(?i)stream|graph|async")

# More programs than this at once only queue in the driver.
_GPU_SLOTS = 8
_gpu_slots = threading.BoundedSemaphore(_GPU_SLOTS)
_taking_slots = threading.Lock()


@dataclasses.dataclass(frozen=True)
class Runner:
    # The first holds the toolkit's own runtime: the system may have another version's.
    libraries: tuple[Path, ...]
    seconds: float = RUN_SECONDS
    launcher: tuple[str, ...] = ()
    isolation: Isolation | None = None

    @property
    def is_for_strangers(self) -> bool:
        return self.isolation is not None

    @property
    def _sandbox(self) -> Sandbox | None:
        return self.isolation.sandbox if self.isolation else None

    def load(self, build: Build, job: Job, so_far: Outcome) -> Outcome:
        """Has the dynamic loader resolve `app` without running it, which needs no GPU."""
        command = 'cd / && "$OLDPWD"/app' if job.load_elsewhere else "./app"
        traced = self._start(build, f"export LD_TRACE_LOADED_OBJECTS=1 && {command}")
        # Whether the driver is there is the probe's question.
        absent = set(re.findall(r"\t(\S+) => not found", traced.output)) - {"libcuda.so.1"}
        if absent and all(map(_TOOLKIT_LIBRARY.match, absent)):
            return replace(so_far, missing=Missing("library", f"this machine lacks {min(absent)}"))
        if absent or not traced.succeeded:
            if job.load_elsewhere and not traced.stopped:
                at_home = self.load(build, dataclasses.replace(job, load_elsewhere=False), so_far)
                if at_home.failure:
                    return at_home
            started = traced if traced.stopped else self._start(build, command)
            text = re.sub(r"^/\S+/app:", "./app:", started.output.strip())
            headline = text.partition("\n")[0][:300] or "no message"
            failure = Failure("load", command, text, (text,), headline, stopped=started.stopped)
            failure = replace(failure, loads_at_home=job.load_elsewhere and not traced.stopped)
            return replace(so_far, failure=failure, log=f"{so_far.log}{command}\n{text}\n")
        runtimes = re.findall(r"(?m)^\tlibcudart\S* => (.*) \(0x", traced.output)
        foreign = tuple(each for each in runtimes if Path(each).parent != self.libraries[0])
        so_far = replace(so_far, has_own_driver=_has_own_driver(build, traced.output))
        return replace(so_far, passed=(*so_far.passed, "load"), foreign=so_far.foreign + foreign)

    def probe(self, build: Build, command: Sequence[str]) -> str:
        # A short limit on lessons must not make a slow driver look like no GPU.
        with self.copy_of(build) as scratch:
            return self.run(scratch, command, RUN_SECONDS * _SANITIZER_SLOWDOWN).output

    def try_checker(self, checker: Path) -> str | None:
        with scratch_folder() as scratch:
            environment = run_environment(scratch, ())
            finished = run_step((str(checker), "true"), scratch, environment, RUN_SECONDS)
        failure = checker_failure(finished, "")
        if failure and failure.stopped:
            return "the checker does not finish"
        return None if failure else "the checker passes a program that does nothing"

    def check(
        self, build: Build, job: Job, so_far: Outcome, checker: Path, tracer: Path | None
    ) -> Outcome:
        calls = job.traced_calls or ()
        with self.copy_of(build) as scratch:
            if tracer:
                shutil.copy(tracer, scratch / tracing.LIBRARY)
            command = (*(tracing.command(calls) if tracer else ()), "./app")
            parent, settings = checker_command(checker, job), start_up_settings(job.files)
            is_alone = judges_time(job.checker)
            finished = self.run(
                scratch, command, self.seconds, parent, is_alone=is_alone, settings=settings
            )
            logs = read_logs(scratch, tracing.LOG)
        shown = f"./checker --seed {job.seed} ./app"
        finished, cases = without_cases(finished)
        failure = checker_failure(finished, shown)
        return replace(
            so_far,
            cases=cases,
            passed=so_far.passed if failure else (*so_far.passed, "run", "output"),
            failure=failure,
            trace=tracing.read_trace("".join(logs), calls, so_far.log) if logs else None,
            log=f"{so_far.log}{shown}\n{finished.output}",
        )

    def sanitize(
        self,
        build: Build,
        job: Job,
        so_far: Outcome,
        checker: Path,
        program: Path,
        tools: tuple[Sanitizer, ...],
        failed_calls: bool = True,
    ) -> Outcome:
        checks, quiet = sanitizer.options(tools, failed_calls)
        with self.copy_of(build) as scratch:
            command = (str(program), *checks, *quiet, "./app")
            seconds = self.seconds * _SANITIZER_SLOWDOWN
            parent = (str(checker), "--seed", str(job.seed))
            finished = self.run(
                scratch, command, seconds, parent, is_alone=judges_time(job.checker)
            )
            logs = read_logs(scratch, "sanitizer-*.log")
        shown = f"./checker --seed {job.seed} compute-sanitizer {' '.join(checks)} ./app"
        outcome = replace(so_far, log=f"{so_far.log}{shown}\n{finished.output}{''.join(logs)}")
        if said := next(filter(None, map(sanitizer.cannot_check, logs)), None):
            reason = f"compute-sanitizer's {tools[0]} cannot check this program: {said}"
            return replace(outcome, missing=Missing("sanitizer", reason))
        is_managed = build.contains(b"__nv_managed_data__")
        found = [each for log in logs for each in sanitizer.read_findings(log, is_managed)]
        findings = tuple(filter(job.is_error, found))
        if failed_calls and not findings and sanitizer.may_hide_more(found):
            return self.sanitize(build, job, so_far, checker, program, tools, failed_calls=False)
        failure = checker_failure(finished, shown)
        if findings and not finished.stopped:
            text, errors = sanitizer.transcript(findings), tuple(each.detail for each in findings)
            failure = Failure("sanitizer", shown, text, errors, findings[0].message)
            failure = replace(failure, findings=findings, is_suspect=_is_suspect(text))
        elif failure is None and not (logs and all(map(sanitizer.has_finished, logs))):
            text, headline = "".join(logs).strip(), "compute-sanitizer did not attach"
            failure = Failure("sanitizer", shown, text, (text,), headline, is_suspect=True)
        if failure is None:
            return replace(outcome, clean_under=(*so_far.clean_under, *tools))
        only_leaks = findings and all(each.kind == "leak" for each in findings)
        return replace(
            outcome, failure=replace(failure, tool="leakcheck" if only_leaks else tools[0])
        )

    def _start(self, build: Build, line: str) -> Finished:
        """With no GPU. A script, or a static program, runs even when it is only to be traced."""
        environment, command = run_environment(Path("/tmp"), self.libraries), ("sh", "-c", line)
        if self._sandbox is None:
            return run_step(command, build.folder, environment, max(self.seconds, _LOAD_SECONDS))
        with self.copy_of(build) as scratch:
            return self._sandbox.run(command, scratch, _FOLDER, environment, self.seconds)

    def run(
        self,
        scratch: Path,
        command: Sequence[str],
        seconds: float,
        checker: Sequence[str] = (),
        keep: Sequence[str] = (tracing.LOG, "sanitizer-*.log"),
        is_alone: bool = False,
        settings: dict[str, str] | None = None,
    ) -> Finished:
        environment = run_environment(scratch, self.libraries) | (settings or {})
        folder = scratch / _FOLDER
        parent = tuple(checker)
        if self.launcher:
            # The other machine may not see where the checker was built.
            parent = (shutil.copy(parent[0], f"{scratch}/checker"), *parent[1:]) if parent else ()
            return run_through(self.launcher, (*parent, *command), folder, environment, seconds)
        environment |= gpu_choice()
        with _on_the_gpu(is_alone):
            if sandbox := self._sandbox:
                return sandbox.run(
                    command, scratch, _FOLDER, environment, seconds, keep, True, parent
                )
            return run_step((*parent, *command), folder, environment, seconds)

    @contextmanager
    def copy_of(self, build: Build) -> Iterator[Path]:
        with scratch_folder(shared=bool(self.launcher)) as scratch:
            shutil.copytree(build.folder, scratch / _FOLDER)
            yield scratch


@contextmanager
def _on_the_gpu(is_alone: bool) -> Iterator[None]:
    with ExitStack() as slots:
        with _taking_slots:
            for _ in range(_GPU_SLOTS if is_alone else 1):
                slots.enter_context(_gpu_slots)
        yield


def start_up_settings(files: Files) -> dict[str, str]:
    """With one work queue CUDA starts in half the time. Only streams would notice the lack."""
    has_streams = any(map(_STREAMS.search, files.values()))
    return {} if has_streams else {"CUDA_DEVICE_MAX_CONNECTIONS": "1"}


def judges_time(checker: bytes) -> bool:
    """Programs take turns on a GPU, so another one would add milliseconds to this one's times."""
    return b'"milliseconds"' in checker


def checker_command(checker: Path, job: Job) -> tuple[str, ...]:
    return (str(checker), "--seed", str(job.seed), *["--cases"] * job.lists_cases)


def without_cases(finished: Finished) -> tuple[Finished, tuple[Case, ...]]:
    """Takes out the line before the verdict, if the checker has listed its cases there."""
    listed = re.search(r"(?m)^cases:((?:\t[+-][^\t\n]*)*)\n(?=check: .*\n?\Z)", finished.output)
    if listed is None or finished.stopped:
        return finished, ()
    output = finished.output[: listed.start()] + finished.output[listed.end() :]
    cases = (Case(each[1:], each[0] == "+") for each in listed[1].split("\t")[1:])
    return dataclasses.replace(finished, output=output), tuple(cases)


def read_logs(scratch: Path, pattern: str) -> list[str]:
    logs = []
    for path in sorted((*scratch.glob(pattern), *scratch.glob(f"outbox-*/{pattern}")))[:_MAX_LOGS]:
        with path.open(errors="replace") as log:
            logs.append(log.read(_MAX_LOG_CHARACTERS))
    return logs


def _has_own_driver(build: Build, loaded: str) -> bool:
    found = re.search(r"(?m)^\tlibcuda\.so\.1 => (.*) \(0x", loaded)
    if found is None:
        return False
    is_beside = "libcuda.so.1" in build.record.products
    folder = Path(found[1]).parent
    return folder.name == "stubs" or (is_beside and folder.name in (build.folder.name, _FOLDER))


def _is_suspect(text: str) -> bool:
    return _UNAVAILABLE.search(text) is not None


def checker_failure(finished: Finished, command: str) -> Failure | None:
    text = finished.output.strip()
    if finished.stopped:
        return Failure("run", command, text, (text,), stopped=finished.stopped)
    *printed, last = text.split("\n")
    verdict = re.fullmatch(r"check: ([\w-]+)(?:: (.*))?", last)
    if verdict is None or finished.status not in (0, *_CHECKER_STAGES):
        stop_if_disk_is_full(text)
        raise MachineError(
            f"the checker itself failed, with status {finished.status}: {text[-300:]}"
        )
    if finished.status == 0:
        return None
    failure = Failure(_CHECKER_STAGES[finished.status], command, text, (text,), verdict[2] or "")
    last_line = "".join(printed[-1:])[:300]
    return replace(failure, kind=verdict[1], last_line=last_line, is_suspect=_is_suspect(text))
