"""Installing a toolkit, and a compiler that fits it, into the user's data folder with no root."""

import re
from collections.abc import Callable
from pathlib import Path

from clinic.errors import InputError, MachineError
from clinic.toolchain.conda import Order, discard, fetch, install_lock, require_rattler
from clinic.toolchain.host import find_host_compiler
from clinic.toolchain.query import release
from clinic.toolchain.toolkit import OLDEST, Toolkit, own_toolkits_folder, read_toolkit
from clinic.toolchain.tools import gcc_needed, own_compiler_folder

# Not `cuda-nvcc`: that brings a gcc of its own, which finds CUDA's libraries unasked and so hides
# the bugs of the linking chapter.
_COMPILER = ("cuda-nvcc-impl", "cuda-cudart-dev", "cuda-cccl")
_TOOLS = ("cuda-driver-dev", "cuda-sanitizer-api", "cuda-cuobjdump", "cuda-nvtx-dev")
_MATHS = ("libcublas-dev", "libcufft-dev", "libcurand-dev", "libcusolver-dev")

Say = Callable[[str], None]


def install_toolkit(version: str | None, maths: bool, say: Say, show_progress: bool) -> Toolkit:
    """Installs `version`, or with None one that suits the driver. Keeps one that will do."""
    require_rattler()
    version = version or _version_for_driver()
    if not re.fullmatch(r"\d+\.\d+(\.\d+)?", version) or release(version) < OLDEST:
        raise InputError(
            f"'{version}' is not a toolkit version from 12.0 on. Give one such as 12.9."
        )
    version = _major_minor(version)
    target = own_toolkits_folder() / version
    with install_lock():
        toolkit = read_toolkit(target / "bin/nvcc")
        if toolkit is None or (maths and not toolkit.has_library("cublas")):
            packages = (f"cuda-version={version}", *_COMPILER)
            optional = (*_TOOLS, *(_MATHS if maths else ()))
            fetch(Order(f"CUDA toolkit {version}", target, packages, optional), say, show_progress)
            toolkit = read_toolkit(target / "bin/nvcc")
        if toolkit is None:
            raise MachineError(f"the nvcc in {target} does not run. Try another version.")
        compiler = find_host_compiler()
        if gcc := gcc_needed(toolkit, compiler):
            say(f"CUDA {version} does not accept this machine's {compiler}, so it gets gcc {gcc}.")
            install_gcc(gcc, say, show_progress)
    return toolkit


def install_gcc(major: int, say: Say, show_progress: bool) -> Path:
    target = own_compiler_folder(major)
    if not target.exists():
        fetch(Order(f"gcc {major}", target, (f"gxx={major}",)), say, show_progress)
    return target


def remove_toolkit(version: str) -> Path:
    installed = {each.name: each for each in own_toolkits_folder().glob("[0-9]*")}
    target = installed.get(_major_minor(version))
    if target is None:
        raise InputError(
            f"the clinic has not installed a toolkit {version} (it has: "
            f"{', '.join(sorted(installed)) or 'none'}). It removes only its own."
        )
    with install_lock():
        discard(target)
    return target


def _major_minor(version: str) -> str:
    return ".".join(version.split(".")[:2])


def _version_for_driver() -> str:
    from rattler import VirtualPackage

    detected = [each.into_generic() for each in VirtualPackage.detect()]
    drivers = [str(each.version) for each in detected if each.name.normalized == "__cuda"]
    return "12.9" if drivers and release(drivers[0]) < (13,) else "13.0"
