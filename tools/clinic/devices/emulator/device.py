"""The emulator as a device. Up to loading, a program's fate is the untouched toolkit's."""

import threading
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from clinic.builds.builder import Builder
from clinic.builds.cache import Build
from clinic.builds.log import read_outcome
from clinic.devices.device import Device, Job
from clinic.devices.emulator.first_build import ShowProgress, emulator_library
from clinic.devices.emulator.outcome import outcome_of
from clinic.devices.emulator.runner import EmulatorRunner
from clinic.devices.emulator.toolkit import EmulatedToolchain, require_own_folder
from clinic.devices.gpu import GpuDevice
from clinic.errors import ClinicError, DiskFullError, MachineError
from clinic.files import digest
from clinic.results import BUILD_STAGES, Missing, Outcome
from clinic.toolchain.gpu import GpuState, arch_number


class EmulatorDevice(Device):
    name = "emulator"

    def __init__(
        self, untouched: GpuDevice, builder: Builder, jobs: int, show_progress: ShowProgress
    ) -> None:
        self.profile, self.arch = untouched.profile, untouched.arch
        self.state = GpuState(None, None, untouched.state.problem or "the emulator was chosen")
        self._untouched, self._builder, self._show_progress = untouched, builder, show_progress
        self._jobs = jobs
        self._library: Path | MachineError | None = None
        self._first_build = threading.Lock()
        self._controls: dict[str, Outcome] = {}
        self._control_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    @property
    def facts(self) -> Mapping[str, str | bool | None]:
        number = arch_number(self.arch)
        return {
            **super().facts,
            "driver": ".".join(self.profile.toolkit.split(".")[:2]),
            "toolkit_newer_than_driver": False,
            "capability": f"{number // 10}.{number % 10}",
            "pageable_memory": False,
            "follows_target": True,
        }

    def library(self) -> Path:
        """The emulator itself, which is built if this is its first use."""
        toolchain = self._builder.toolchain
        with self._first_build:
            try:
                if self._library is None:
                    require_own_folder(toolchain.toolkit)
                    self._library = emulator_library(toolchain, self._jobs, self._show_progress)
            except DiskFullError:
                raise
            except MachineError as error:
                self._library = error
        if isinstance(self._library, MachineError):
            raise self._library
        return self._library

    def prepare(self) -> None:
        with suppress(MachineError):
            self.library()

    def prepare_for_many_checkers(self) -> None:
        self._untouched.prepare_for_many_checkers()

    def build(self, job: Job) -> tuple[Outcome, Build | None]:
        return self._untouched.build(job)

    def try_checker(self, source: bytes) -> str | None:
        return self._untouched.try_checker(source)

    def trouble(self) -> str | None:
        return None

    def run(self, job: Job) -> Outcome:
        if "gpu" not in job.needs:
            return self._untouched.run(job)
        try:
            with ExitStack() as stack:
                return self._run(job, stack)
        except (ClinicError, OSError) as error:
            return self._untouched.machine_failure(error)

    def control(self, job: Job, purpose: str) -> Outcome:
        """Once for all repairs, since the emulator does the same each time."""
        key = digest(job.files, job.checker, job.place, purpose)
        with self._control_locks[key]:
            if key not in self._controls or self._controls[key].error:
                self._controls[key] = self.run(job)
            return self._controls[key]

    def _run(self, job: Job, stack: ExitStack) -> Outcome:
        if missing := self.missing_to_build(job):
            return Outcome(missing=missing)
        # A learner is waiting, so the two builds go side by side.
        is_awaited = job.is_repair and not self._untouched.runner.is_for_strangers
        with ThreadPoolExecutor(1) as pool:
            early = pool.submit(self._build, job, stack) if is_awaited else None
            loaded = Outcome(passed=(*BUILD_STAGES, "load"))
            loaded = loaded if job.is_known_to_load else self._untouched.load(job)
        if loaded.failure or loaded.missing or loaded.has_own_driver:
            return loaded
        built = early.result() if early else self._build(job, stack)
        if isinstance(built, Missing):
            return replace(loaded, missing=built)
        builder = self._untouched.builder
        tracer = builder.tracer(self.arch) if job.traced_calls else None
        parts = (self.library(), built, job, builder.checker(job.checker), tracer)
        runner = EmulatorRunner(self._untouched.runner, *parts)
        return outcome_of(runner, loaded, arch_number(self.target(job)))

    def _build(self, job: Job, stack: ExitStack) -> Build | Missing:
        try:
            library = self.library()
        except DiskFullError:
            raise
        except MachineError as error:
            return Missing("gpu", error.problem.partition("\n")[0].rstrip(":."))
        builder = self._builder.using(EmulatedToolchain.of(self._builder.toolchain, library))
        build = stack.enter_context(builder.program(job.files, self.target(job), job.place))
        if failure := read_outcome(build.record).failure:
            return Missing("gpu", f"it does not build for the emulator: {failure.headline}")
        return build
