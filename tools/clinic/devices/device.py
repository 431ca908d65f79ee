"""The one interface to what runs programs. A device takes a job as far as it will go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from msgspec import Struct

from clinic.builds.builder import DEFAULT_PLACE, uses_cmake
from clinic.builds.cache import Build
from clinic.files import Files
from clinic.results import DeviceName, Failure, Finding, Missing, Outcome, Sanitizer, Timing
from clinic.toolchain.gpu import GpuState, arch_number
from clinic.toolchain.profile import LIBRARY_NAMES, Profile
from clinic.toolchain.query import release


@dataclass(frozen=True)
class Job:
    files: Files
    checker: bytes
    needs: tuple[str, ...]
    min_arch: str | None = None
    # The program's folder, from the one that holds common/.
    place: str = DEFAULT_PLACE
    seed: int = 1
    # Whether it must load from another folder than its own.
    load_elsewhere: bool = False
    # Off where what a plain run does is luck.
    plain_run: bool = True
    # With a tuple, the plain run is traced for a kernel launch and for these calls.
    traced_calls: tuple[str, ...] | None = None
    sanitizers: tuple[Sanitizer, ...] = ()
    is_error: Callable[[Finding], bool] = lambda _: True
    # The emulator then also runs every target's code, and asks where the results came from.
    is_repair: bool = False
    # The untouched toolkit need not build it again before the emulator runs it.
    is_known_to_load: bool = False
    # Only the emulator counts.
    counts: bool = False
    lists_cases: bool = False


class Counted(Struct, frozen=True):
    counts: Mapping[str, int]
    waste: tuple[Finding, ...]


class Device(ABC):
    name: DeviceName
    profile: Profile
    arch: str
    state: GpuState
    # For a GPU, which cannot tell order from luck: the emulator.
    second_opinion: "Device | None" = None
    # For a bundle: what the emulator counted where it was made, by the digest of a program's files.
    packed_counts: Mapping[str, Counted] = MappingProxyType({})

    def prepare(self) -> None:  # noqa: B027
        """Does now, in full view, what the first run would have to wait for."""

    def prepare_for_many_checkers(self) -> None:  # noqa: B027
        """Builds what they share. If that fails, each job finds so for itself."""

    def control(self, job: Job, purpose: str) -> Outcome:
        """Runs one of a lesson's own programs, to hold a repair to what that does."""
        return self.run(job)

    def time(self, job: Job, reference: Files) -> Timing | Failure | Missing:
        """Against another program, on the checker's trial."""
        return Missing("gpu", "it needs a GPU")

    @abstractmethod
    def build(self, job: Job) -> tuple[Outcome, Build | None]: ...

    @abstractmethod
    def run(self, job: Job) -> Outcome:
        """Builds, loads, runs and checks it. A failure of the machine is the outcome's `error`."""

    @abstractmethod
    def try_checker(self, source: bytes) -> str | None:
        """What is wrong with a checker, if anything. That takes no program, and no GPU."""

    @abstractmethod
    def trouble(self) -> str | None:
        """Probes again: what is wrong now with the device that worked before, if anything."""

    @property
    def in_use(self) -> DeviceName | None:
        """None if nothing here can run a kernel."""
        return self.name if self.state.gpu or self.name == "emulator" else None

    @property
    def facts(self) -> Mapping[str, str | bool | None]:
        """What a lesson's `when` and `requires` may ask about."""
        profile, gpu = self.profile, self.state.gpu
        driver = self.state.driver if gpu else None
        is_newer = release(profile.toolkit)[:2] > release(driver) if driver else None
        return {
            "toolkit": profile.toolkit,
            "cmake": profile.cmake,
            "gcc": profile.compiler_version if profile.compiler_family == "gcc" else None,
            "clang": profile.compiler_version if profile.compiler_family == "clang" else None,
            "headers_on_default_path": profile.headers_on_default_path,
            "libraries_on_default_path": profile.libraries_on_default_path,
            "driver": driver,
            "toolkit_newer_than_driver": is_newer,
            "capability": gpu.capability if gpu else None,
            "pageable_memory": gpu.pageable_memory if gpu else None,
        }

    def target(self, job: Job) -> str:
        return max(self.arch, job.min_arch or self.arch, key=arch_number)

    def missing_to_build(self, job: Job) -> Missing | None:
        profile = self.profile
        for need in job.needs:
            if need in LIBRARY_NAMES and need not in profile.libraries:
                return Missing(
                    "library", f"CUDA {profile.toolkit} here lacks {LIBRARY_NAMES[need]}"
                )
        if uses_cmake(job.files) and profile.cmake is None:
            return Missing(
                "tool",
                "CMake 3.22 or later, or Ninja, is not installed; run `pip install cmake ninja`",
            )
        if job.min_arch and arch_number(job.min_arch) not in profile.targets:
            return Missing("tool", f"CUDA {profile.toolkit} cannot build for {job.min_arch}")
        return None
