"""The environments in which builds and programs run. They start from nothing: almost anything that
a user sets could hide a bug or fake one."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from clinic.toolchain.query import SYSTEM_PATH

# These say which GPU is ours.
GPU_VARIABLES = ("CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUDA_MPS_PIPE_DIRECTORY")


def is_plain(path: Path) -> bool:
    """nvcc splits paths at commas and expands $ in them; make splits them at spaces."""
    return re.fullmatch(r"[A-Za-z0-9_./+-]+", str(path)) is not None


def base_environment(scratch: Path) -> dict[str, str]:
    # Not C.UTF-8: that leaves LANGUAGE in force, and gives curly quotes.
    path = os.pathsep.join(SYSTEM_PATH)
    return {"LC_ALL": "C", "PATH": path, "HOME": str(scratch), "TMPDIR": str(scratch)}


def run_environment(scratch: Path, libraries: Sequence[Path]) -> dict[str, str]:
    return base_environment(scratch) | {"LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries))}


def gpu_choice() -> dict[str, str]:
    return {name: os.environ[name] for name in GPU_VARIABLES if name in os.environ}


def users_library_folders() -> list[Path]:
    """LD_LIBRARY_PATH without the link stubs, and without "." and its like."""
    folders = map(Path, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    return [each for each in folders if each.is_absolute() and "stubs" not in each.parts]


def driver_folders() -> list[Path]:
    return [each for each in users_library_folders() if (each / "libcuda.so.1").exists()]


def gpu_tools() -> list[Path]:
    """A build may ask the driver's own program which GPU there is."""
    return [Path(each) for each in [shutil.which("nvidia-smi")] if each]
