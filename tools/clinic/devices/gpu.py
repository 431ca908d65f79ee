"""This machine's GPU, with one toolchain. With no GPU a job ends after its program has loaded."""

import dataclasses
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from clinic.builds.builder import Builder, Isolation
from clinic.builds.cache import Build, BuildCache
from clinic.builds.log import read_outcome
from clinic.builds.objects import ObjectStore
from clinic.devices.device import Device, Job
from clinic.devices.runner import RUN_SECONDS, Runner
from clinic.devices.sanitizer import first_message, passes, read_findings
from clinic.devices.timing import time_build
from clinic.errors import ClinicError, DiskFullError, MachineError, stop_if_disk_is_full
from clinic.files import Files
from clinic.paths import cache_folder
from clinic.process.scratch import scratch_folder
from clinic.results import Failure, Missing, Outcome, Timing
from clinic.toolchain.environment import driver_folders, users_library_folders
from clinic.toolchain.gpu import GpuState, arch_number, choose_arch, parse_probe
from clinic.toolchain.profile import Profile
from clinic.toolchain.tools import Toolchain


@dataclasses.dataclass(frozen=True)
class Settings:
    arch: str | None = None
    use_cache: bool = True
    run_seconds: float = RUN_SECONDS
    launcher: tuple[str, ...] = ()
    # For strangers' programs. Its sandbox is for the probe too: a GPU counts if it works in there.
    isolation: Isolation | None = None
    # For the emulator's first build. Each compiler takes some 300 MB.
    jobs: int | None = None


class Builds(Protocol):
    """Where programs come from: a toolchain, or a bundle."""

    def program(self, files: Files, arch: str, place: str) -> AbstractContextManager[Build]: ...
    def checker(self, source: bytes) -> Path: ...
    def prepare_for_many_checkers(self) -> None: ...
    def probe(self, arch: str) -> Build: ...
    def tracer(self, arch: str) -> Path | None: ...


