"""One build under way, in a scratch folder."""

import os
import re
import shutil
from pathlib import Path

from clinic.builds.cache import BuildRecord
from clinic.builds.log import OUT_OF_MEMORY
from clinic.builds.relocate import relocate
from clinic.errors import DiskFullError, MachineError, stop_if_disk_is_full
from clinic.files import Files, write_files
from clinic.process.sandbox import Sandbox
from clinic.process.step import Finished, run_step
from clinic.toolchain.environment import driver_folders, gpu_choice, gpu_tools
from clinic.toolchain.tools import Toolchain

BUILD_SECONDS = 600.0
_MAX_LISTED_CHARACTERS = 8 << 20
_PRODUCT = re.compile(r"app|checker(-library\.o|\.hpp\.gch)?|.*\.(so(\.\d+)*|ptx|cubin|fatbin)")
_MIN_FREE_BYTES = 32 << 20
_TREE = "tree"
# Compilers fill a heap and exit. In huge pages that takes half the page faults, which are slow in a
# virtual machine. Not for a sandbox, where the padding would count against the memory limit.
_HUGE_PAGES = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=2097152"


class NotToBeCached(Exception):
    """The build failed in a way that another machine, or another try, might not."""

    def __init__(self, record: BuildRecord) -> None:
        self.record = record


class BuildDirectory:
    """Its folder, its environment and its log so far."""

    def __init__(
        self,
        scratch: Path,
        toolchain: Toolchain,
        files: Files,
        common: Files,
        place: str,
        sandbox: Sandbox | None = None,
        seconds: float = BUILD_SECONDS,
    ) -> None:
        """`place` is its folder beside common/, so that relative paths work as by hand."""
        self._sandbox, self._seconds = sandbox, seconds
        self.scratch, self._inside = scratch, f"{_TREE}/{place}"
        self.folder, self.common = scratch / self._inside, scratch / _TREE / "common"
        self.way_to_common = os.path.relpath(self.common, self.folder)
        self.environment = toolchain.build_environment(scratch) | gpu_choice()
        # As a shell would set it. Makefiles use $(PWD) for $(CURDIR).
        self.environment["PWD"] = str(self.folder)
        # A build may ask which GPU there is, or run what it has built.
        for tool in gpu_tools():
            (scratch / "bin" / tool.name).symlink_to(tool)
        if driver := driver_folders():
            self.environment["LD_LIBRARY_PATH"] = os.pathsep.join(map(str, driver))
        if sandbox is None:
            self.environment["GLIBC_TUNABLES"] = _HUGE_PAGES
        # gcc then lists the headers that it reads, with no flag added to the lesson's commands.
        self.environment["SUNPRO_DEPENDENCIES"] = str(scratch / "headers")
        (scratch / "headers").touch()
        self.log = ""
        self.commands: list[str] = []
        write_files(self.common, common)
        write_files(self.folder, files)

    def step(self, *command: str, keep: tuple[str, ...] = ()) -> Finished:
        if self._sandbox is None:
            return run_step(command, self.folder, self.environment, self._seconds)
        where = (self.scratch, self._inside, self.environment)
        return self._sandbox.run(command, *where, self._seconds, keep, gpu=True)

    def run(self, *command: str) -> bool:
        finished = self.step(*command, keep=("headers", self._inside))
        self.log += self.tidy(finished.output)
        if finished.stopped:
            record = BuildRecord(False, self.log, (*self.commands,), (), stopped=finished.stopped)
            raise NotToBeCached(record)
        if finished.status < 0:
            raise MachineError(f"the build was killed by signal {-finished.status}")
        # A sandbox has a disk and memory of its own, and to use them up is the program's doing.
        if not finished.succeeded and not self._sandbox:
            self._blame_machine(finished.output)
        return finished.succeeded

    def _blame_machine(self, output: str) -> None:
        """Raises if the failure may not be the program's, which also keeps it out of the cache."""
        stop_if_disk_is_full(output, self.scratch.parent)
        # nvcc does not always say that it could not write.
        if shutil.disk_usage(self.scratch).free < _MIN_FREE_BYTES:
            raise DiskFullError(self.scratch.parent)
        if trouble := OUT_OF_MEMORY.search(output):
            raise MachineError(f'the build ran out of memory ("{trouble[0]}"). Use a lower -j.')

    def headers(self) -> str:
        """Text that names each header that the build read."""
        if (self.folder / "build/build.ninja").exists():
            return self.step("sh", "-c", "ninja -C build -t deps | sort -u").output
        with (self.scratch / "headers").open(errors="replace") as listed:
            return listed.read(_MAX_LISTED_CHARACTERS)

    def announce(self, command: str) -> None:
        self.commands.append(command)
        self.log += f"{command}\n"

    def tidy(self, text: str) -> str:
        """Takes the scratch folder's name out, so that a log reads as if made in the lesson."""
        text = text.replace(f"{self.folder}/", "").replace(f"{self.scratch}/bin/", "")
        text = text.replace(str(self.folder), ".").replace(str(self.common), self.way_to_common)
        return text.replace(str(self.scratch), "/tmp")

    def finish(self, succeeded: bool, built_in: Path, products: Path) -> BuildRecord:
        kept = [
            path.relative_to(built_in)
            for path in (built_in.rglob("*") if succeeded else ())
            if _PRODUCT.fullmatch(path.name) and path.is_file() and "CMakeFiles" not in path.parts
        ]
        for name in kept:
            (products / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(built_in / name, products / name)
            relocate(products / name, built_in, "../" * (len(name.parts) - 1))
        return BuildRecord(succeeded, self.log, (*self.commands,), (*map(str, kept),))
