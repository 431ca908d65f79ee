"""A user's own files, or own build, on the emulator."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from clinic.devices.emulator.log import COUNTS_VARIABLE, LOG_VARIABLE
from clinic.devices.emulator.toolkit import EmulatedToolchain, lay_out, with_toolkit
from clinic.files import as_text, digest
from clinic.paths import cache_folder
from clinic.process.step import Finished, run_step
from clinic.toolchain.environment import is_plain
from clinic.toolchain.tools import Toolchain

_BUILD_SECONDS = 900
_NEEDS_DEVICE_LINK = re.compile(r"Unresolved extern function|requires separate compilation")
_NEEDS_LAMBDAS = re.compile(r"--(expt-)?extended-lambda")
_NEEDS_NVRTC = re.compile(r"undefined reference to .nvrtc[A-Z]")


def lasting_toolkit(toolchain: Toolchain, library: Path, scratch: Path) -> Path:
    """It keeps its path, because CMake remembers where nvcc was, and a program its library."""
    parent = cache_folder() / "emulator-toolkits" if is_plain(cache_folder()) else scratch
    folder = parent / digest(EmulatedToolchain.of(toolchain, library).identity, str(library))[:16]
    if not folder.exists():
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=parent) as partial:
            lay_out(toolchain.toolkit, library, Path(partial, "new"))
            with suppress(OSError):  # Another command has just made the same.
                Path(partial, "new").rename(folder)
    return folder


def emulating(
    toolchain: Toolchain,
    toolkit: Path,
    log: Path,
    capability: int,
    users: Mapping[str, str] = os.environ,
) -> dict[str, str]:
    """The user's own environment, in which builds take `toolkit` and programs write to `log`."""
    environment = with_toolkit(toolkit, users)
    libraries = filter(None, (str(toolkit / "lib"), users.get("LD_LIBRARY_PATH")))
    return environment | {
        "NVCC_CCBIN": users.get("NVCC_CCBIN", str(toolchain.compiler.cxx)),
        "LD_LIBRARY_PATH": os.pathsep.join(libraries),
        "LD_RUN_PATH": str(toolkit / "lib"),
        LOG_VARIABLE: str(log),
        COUNTS_VARIABLE: "1",
        "CLINIC_EMULATOR_ARCH": str(capability),
    }


def users_source(file: str) -> tuple[str, list[str]]:
    return file, as_text(Path(file).read_bytes()).split("\n") if Path(file).is_file() else []


def build_files(
    toolchain: Toolchain, toolkit: Path, sources: Sequence[Path], arch: str, scratch: Path
) -> Finished:
    """Makes `app` in `scratch`, with whichever of the usual flags the errors call for."""
    environment = with_toolkit(toolkit, toolchain.build_environment(scratch))
    # From the user's folder, so that messages name files as the user does.
    names = [f"./{each}" if str(each).startswith("-") else str(each) for each in sources]
    command = [str(toolkit / "bin/nvcc"), f"-arch={arch}", *names, "-o", str(scratch / "app")]
    flags = {
        "-rdc=true": _NEEDS_DEVICE_LINK,
        "--extended-lambda": _NEEDS_LAMBDAS,
        "-lnvrtc": _NEEDS_NVRTC,
    }
    while True:
        done = run_step(command, Path.cwd(), environment, _BUILD_SECONDS)
        wanted = [k for k, sign in flags.items() if k not in command and sign.search(done.output)]
        if done.succeeded or not wanted:
            return done
        command += wanted
