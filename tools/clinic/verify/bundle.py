"""Build here, run there: built programs with their lessons, for a machine that has only a GPU."""

import os
import platform
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from clinic.builds.cache import Build, BuildRecord
from clinic.builds.directory import BuildStopped
from clinic.devices.device import missing_to_build, target_of
from clinic.devices.gpu import Machine, Settings
from clinic.devices.runner import Runner
from clinic.errors import InputError, MachineError
from clinic.files import Files, digest, read_files
from clinic.gallery.catalogue import Gallery
from clinic.gallery.lesson import Lesson
from clinic.paths import COMMON
from clinic.process.scratch import scratch_folder
from clinic.toolchain.environment import users_library_folders
from clinic.toolchain.profile import Profile
from clinic.toolchain.toolkit import find_sanitizer, find_toolkits
from clinic.verify.bundle_file import pack, unpack
from clinic.verify.lesson import Options, facts_of, plan_trial, why_not_applicable

FORMAT = 1
_PROBE = "probe"


class _Packed(Struct, frozen=True):
    """One toolchain's share."""

    profile: Profile
    arch: str
    builds: dict[str, BuildRecord]


class _Heading(Struct, frozen=True):
    format: int


class _Index(_Heading, frozen=True):
    processor: str
    toolchains: tuple[_Packed, ...]
    executables: tuple[str, ...]


def write_bundle(
    path: Path, lessons: Sequence[Lesson], machines: Sequence[Machine], jobs: int
) -> None:
    """Call it after the lessons are proven here: their programs then come from the cache."""
    binaries: dict[str, Path] = {}
    toolchains = []
    for number, machine in enumerate(machines):
        builds = {_PROBE: machine.builder.probe(machine.arch), **dict(_builds(machine, lessons))}
        records = {key: build.record for key, build in builds.items()}
        toolchains.append(_Packed(machine.profile, machine.arch, records))
        for key, build in builds.items():
            binaries |= {
                f"{number}/{key}/{name}": build.folder / name for name in build.record.products
            }
        runtimes = machine.runner.libraries[0].glob("libcudart.so.[0-9][0-9]")
        binaries |= {f"{number}/lib/{each.name}": each for each in runtimes}
    sources = list({lesson.checker_source(): None for lesson in lessons})
    with ThreadPoolExecutor(jobs) as pool:
        checkers = pool.map(machines[0].builder.checker, sources)
        binaries |= {f"checkers/{digest(k)}": v for k, v in zip(sources, checkers, strict=True)}

    def members() -> Iterator[tuple[str, bytes]]:
        yield from read_files(COMMON, "common/").items()
        for chapter in dict.fromkeys(lesson.folder.parent for lesson in lessons):
            for heading in chapter.glob("chapter.toml"):
                yield f"lessons/{chapter.name}/{heading.name}", heading.read_bytes()
        for lesson in lessons:
            yield from read_files(lesson.folder, f"lessons/{lesson.chapter}/{lesson.id}/").items()
        yield from ((name, source.read_bytes()) for name, source in binaries.items())

    # A program that cannot be executed is one lesson's fault, so the mode travels too.
    executables = tuple(name for name, source in binaries.items() if os.access(source, os.X_OK))
    index = _Index(FORMAT, platform.machine(), tuple(toolchains), executables)
    pack(path, msgspec.json.encode(index), members())


def _builds(machine: Machine, lessons: Sequence[Lesson]) -> Iterator[tuple[str, Build]]:
    facts = facts_of(machine)
    for lesson in lessons:
        for variant in lesson.variants:
            trial = plan_trial(lesson, variant, facts, Options())
            if not (why_not_applicable(lesson, variant, facts) or missing_to_build(machine, trial)):
                arch = target_of(machine, trial)
                with suppress(BuildStopped):
                    yield digest(trial.files, arch), machine.builder.program(trial.files, arch)


@dataclass(frozen=True)
class _BundledBuilds:
    folder: Path
    records: dict[str, BuildRecord]

    def program(self, files: Files, arch: str) -> Build:
        return self._build(digest(files, arch))

    def probe(self, arch: str) -> Build:
        return self._build(_PROBE)

    def tracer(self, arch: str) -> None:
        """Only repairs are watched, and a bundle has none."""

    def checker(self, source: bytes) -> Path:
        return self.folder.parent / "checkers" / digest(source)

    def _build(self, key: str) -> Build:
        if key not in self.records:
            raise MachineError("this program is not in the bundle; make the bundle again")
        return Build(self.records[key], self.folder / key)


@contextmanager
def open_bundle(path: Path, settings: Settings) -> Iterator[tuple[Gallery, list[Machine]]]:
    with scratch_folder(shared=bool(settings.launcher)) as folder:
        index = _read_index(path, unpack(path, folder))
        for name in index.executables:
            if folder in (folder / name).resolve().parents:
                (folder / name).chmod(0o755)
        # cuBLAS and its like are too large to pack, so they come from any toolkit here.
        toolkits = find_toolkits()
        libraries = (*users_library_folders(), *(each.lib for each in toolkits))
        sanitizer = find_sanitizer(toolkits)
        machines = []
        for number, packed in enumerate(index.toolchains):
            own = folder / str(number)
            runner = Runner((own / "lib", *libraries), settings.run_seconds, settings.launcher)
            builds = _BundledBuilds(own, packed.builds)
            machines.append(Machine(packed.profile, builds, runner, sanitizer, packed.arch))
        yield Gallery(folder / "lessons", folder / "common"), machines


def _read_index(path: Path, content: bytes) -> _Index:
    try:
        version = msgspec.json.decode(content, type=_Heading).format
        if version != FORMAT:
            raise InputError(
                f"{path} has format {version}, and this clinic reads {FORMAT}. Update it."
            )
        index = msgspec.json.decode(content, type=_Index)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} has a damaged index ({error}). Make the bundle again.") from None
    if index.processor != platform.machine():
        raise InputError(
            f"{path} was built for {index.processor}, and this machine is {platform.machine()}. "
            "Make the bundle on a machine of this kind."
        )
    return index
