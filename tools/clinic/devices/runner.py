"""Loading a built program, and running it under its checker and compute-sanitizer."""

import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from clinic.builds.cache import Build
from clinic.errors import MachineError, stop_if_disk_is_full
from clinic.process.launcher import run_through
from clinic.process.sandbox import Sandbox
from clinic.process.scratch import scratch_folder
from clinic.process.step import Finished, run_step
from clinic.results import Failure, Missing, Seen
from clinic.stages import Sanitizer, Stage
from clinic.toolchain.environment import gpu_choice, run_environment

RUN_SECONDS = 60.0
_LOAD_SECONDS = 10.0
_SANITIZER_SLOWDOWN = 5
_MAX_LOGS = 64
_MAX_LOG_CHARACTERS = 1 << 18
_CHECKER_STAGES: dict[int, Stage] = {10: "run", 11: "output"}
_SUMMARY = re.compile(r"(?:ERROR|RACECHECK) SUMMARY: (\d+)")
_TOOLKIT_LIBRARY = re.compile(r"lib(cublas|cufft|curand|cusolver|cusparse|nvJitLink|nvToolsExt)")

# More programs than this at once only queue in the driver.
_gpu_slots = threading.BoundedSemaphore(8)


@dataclass(frozen=True)
class Loaded:
    failure: Failure | None = None
    missing: Missing | None = None
    # A shared runtime that is not the toolkit's own.
    foreign: tuple[str, ...] = ()


@dataclass(frozen=True)
class Runner:
    # The first holds the toolkit's own runtime: the system may have another version's.
    libraries: tuple[Path, ...]
    seconds: float = RUN_SECONDS
    launcher: tuple[str, ...] = ()
    sandbox: Sandbox | None = None

    def load(self, build: Build) -> Loaded:
        """Has the dynamic loader resolve `app` without running it, which needs no GPU."""
        traced = self._start(build, "LD_TRACE_LOADED_OBJECTS=1 ./app")
        # Whether the driver is there is the probe's question.
        absent = set(re.findall(r"\t(\S+) => not found", traced.output)) - {"libcuda.so.1"}
        if absent and all(map(_TOOLKIT_LIBRARY.match, absent)):
            return Loaded(missing=Missing("library", f"this machine lacks {min(absent)}"))
        if absent or not traced.succeeded:
            started = traced if traced.stopped else self._start(build, "./app")
            text = started.output.strip()
            return Loaded(Failure("load", "./app", text, (text,), stopped=started.stopped))
        runtimes = re.findall(r"(?m)^\tlibcudart\S* => (.*) \(0x", traced.output)
        return Loaded(
            foreign=tuple(each for each in runtimes if Path(each).parent != self.libraries[0])
        )

    def _start(self, build: Build, line: str) -> Finished:
        """With no GPU. A script, or a static program, runs even when it is only to be traced."""
        environment, command = run_environment(Path("/tmp"), self.libraries), ("sh", "-c", line)
        if self.sandbox is None:
            return run_step(command, build.folder, environment, max(self.seconds, _LOAD_SECONDS))
        with self._copy_of(build) as folder:
            return self.sandbox.run(command, folder, environment, self.seconds)

    def direct(self, build: Build, *command: str) -> Finished:
        with self._copy_of(build) as folder:
            return self._run(command, folder, self.seconds * _SANITIZER_SLOWDOWN)

    def check(
        self, build: Build, checker: Path, seed: int, tracer: Path | None = None
    ) -> tuple[Failure | None, str, Seen | None]:
        """The failure, if any; what to add to the log; and what `tracer` saw, if it was there."""
        watch = ("env", "LD_AUDIT=../tracer.so") if tracer else ()
        command = ("./checker", "--seed", str(seed), *watch, "./app")
        with self._copy_of(build, checker) as folder:
            if tracer:
                shutil.copy(tracer, folder.parent / "tracer.so")
            finished = self._run(command, folder, self.seconds)
            record = folder / "launched"
            lines = _read_log(record).split() if tracer and record.exists() else None
        seen = None if lines is None else Seen("driver" in lines, "launched" in lines)
        shown = f"./checker --seed {seed} ./app"
        return _checker_failure(finished, shown), f"{shown}\n{finished.output}", seen

    def sanitize(
        self,
        build: Build,
        checker: Path,
        seed: int,
        sanitizer: Path,
        tool: Sanitizer,
        failed_calls_count: bool,
    ) -> tuple[Failure | None, str]:
        options = ["--leak-check", "full"] if tool == "leakcheck" else ["--tool", tool]
        if not failed_calls_count and tool in ("memcheck", "leakcheck"):
            options += ["--report-api-errors", "no"]
        quiet = (
            "--print-limit",
            "3",
            "--show-backtrace",
            "device",
            "--log-file",
            "sanitizer-%p.log",
        )
        command = ("./checker", "--seed", str(seed), str(sanitizer), *options, *quiet, "./app")
        with self._copy_of(build, checker) as folder:
            finished = self._run(command, folder, self.seconds * _SANITIZER_SLOWDOWN)
            logs = list(map(_read_log, sorted(folder.glob("sanitizer-*.log"))[:_MAX_LOGS]))
        shown = f"./checker --seed {seed} compute-sanitizer {' '.join(options)} ./app"
        report = "".join(logs)
        findings = Failure("sanitizer", shown, report.strip(), (report,))
        failure = _checker_failure(finished, shown)
        if any(count != "0" for count in _SUMMARY.findall(report)) and not finished.stopped:
            failure = findings
        elif failure is None and not (logs and all(map(_SUMMARY.search, logs))):
            failure = findings  # It never attached, so nothing was checked.
        return failure, f"{shown}\n{finished.output}{report}"

    def _run(self, command: tuple[str, ...], folder: Path, seconds: float) -> Finished:
        environment = run_environment(folder.parent, self.libraries)
        if self.launcher:
            return run_through(self.launcher, command, folder, environment, seconds)
        environment |= gpu_choice()
        with _gpu_slots:
            if self.sandbox:
                keep = ("program/launched", "program/sanitizer-*.log")
                return self.sandbox.run(command, folder, environment, seconds, keep, gpu=True)
            return run_step(command, folder, environment, seconds)

    @contextmanager
    def _copy_of(self, build: Build, checker: Path | None = None) -> Iterator[Path]:
        with scratch_folder(shared=bool(self.launcher)) as scratch:
            folder = scratch / "program"
            shutil.copytree(build.folder, folder)
            if checker:
                shutil.copy(checker, folder / "checker")
            yield folder


def _read_log(path: Path) -> str:
    with path.open(errors="replace") as log:
        return log.read(_MAX_LOG_CHARACTERS)


def _checker_failure(finished: Finished, command: str) -> Failure | None:
    text = finished.output.strip()
    if finished.stopped:
        return Failure("run", command, text, (text,), stopped=finished.stopped)
    verdict = re.match(r"check: ([\w-]+)", text.rpartition("\n")[2])
    if verdict is None or finished.status not in (0, *_CHECKER_STAGES):
        stop_if_disk_is_full(text)
        raise MachineError(
            f"the checker itself failed, with status {finished.status}: {text[-300:]}"
        )
    if finished.status == 0:
        return None
    return Failure(_CHECKER_STAGES[finished.status], command, text, (text,), verdict[1])
