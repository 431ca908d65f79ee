"""Builds a user's files with the real nvcc, against the emulator in place of the CUDA runtime."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from clinic.errors import MachineError
from clinic.paths import EMULATOR
from clinic.process.step import Finished, run_step
from clinic.toolchain.tools import Toolchain

_SECONDS = 900
_NVIDIAS_FUNCTION = re.compile(
    r"(?m)^ +U ((?:__cuda|cuda|cublas|cufft|curand|cusolver|cusparse|cudnn|nccl|nvrtc|cu)[A-Z]\w*)$"
)


class DoesNotBuild(Exception):
    """With the compiler's output."""


def build_program(
    toolchain: Toolchain, sources: Sequence[Path], arch: str, library: Path, scratch: Path
) -> tuple[Path, str]:
    """Returns the program, and the compiler's warnings."""
    environment, nvcc = toolchain.build_environment(scratch), _nvcc(toolchain, scratch / "cuda")
    printed: list[str] = []

    def run(*command: str | Path) -> Finished:
        # From the user's folder, so that messages name files as the user does.
        done = run_step([*map(str, command)], Path.cwd(), environment, _SECONDS)
        if not done.succeeded:
            raise DoesNotBuild("".join(printed) + done.output)
        return done

    objects = [scratch / f"{number}.o" for number in range(len(sources))]
    for source, each in zip(sources, objects, strict=True):
        name = f"./{source}" if str(source).startswith("-") else source
        printed.append(run(nvcc, f"-arch={arch}", "-lineinfo", "-g", "-c", name, "-o", each).output)
    wanted = _NVIDIAS_FUNCTION.findall(run("nm", "--undefined-only", *objects).output)
    program, lacking = scratch / "app", scratch / "lacking.c"
    lacking.write_text(_stand_ins(wanted))
    # Fixed addresses, so that a call in the host's code can be traced to its line.
    run("g++", "-no-pie", "-pthread", "-o", program, *objects, library, "-x", "c", lacking)
    return program, "".join(printed)


def _nvcc(toolchain: Toolchain, folder: Path) -> Path:
    """nvcc takes its programs from beside the link that starts it."""
    if not toolchain.toolkit.nvcc.with_name("nvcc.profile").exists():
        raise MachineError(
            f"the emulator cannot use {toolchain.toolkit.nvcc}, which is not in a toolkit's own "
            "folder. Run `clinic toolkit install`, and choose that one with --toolkit."
        )
    nvcc = toolchain.toolkit.alone_in(folder).nvcc
    nvcc.with_name("fatbinary").rename(nvcc.with_name("fatbinary.real"))
    shutil.copyfile(EMULATOR / "fatbinary", nvcc.with_name("fatbinary"))
    nvcc.with_name("fatbinary").chmod(0o755)
    return nvcc


def _stand_ins(names: Sequence[str]) -> str:
    """Weak, so that only those which the emulator lacks are linked. To call one ends the run."""
    return "void clinic_emulator_lacks(const char*);\n" + "".join(
        f'__attribute__((weak)) void {name}(void) {{ clinic_emulator_lacks("{name}"); }}\n'
        for name in sorted(set(names))
    )
