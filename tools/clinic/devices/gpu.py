"""One toolchain on this machine, with what the probe found, ready to try programs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from clinic.builds.builder import Builder
from clinic.builds.cache import Build, BuildCache
from clinic.builds.objects import ObjectStore
from clinic.devices.runner import RUN_SECONDS, Runner
from clinic.errors import MachineError
from clinic.files import Files
from clinic.paths import cache_folder
from clinic.process.sandbox import Sandbox
from clinic.process.scratch import scratch_folder
from clinic.results import Missing
from clinic.toolchain.environment import driver_folders, users_library_folders
from clinic.toolchain.gpu import GpuState, choose_arch, parse_probe
from clinic.toolchain.profile import Profile
from clinic.toolchain.tools import Toolchain


@dataclass(frozen=True)
class Settings:
    arch: str | None = None
    use_cache: bool = True
    run_seconds: float = RUN_SECONDS
    launcher: tuple[str, ...] = ()
    # For every run, the probe's too: a GPU counts only if it works in there.
    sandbox: Sandbox | None = None


class Builds(Protocol):
    """Where programs come from: a toolchain, or a bundle."""

    def program(self, files: Files, arch: str) -> Build: ...
    def checker(self, source: bytes) -> Path: ...
    def probe(self, arch: str) -> Build: ...
    def tracer(self, arch: str) -> Path | None: ...


class Machine:
    def __init__(
        self,
        profile: Profile,
        builder: Builds,
        runner: Runner,
        sanitizer: Path | None,
        arch: str | None,
    ) -> None:
        self.profile = profile
        self.builder = builder
        self.runner = runner
        self._sanitizer_path = sanitizer
        # Empty until it has been tried. A copy of the machine shares it.
        self._sanitizer: list[Path | Missing] = []
        self._sanitizer_lock = threading.Lock()

        self.arch = choose_arch(arch, None, profile.targets)
        described = parse_probe(self._probe("./app", "describe"))
        self.arch = choose_arch(arch, described.gpu, profile.targets)
        self.state = self._try_kernel(described) if described.gpu else described

    def sanitizer(self) -> Path | Missing:
        """A compute-sanitizer that has found a planted error on this GPU, or why there is none."""
        with self._sanitizer_lock:
            if not self._sanitizer:
                self._sanitizer.append(self._try_sanitizer())
            return self._sanitizer[0]

    def trouble(self) -> str | None:
        """Probes again: what is wrong now with the GPU that worked before, if anything."""
        try:
            return self._try_kernel(self.state).problem or None if self.state.gpu else None
        except MachineError as error:
            return str(error)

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
        if "Invalid __global__ write" in output:
            return self._sanitizer_path
        said = [line.strip("= ") for line in output.splitlines() if "COMPUTE-SANITIZER" not in line]
        return Missing("sanitizer", f"compute-sanitizer cannot check this GPU: {''.join(said[:1])}")

    def _probe(self, *command: str) -> str:
        # A short limit on lessons must not make a slow driver look like no GPU.
        runner = replace(self.runner, seconds=RUN_SECONDS)
        return runner.direct(self.builder.probe(self.arch), *command).output


@contextmanager
def open_machine(toolchain: Toolchain, settings: Settings) -> Iterator[Machine]:
    with scratch_folder() as scratch:
        cache = cache_folder() if settings.use_cache else scratch
        builder = Builder(toolchain, BuildCache(cache / "builds"), ObjectStore(cache / "objects"))
        # The driver's folder cannot be told from here if the GPU is on another machine.
        others = users_library_folders() if settings.launcher else driver_folders()
        libraries = (toolchain.toolkit.lib, *others)
        runner = Runner(libraries, settings.run_seconds, settings.launcher, settings.sandbox)
        sanitizer = toolchain.toolkit.sanitizer()
        yield Machine(toolchain.profile(), builder, runner, sanitizer, settings.arch)