class GpuDevice(Device):
    name = "gpu"

    def __init__(
        self,
        profile: Profile,
        builder: Builds,
        runner: Runner,
        sanitizer: Path | None,
        arch: str | None,
    ) -> None:
        self.profile, self.builder, self.runner = profile, builder, runner
        self._sanitizer_path = sanitizer
        self._sanitizer: Path | Missing | None = None
        self._sanitizer_lock = threading.Lock()
        self.arch = choose_arch(arch, None, profile.targets)
        described = parse_probe(self._probe("./app", "describe"))
        self.arch = choose_arch(arch, described.gpu, profile.targets)
        self.state = self._try_kernel(described) if described.gpu else described

    def prepare_for_many_checkers(self) -> None:
        with suppress(ClinicError, OSError):
            self.builder.prepare_for_many_checkers()

    def build(self, job: Job) -> tuple[Outcome, Build | None]:
        with self._built(job) as built:
            return built

    def run(self, job: Job) -> Outcome:
        try:
            with self._built(job) as (outcome, build):
                return self._load_and_run(job, build, outcome) if build else outcome
        except (ClinicError, OSError) as error:
            return self.machine_failure(error)

    def time(self, job: Job, reference: Files) -> Timing | Failure | Missing:
        model = dataclasses.replace(job, files=reference)
        try:
            with self._built(job) as (_, build), self._built(model) as (_, other):
                if missing := self._missing_to_run(job):
                    return missing
                if build is None or other is None:
                    return Missing("tool", "the reference solution does not build here")
                return time_build(self.runner, build, other, self.builder.checker(job.checker))
        except (ClinicError, OSError) as error:
            return Missing("gpu", self.machine_failure(error).error or "")

    def load(self, job: Job) -> Outcome:
        """Builds and loads it. Only one that reaches no device at all is run too."""
        with self._built(job) as (outcome, build):
            outcome = self._load(job, build, outcome) if build else outcome
            if build and outcome.has_own_driver:
                return self.runner.check(
                    build, job, outcome, self.builder.checker(job.checker), None
                )
            return outcome

    def machine_failure(self, error: ClinicError | OSError) -> Outcome:
        # A stranger's program can print "No space left on device", and must not end the run.
        if not self.runner.is_for_strangers:
            if isinstance(error, DiskFullError):
                raise error
            stop_if_disk_is_full(str(error), getattr(error, "filename", None))
        return Outcome(error=str(error))

    def try_checker(self, source: bytes) -> str | None:
        try:
            return self.runner.try_checker(self.builder.checker(source))
        except DiskFullError:
            raise
        except ClinicError as error:
            return str(error)

    def trouble(self) -> str | None:
        try:
            return self._try_kernel(self.state).problem or None if self.state.gpu else None
        except MachineError as error:
            return str(error)

    def sanitizer(self) -> Path | Missing:
        """A compute-sanitizer that has found a planted error on this GPU, or why there is none."""
        with self._sanitizer_lock:
            self._sanitizer = self._sanitizer or self._try_sanitizer()
            return self._sanitizer

    @contextmanager
    def _built(self, job: Job) -> Iterator[tuple[Outcome, Build | None]]:
        if missing := self.missing_to_build(job):
            yield Outcome(missing=missing), None
            return
        with self.builder.program(job.files, self.target(job), job.place) as build:
            outcome = read_outcome(build.record)
            yield outcome, None if outcome.failure else build

    def _load(self, job: Job, build: Build, outcome: Outcome) -> Outcome:
        if job.traced_calls is not None:
            outcome = replace(outcome, uses_cuda=_uses_cuda(build))
        return self.runner.load(build, job, outcome)

    def _load_and_run(self, job: Job, build: Build, outcome: Outcome) -> Outcome:
        outcome = self._load(job, build, outcome)
        if outcome.failure or outcome.missing:
            return outcome
        if missing := self._missing_to_run(job):
            return replace(outcome, missing=missing)
        outcome = replace(outcome, device=self.name if "gpu" in job.needs else None)
        checker = self.builder.checker(job.checker)
        if job.plain_run:
            tracer = None if job.traced_calls is None else self.builder.tracer(self.arch)
            outcome = self.runner.check(build, job, outcome, checker, tracer)
        for tools in passes(job.sanitizers):
            if outcome.failure:
                return outcome
            if isinstance(sanitizer := self.sanitizer(), Missing):
                return replace(outcome, missing=sanitizer)
            # One that cannot check this program leaves `missing` set, and the others go on.
            outcome = self.runner.sanitize(build, job, outcome, checker, sanitizer, tools)
        is_clean = job.sanitizers and not (outcome.failure or outcome.missing)
        return replace(outcome, passed=(*outcome.passed, "sanitizer")) if is_clean else outcome

    def _missing_to_run(self, job: Job) -> Missing | None:
        gpu = self.state.gpu
        if "gpu" not in job.needs:
            return None
        if gpu is None:
            return Missing("gpu", f"no GPU: {self.state.problem}")
        if job.min_arch and gpu.number < arch_number(job.min_arch):
            return Missing("gpu", f"it needs a GPU of {job.min_arch} or later, not {gpu.name}")
        return None

    def _try_kernel(self, described: GpuState) -> GpuState:
        output = self._probe("./app", "run")
        if "kernel=ok" in output:
            return described
        assert described.gpu is not None
        problem = f"{described.gpu.name} cannot run {self.arch}: {parse_probe(output).problem}"
        return replace(described, gpu=None, problem=problem)

    def _try_sanitizer(self) -> Path | Missing:
        if self._sanitizer_path is None:
            return Missing("sanitizer", "compute-sanitizer is not installed")
        output = self._probe(str(self._sanitizer_path), "./app", "overrun")
        if any(each.kind == "out-of-bounds" for each in read_findings(output)):
            return self._sanitizer_path
        said = first_message(output)
        return Missing("sanitizer", f"compute-sanitizer cannot check this GPU: {said}")

    def _probe(self, *command: str) -> str:
        return self.runner.probe(self.builder.probe(self.arch), command)


def _uses_cuda(build: Build) -> bool:
    """It takes no GPU to see that a script, or a program that names no CUDA library, does not."""
    return (build.folder / "app").read_bytes().startswith(b"\x7fELF") and build.contains(b"libcu")


@contextmanager
def open_gpu(toolchain: Toolchain, settings: Settings) -> Iterator[GpuDevice]:
    with scratch_folder() as scratch:
        cache, isolation = cache_folder() if settings.use_cache else scratch, settings.isolation
        stores = (BuildCache(cache / "builds"), ObjectStore(cache / "objects"))
        builder = Builder(toolchain, *stores, isolation)
        # The driver's folder cannot be told from here if the GPU is on another machine.
        others = users_library_folders() if settings.launcher else driver_folders()
        libraries = (toolchain.toolkit.lib, *others)
        runner = Runner(libraries, settings.run_seconds, settings.launcher, isolation)
        sanitizer = toolchain.toolkit.sanitizer()
        yield GpuDevice(toolchain.profile(), builder, runner, sanitizer, settings.arch)
