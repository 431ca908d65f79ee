"""The usual sandbox: what bubblewrap shows a program, and whether it starts on this machine."""

import os
import resource
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from clinic.errors import MachineError
from clinic.paths import ROOT, cache_folder
from clinic.process.limits import Limits
from clinic.process.sandbox import Sandbox, as_user, own_user
from clinic.process.scratch import scratch_folder
from clinic.toolchain.environment import base_environment, driver_folders, gpu_tools
from clinic.toolchain.query import ask, release, version_in
from clinic.toolchain.tools import Toolchain

_OLDEST_BUBBLEWRAP = (0, 8)
# From here on the kernel counts a user's processes in each sandbox apart.
_COUNTS_APART = (5, 14)
_ROOM_FOR_OTHER_JOBS = 2048
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives"),
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/nvcc.profile"),
)


@dataclass(frozen=True)
class Bubblewrap(Sandbox):
    name = "bubblewrap"
    bwrap: Path
    # bubblewrap's options for what may be read.
    view: tuple[str, ...]

    @contextmanager
    def entrance(self, scratch: Path, gpu: bool) -> Iterator[Sequence[str]]:
        def disk(place: object) -> tuple[str, ...]:
            size = str(self.limits.disk_mb << 20)
            return ("--perms", "1777", "--size", size, "--tmpfs", str(place))

        options = ["--die-with-parent", "--unshare-pid", "--unshare-net", "--unshare-ipc"]
        options += ["--unshare-uts", "--unshare-cgroup-try", "--cap-drop", "ALL"]
        # No limit on processes binds root.
        if is_root := os.geteuid() == 0:
            options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:
            options += ["--unshare-user", "--disable-userns"]
        options += ["--proc", "/proc", "--dev", "/dev", *disk("/dev/shm"), *disk("/tmp")]
        if gpu:
            options += ["--ro-bind-try", "/sys", "/sys"]
            # dxg is the GPU under WSL.
            for device in (*Path("/dev").glob("nvidia*"), *Path("/dev").glob("dxg")):
                options += ["--dev-bind", str(device), str(device)]
        parents = (each for parent in reversed(scratch.parents) for each in ("--dir", str(parent)))
        options += [*parents, *self.view, *disk(scratch), "--chdir", str(scratch)]
        options += ["--remount-ro", "/dev", "--remount-ro", "/"]
        yield (str(self.bwrap), *options, *(as_user(own_user()) if is_root else ()))

    def _process_cap(self) -> int:
        if os.geteuid() == 0 or release(os.uname().release)[:2] >= _COUNTS_APART:
            return self.limits.processes
        # The kernel's count is of all that the user runs, so it only halts a flood until the
        # program's own processes are next counted.
        running = 0
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if process.stat().st_uid == os.getuid():
                    running += len(list((process / "task").iterdir()))
        cap = running + self.limits.processes + _ROOM_FOR_OTHER_JOBS
        allowed = resource.getrlimit(resource.RLIMIT_NPROC)[1]
        return cap if allowed == resource.RLIM_INFINITY else min(cap, allowed)


def open_bubblewrap(
    toolchain: Toolchain, limits: Limits, secret: Sequence[Path], readable: Sequence[Path] = ()
) -> Sandbox:
    """It shows the system and the tools. `secret` stays hidden even if it lies among those."""
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        raise MachineError("bubblewrap is not installed (the package is bubblewrap)")
    version = version_in(ask(bwrap, "--version"))
    if version is None or release(version) < _OLDEST_BUBBLEWRAP:
        raise MachineError(f"{bwrap} is version {version}, and 0.8 or later is needed")
    shown = (*map(Path, _SYSTEM), *_tools(toolchain), *driver_folders(), *readable)
    hidden = (ROOT, cache_folder(), Path.home(), Path(tempfile.gettempdir()), *secret)
    sandbox = Bubblewrap(limits, Path(bwrap), tuple(view(shown, hidden)))
    with scratch_folder() as scratch:
        # The cap on memory needs the kernel's lists of children.
        test = ("sh", "-c", "cat /proc/$$/task/$$/children")
        tried = sandbox.run(test, scratch, ".", base_environment(scratch), 60)
    if not tried.succeeded:
        raise MachineError(f"the sandbox cannot measure memory: {tried.output.strip()}")
    return sandbox


def _tools(toolchain: Toolchain) -> list[Path]:
    toolkit, compiler, cmake = toolchain.toolkit, toolchain.compiler, toolchain.cmake
    single = [toolchain.make, *([cmake.ninja] if cmake else []), *gpu_tools()]
    with_parts = [toolkit.nvcc, compiler.cxx, compiler.cc, *([cmake.cmake] if cmake else [])]
    with_parts += filter(None, [toolkit.sanitizer()])
    prefixes = (each.resolve().parent.parent for each in with_parts)
    # A program in ~/bin is no reason to show the home folder.
    own = (each for each in prefixes if not (Path.home() / ".local").is_relative_to(each))
    return [*own, toolkit.include, toolkit.lib, *with_parts, *single]


def view(shown: Iterable[Path], hidden: Iterable[Path]) -> list[str]:
    """bubblewrap's options. Of the places that enclose a file, the nearest decides."""
    names = {each.absolute() for each in shown if each.exists()}
    is_shown = {each.resolve(): True for each in names}
    is_shown |= {each.resolve(): False for each in hidden if each.exists()}
    links = {each for each in names if each != each.resolve()}
    options: list[str] = []
    sealing: list[str] = []
    for place in sorted({*is_shown, *links}):
        enclosing = next(
            (each for each in place.parents if each in is_shown or each in links), None
        )
        is_there = enclosing is not None and is_shown.get(enclosing, True)
        if is_there == is_shown.get(place, True):
            continue
        if not is_there:
            # Left to bubblewrap, the folders above it would be closed to other users.
            above = (each for each in place.parents[-2::-1] if _is_below(each, enclosing))
            options += [word for each in above for word in ("--dir", str(each))]
            options += ["--symlink" if place in links else "--ro-bind"]
            options += [str(place.resolve()), str(place)]
        elif place.is_dir():
            options += ["--tmpfs", str(place)]
            sealing += ["--remount-ro", str(place)]
        else:
            options += ["--ro-bind", os.devnull, str(place)]
    return options + sealing


def _is_below(folder: Path, enclosing: Path | None) -> bool:
    return enclosing is None or enclosing in folder.parents
