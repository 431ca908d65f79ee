"""Building a program, or a checker, with its own build file in a scratch folder."""

import shlex
from pathlib import Path

from msgspec.structs import replace

from clinic.builds.cache import Build, BuildCache, BuildRecord
from clinic.builds.directory import BUILD_SECONDS, BuildDirectory
from clinic.builds.log import read_failure, read_warnings
from clinic.builds.objects import ObjectStore, shareable_objects
from clinic.builds.provenance import LIST_FUNCTIONS, foreign_headers, foreign_runtime
from clinic.errors import InputError, MachineError
from clinic.files import Files, checker_support, digest, program_support, read_files
from clinic.paths import COMMON
from clinic.process.sandbox import Sandbox
from clinic.process.scratch import scratch_folder
from clinic.toolchain.gpu import arch_number
from clinic.toolchain.tools import Toolchain

# Raise it when a change here alters what a cached build holds.
_BUILD_FORMAT = "1"


def uses_cmake(files: Files) -> bool:
    return "Makefile" not in files and "CMakeLists.txt" in files


class Builder:
    def __init__(
        self,
        toolchain: Toolchain,
        cache: BuildCache,
        objects: ObjectStore | None,
        sandbox: Sandbox | None = None,
        seconds: float = BUILD_SECONDS,
    ) -> None:
        self._toolchain = toolchain
        self._cache = cache
        self._objects = objects
        self._sandbox, self._seconds = sandbox, seconds

    def program(self, files: Files, arch: str) -> Build:
        def build(products: Path) -> BuildRecord:
            with scratch_folder() as scratch:
                toolchain, common = self._toolchain, program_support()
                directory = BuildDirectory(
                    scratch, toolchain, files, common, self._sandbox, self._seconds
                )
                built_in = directory.folder / "build" if uses_cmake(files) else directory.folder
                made = (
                    _cmake(directory, arch)
                    if uses_cmake(files)
                    else self._make(directory, files, arch)
                )
                record = directory.finish(made, built_in, products)
                if not record.succeeded:
                    return record
                found = foreign_headers(toolchain.toolkit, directory.headers())
                listing = directory.step(*LIST_FUNCTIONS, str(built_in / "app")).output
                return replace(record, foreign=found + foreign_runtime(toolchain.toolkit, listing))

        key = digest(_BUILD_FORMAT, self._toolchain.identity, arch, files, program_support())
        return self._cache.get(key, build)

    def tracer(self, arch: str) -> Path | None:
        build = self.program(read_files(COMMON / "tracer"), arch)
        return build.folder / "tracer.so" if build.record.succeeded else None

    def probe(self, arch: str) -> Build:
        build = self.program(read_files(COMMON / "probe"), arch)
        if not build.record.succeeded:
            error = read_failure(build.record.log, build.record.commands).errors[0].splitlines()[0]
            version = self._toolchain.toolkit.version
            raise MachineError(
                f"CUDA {version} cannot build a small program with {self._toolchain.compiler}: "
                f"{error}\nChoose a compiler with --host-compiler, or run `clinic toolkit install "
                f"{version.rpartition('.')[0]}`, which fetches one that fits."
            )
        return build

    def checker(self, source: bytes) -> Path:
        library = self._checker_part("checker-library.o", {}).read_bytes()
        return self._checker_part("checker", {"plan.cpp": source, "checker-library.o": library})

    def _checker_part(self, target: str, files: Files) -> Path:
        common = {**program_support(), **checker_support()}

        def build(products: Path) -> BuildRecord:
            with scratch_folder() as scratch:
                directory = BuildDirectory(scratch, self._toolchain, files, common)
                build_file = ("-f", "../common/checker.mk", "COMMON=../common", "CHECKER=plan.cpp")
                succeeded = directory.run("make", "--silent", *build_file, target)
                for name in files:
                    (directory.folder / name).unlink()
                return directory.finish(succeeded, directory.folder, products)

        key = digest(_BUILD_FORMAT, self._toolchain.host_identity, target, files, common)
        built = self._cache.get(key, build)
        if not built.record.succeeded:
            error = read_failure(built.record.log, ()).errors[0].replace("plan.cpp:", "line ")
            raise InputError(f"the checker does not compile: {error.splitlines()[0]}")
        return built.folder / target

    def _make(self, directory: BuildDirectory, files: Files, arch: str) -> bool:
        settings = ("COMMON=../common", f"ARCH={arch}")
        plan = directory.step("make", "--dry-run", *settings)
        planned = [
            line for line in directory.tidy(plan.output).splitlines() if line and "***" not in line
        ]
        directory.commands += planned
        # It keeps going so that a second error, in another file, cannot hide behind the bug.
        make = ("make", "--keep-going", *settings)
        if self._objects is None:
            return directory.run(*make)
        objects = {
            name: (command, digest(self._toolchain.identity, program_support(), key))
            for name, (command, key) in shareable_objects(files, planned).items()
        }
        for name, (command, key) in objects.items():
            if self._objects.fetch(key, directory.folder / name):
                directory.announce(command)
        succeeded = directory.run(*make)
        # A shared object is not compiled again, so it must have nothing to report.
        foreign = foreign_headers(self._toolchain.toolkit, directory.headers())
        if not foreign and not read_warnings(directory.log, directory.commands):
            for name, (_, key) in objects.items():
                self._objects.offer(key, directory.folder / name)
        return succeeded


def _cmake(directory: BuildDirectory, arch: str) -> bool:
    directory.environment["CUDAARCHS"] = str(arch_number(arch))
    settings = (f"-DCOMMON={directory.scratch}/common", "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON")
    configure = ("cmake", "-G", "Ninja", "-B", "build")
    directory.announce(shlex.join(configure))
    return directory.run(*configure, *settings) and directory.run(
        "ninja", "-C", "build", "-v", "-j1", "-k0"
    )
