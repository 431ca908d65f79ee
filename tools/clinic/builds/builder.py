"""Building a program with its own Makefile or CMakeLists.txt."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from clinic.builds.cache import Build, BuildCache, BuildRecord
from clinic.builds.checkers import CheckerBuilder
from clinic.builds.directory import BuildDirectory, NotToBeCached
from clinic.builds.log import read_failure, read_warnings
from clinic.builds.objects import ObjectStore, shareable_objects
from clinic.builds.provenance import LIST_FUNCTIONS, foreign_headers, foreign_runtime
from clinic.errors import MachineError
from clinic.files import Files, digest, program_support, read_files
from clinic.gallery.code import asks_for_gpu
from clinic.paths import COMMON
from clinic.process.sandbox import Sandbox
from clinic.process.scratch import scratch_folder
from clinic.toolchain.gpu import arch_number
from clinic.toolchain.tools import Toolchain

# Raise it when a change here alters what a cached build holds.
_BUILD_FORMAT = "3"
DEFAULT_PLACE = "program"
# A build that ends with `make check` must not fail for want of the checker, which runs later.
_NO_CHECKER = {"checker.mk": b"checker:\n\t@echo '#!/bin/sh' >$@ && chmod +x $@\n"}


@dataclass(frozen=True)
class Isolation:
    """Nothing that one stranger's program builds reaches another, or stays on the disk."""

    sandbox: Sandbox | None
    build_seconds: float


def uses_cmake(files: Files) -> bool:
    return "Makefile" not in files and "CMakeLists.txt" in files


class Builder:
    def __init__(
        self,
        toolchain: Toolchain,
        cache: BuildCache,
        objects: ObjectStore,
        isolation: Isolation | None = None,
    ) -> None:
        self.toolchain, self._cache, self._objects = toolchain, cache, objects
        self._isolation, self._checkers = isolation, CheckerBuilder(toolchain, cache)

    def using(self, toolchain: Toolchain) -> "Builder":
        return Builder(toolchain, self._cache, self._objects, self._isolation)

    @contextmanager
    def program(self, files: Files, arch: str, place: str) -> Iterator[Build]:
        if self._isolation is None:
            yield self._cached(files, arch, place)
            return
        with scratch_folder() as products:
            try:
                record = self._build(files, arch, place, products, self._isolation)
            except NotToBeCached as failed:
                record = failed.record
            yield Build(record, products)

    def _cached(self, files: Files, arch: str, place: str = DEFAULT_PLACE) -> Build:
        key = digest(_BUILD_FORMAT, self.toolchain.identity, arch, place, files, program_support())
        try:
            return self._cache.get(key, partial(self._build, files, arch, place))
        except NotToBeCached as failed:
            return Build(failed.record, Path())

    def _build(
        self, files: Files, arch: str, place: str, products: Path, apart: Isolation | None = None
    ) -> BuildRecord:
        toolchain, common = self.toolchain, {**program_support(), **_NO_CHECKER}
        limits = (apart.sandbox, apart.build_seconds) if apart else ()
        with scratch_folder() as scratch:
            directory = BuildDirectory(scratch, toolchain, files, common, place, *limits)
            if uses_cmake(files):
                made, built_in = _cmake(directory, arch), directory.folder / "build"
            else:
                made, built_in = self._make(directory, files, arch, not apart), directory.folder
            record = directory.finish(made, built_in, products)
            if not made:
                if asks_for_gpu(files) or read_failure(record.log, record.commands).is_unexplained:
                    raise NotToBeCached(record)
                return record
            found = foreign_headers(toolchain.toolkit, directory.headers())
            listing = directory.step(*LIST_FUNCTIONS, str(built_in / "app")).output
            return replace(record, foreign=found + foreign_runtime(toolchain.toolkit, listing))

    def tracer(self, arch: str) -> Path | None:
        build = self._cached(read_files(COMMON / "tracer"), arch)
        return build.folder / "tracer.so" if build.record.succeeded else None

    def probe(self, arch: str) -> Build:
        build = self._cached(read_files(COMMON / "probe"), arch)
        if not build.record.succeeded:
            error = read_failure(build.record.log, build.record.commands).headline
            version = self.toolchain.toolkit.version
            raise MachineError(
                f"CUDA {version} cannot build a small program with {self.toolchain.compiler}: "
                f"{error}",
                "Choose a compiler with --host-compiler, or run `clinic toolkit install "
                f"{version.rpartition('.')[0]}`, which fetches one that fits.",
            )
        return build

    def checker(self, source: bytes) -> Path:
        return self._checkers.build(source)

    def prepare_for_many_checkers(self) -> None:
        self._checkers.prepare_for_many()

    def _make(self, directory: BuildDirectory, files: Files, arch: str, share: bool) -> bool:
        settings = (f"COMMON={directory.way_to_common}", f"ARCH={arch}")
        plan = directory.step("make", "--dry-run", *settings)
        planned = [
            line for line in directory.tidy(plan.output).splitlines() if line and "***" not in line
        ]
        directory.commands += planned
        # It keeps going so that a second error, in another file, cannot hide behind the bug.
        make = ("make", "--keep-going", *settings)
        if not share:
            return directory.run(*make)
        objects = {
            name: (command, digest(self.toolchain.identity, program_support(), key))
            for name, (command, key) in shareable_objects(files, planned).items()
        }
        for name, (command, key) in objects.items():
            if self._objects.fetch(key, directory.folder / name):
                directory.announce(command)
        succeeded = directory.run(*make)
        # A shared object is not compiled again, so it must have nothing to report.
        foreign = foreign_headers(self.toolchain.toolkit, directory.headers())
        if not foreign and not read_warnings(directory.log, directory.commands):
            for name, (_, key) in objects.items():
                self._objects.offer(key, directory.folder / name)
        return succeeded


def _cmake(directory: BuildDirectory, arch: str) -> bool:
    directory.environment["CUDAARCHS"] = str(arch_number(arch))
    settings = (f"-DCOMMON={directory.common}", "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON")
    configure = ("cmake", "-G", "Ninja", "-B", "build")
    directory.announce(shlex.join(configure))
    return directory.run(*configure, *settings) and directory.run(
        "ninja", "-C", "build", "-v", "-j1", "-k0"
    )
