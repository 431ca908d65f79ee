"""Setting up a sandbox: what it may read, and whether it starts on this machine."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from clinic.errors import MachineError
from clinic.paths import ROOT, cache_folder
from clinic.process.limits import Limits
from clinic.process.sandbox import Sandbox
from clinic.process.scratch import scratch_folder
from clinic.toolchain.environment import base_environment, driver_folders
from clinic.toolchain.query import ask, release, version_in
from clinic.toolchain.tools import Toolchain

_OLDEST_BUBBLEWRAP = (0, 8)
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives"),
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/nvcc.profile"),
)


def open_sandbox(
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
    sandbox = Sandbox(Path(bwrap), limits, tuple(view(shown, hidden)))
    with scratch_folder() as scratch:
        (scratch / "program").mkdir()
        # The cap on memory needs the kernel's lists of children.
        test = ("sh", "-c", "cat /proc/$$/task/$$/children")
        tried = sandbox.run(test, scratch / "program", base_environment(scratch), 60)
    if not tried.succeeded:
        raise MachineError(f"the sandbox cannot measure memory: {tried.output.strip()}")
    return sandbox


def _tools(toolchain: Toolchain) -> list[Path]:
    toolkit, compiler, cmake = toolchain.toolkit, toolchain.compiler, toolchain.cmake
    single = [toolchain.make, *([cmake.ninja] if cmake else [])]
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
