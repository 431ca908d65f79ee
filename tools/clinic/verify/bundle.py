"""Build here, run there: built programs with their lessons, for a machine that has only a GPU."""

import lzma
import os
import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Struct

from clinic.builds.cache import Build, BuildRecord
from clinic.devices.device import Counted
from clinic.devices.gpu import GpuDevice, Settings
from clinic.devices.runner import Runner
from clinic.errors import InputError, MachineError
from clinic.files import Files, digest, read_files, replacing
from clinic.gallery.catalogue import Gallery
from clinic.gallery.lesson import Lesson
from clinic.judge.conditions import not_applicable
from clinic.paths import COMMON
from clinic.process.scratch import scratch_folder
from clinic.stored import parse_stored
from clinic.tar import TarError, read_tar, write_tar
from clinic.toolchain.environment import users_library_folders
from clinic.toolchain.profile import Profile
from clinic.toolchain.toolkit import find_sanitizer, find_toolkits
from clinic.verify.lesson import Options, bounds_for, plan_job
from clinic.verify.schedule import working_pool

FORMAT = 1
INDEX = "cuda-clinic-bundle.json"
MAX_UNPACKED_BYTES = 8 << 30
_PROBE = "probe"
# Nearly every program holds the same megabyte of static runtime. The dictionary spans several.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 2, "dict_size": 16 << 20}]


class _Packed(Struct, frozen=True):
    """One toolchain's share."""

    profile: Profile
    arch: str
    builds: dict[str, BuildRecord]
    counts: dict[str, Counted] = {}


class _Index(Struct, frozen=True):
    format: int
    processor: str
    toolchains: tuple[_Packed, ...]
    executables: tuple[str, ...]


def write_bundle(
    path: Path, lessons: Sequence[Lesson], devices: Sequence[GpuDevice], jobs: int
) -> None:
    """Call it after the lessons are proven here: their programs then come from the cache."""
    binaries: dict[str, Path] = {}
    toolchains = []
    for number, device in enumerate(devices):
        builds = {_PROBE: device.builder.probe(device.arch), **dict(_builds(device, lessons))}
        records = {key: build.record for key, build in builds.items()}
        toolchains.append(
            _Packed(device.profile, device.arch, records, _counts(device, lessons, jobs))
        )
        for key, build in builds.items():
            binaries |= {
                f"{number}/{key}/{name}": build.folder / name for name in build.record.products
            }
        runtimes = device.runner.libraries[0].glob("libcudart.so.[0-9][0-9]")
        binaries |= {f"{number}/lib/{each.name}": each for each in runtimes}
    sources = list({lesson.checker_source(): None for lesson in lessons})
    with working_pool(jobs) as pool:
        checkers = pool.map(devices[0].builder.checker, sources)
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
    with replacing(path) as partial, lzma.open(partial, "wb", filters=_FILTERS) as compressed:
        write_tar(compressed, chain([(INDEX, msgspec.json.encode(index))], members()))


def _builds(device: GpuDevice, lessons: Sequence[Lesson]) -> Iterator[tuple[str, Build]]:
    for lesson in lessons:
        for variant in lesson.variants:
            job = plan_job(lesson, variant, device.facts, Options())
            if not (not_applicable(lesson, variant, device.facts) or device.missing_to_build(job)):
                with device.builder.program(job.files, device.target(job), job.place) as build:
                    if not build.record.stopped:
                        yield digest(job.files, device.target(job)), build


def _counts(device: GpuDevice, lessons: Sequence[Lesson], jobs: int) -> dict[str, Counted]:
    """The emulator needs a toolkit, so slow lessons and exercises are counted here."""
    emulator = device.second_opinion
    counted = [
        plan_job(lesson, variant, device.facts, Options())
        for lesson in lessons
        for variant in lesson.variants
        if bounds_for(lesson, variant) and not not_applicable(lesson, variant, device.facts)
    ]
    if emulator is None:
        return {}
    with working_pool(jobs) as pool:
        outcomes = zip(counted, pool.map(emulator.run, counted), strict=True)
        return {
            digest(job.files): Counted(x.counts, x.waste)
            for job, x in outcomes
            if x.counts and not x.failure
        }


@dataclass(frozen=True)
class _BundledBuilds:
    folder: Path
    records: dict[str, BuildRecord]

    @contextmanager
    def program(self, files: Files, arch: str, place: str) -> Iterator[Build]:
        yield self._build(digest(files, arch))

    def probe(self, arch: str) -> Build:
        return self._build(_PROBE)

    def tracer(self, arch: str) -> None:
        """Only repairs are traced, and a bundle has none."""

    def checker(self, source: bytes) -> Path:
        return self.folder.parent / "checkers" / digest(source)

    def prepare_for_many_checkers(self) -> None:
        """They are in the bundle, built."""

    def _build(self, key: str) -> Build:
        if key not in self.records:
            raise MachineError("this program is not in the bundle; make the bundle again")
        return Build(self.records[key], self.folder / key)


@contextmanager
def open_bundle(path: Path, settings: Settings) -> Iterator[tuple[Gallery, list[GpuDevice]]]:
    with scratch_folder(shared=bool(settings.launcher)) as folder:
        index = unpack(path, folder)
        for name in index.executables:
            if folder in (folder / name).resolve().parents:
                (folder / name).chmod(0o755)
        # cuBLAS and its like are too large to pack, so they come from any toolkit here.
        toolkits = find_toolkits()
        libraries = (*users_library_folders(), *(each.lib for each in toolkits))
        sanitizer = find_sanitizer(toolkits)
        devices = []
        for number, packed in enumerate(index.toolchains):
            own = folder / str(number)
            runner = Runner((own / "lib", *libraries), settings.run_seconds, settings.launcher)
            builds = _BundledBuilds(own, packed.builds)
            devices.append(GpuDevice(packed.profile, builds, runner, sanitizer, packed.arch))
            devices[-1].packed_counts = packed.counts
        yield Gallery(folder / "lessons", folder / "common"), devices


def unpack(path: Path, folder: Path) -> _Index:
    advice = "`clinic verify --bundle FILE` makes a bundle."
    if not path.is_file():
        raise InputError(f"there is no file {path}. {advice}")
    foreign, room = InputError(f"{path} is not a clinic bundle. {advice}"), MAX_UNPACKED_BYTES
    try:
        with lzma.open(path) as compressed:
            for number, member in enumerate(read_tar(compressed)):
                if not member.is_plain or (number == 0) != (member.name == INDEX):
                    raise foreign
                if (room := room - member.size) < 0:
                    raise InputError(f"{path} holds more than 8 GB. Bundle fewer toolkits at once.")
                member.unpack(folder)
            compressed.read()  # The checksum is at the very end.
    except (EOFError, lzma.LZMAError, TarError) as error:
        if (folder / INDEX).exists() or isinstance(error, EOFError):
            raise InputError(f"{path} is cut short or damaged. Copy it again.") from None
    if not (folder / INDEX).exists():
        raise foreign
    index = parse_stored((folder / INDEX).read_bytes(), path, _Index, FORMAT, advice)
    if index.processor != platform.machine():
        raise InputError(
            f"{path} was built for {index.processor}, and this machine is {platform.machine()}. "
            "Make the bundle on a machine of this kind."
        )
    return index
