"""What this machine has, what does not fit together, and what to do about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from clinic.devices.gpu import GpuDevice, Settings, open_gpu
from clinic.errors import MachineError
from clinic.results import Missing
from clinic.toolchain.gpu import BASELINE_ARCH, GpuState, arch_number
from clinic.toolchain.profile import LIBRARY_NAMES
from clinic.toolchain.query import ask, release, version_in
from clinic.toolchain.toolkit import Toolkit, find_toolkits, is_supported
from clinic.toolchain.tools import Toolchain, assemble_toolchain


@dataclass(frozen=True)
class Check:
    name: str
    # With "limited" some lessons are not-run; with "broken" none can be built.
    status: Literal["ok", "limited", "broken"]
    found: str
    advice: str = ""


def examine(toolkit: Toolkit | None, host_compiler: str | None) -> Iterator[Check]:
    if toolkit is None or not is_supported(toolkit):
        old = [toolkit] if toolkit else find_toolkits()
        found = f"{old[0].version}, and 12.0 or later is needed" if old else "no nvcc was found"
        yield Check("toolkit", "broken", found, "Run `clinic toolkit install`; it needs no root.")
        return
    yield Check("toolkit", "ok", f"CUDA {toolkit.version} at {toolkit.root}")
    yield _libraries(toolkit)
    try:
        toolchain = assemble_toolchain(toolkit, host_compiler)
        with open_gpu(toolchain, Settings()) as device:
            compiler = toolchain.compiler
            yield Check("host compiler", "ok", f"{compiler} at {compiler.cxx}; nvcc builds with it")
            yield _cmake(toolchain)
            yield check_driver(toolkit.version, device.state)
            yield check_gpu(device.state, device.arch)
            yield _sanitizer(toolkit, device)
    except MachineError as error:
        found, _, advice = str(error).partition("\n")
        yield Check("host compiler", "broken", found, advice)


def _libraries(toolkit: Toolkit) -> Check:
    absent = [name for need, name in LIBRARY_NAMES.items() if not toolkit.has_library(need)]
    if not absent:
        return Check("libraries", "ok", ", ".join(LIBRARY_NAMES.values()))
    advice = "Their lessons are not-run. `clinic toolkit install` fetches a toolkit with them."
    return Check("libraries", "limited", f"it lacks {', '.join(absent)}", advice)


def _cmake(toolchain: Toolchain) -> Check:
    if toolchain.cmake:
        return Check("cmake", "ok", f"{toolchain.cmake.version}, with Ninja")
    advice = "The CMake lessons are not-run. Run `python3 -m pip install cmake ninja`."
    return Check("cmake", "limited", "no CMake 3.22 or later with Ninja", advice)


def check_driver(toolkit: str, state: GpuState) -> Check:
    if state.driver is None:
        advice = (
            "Builds work without one. To run programs, install NVIDIA's driver (for WSL2, in "
            "Windows), or start the container with --gpus all."
        )
        return Check("driver", "limited", state.problem, advice)
    found = f"supports CUDA {state.driver}"
    fetch = f"update the driver, or run `clinic toolkit install {state.driver}`."
    if release(state.driver)[0] < release(toolkit)[0]:
        return Check("driver", "limited", found, f"CUDA {toolkit} programs cannot start: {fetch}")
    if release(state.driver) < release(toolkit)[:2]:
        advice = f"Machine code from CUDA {toolkit} runs, but PTX alone does not. For that, {fetch}"
        return Check("driver", "ok", found, advice)
    return Check("driver", "ok", found)


def check_gpu(state: GpuState, arch: str) -> Check:
    gpu = state.gpu
    if gpu is None:
        advice = "Run-time lessons are not-run; `clinic show ID` has their recorded output."
        if state.driver:
            advice += " Check `nvidia-smi`, and CUDA_VISIBLE_DEVICES."
        return Check("gpu", "limited", state.problem if state.driver else "none", advice)
    found = f"{gpu.name}, compute capability {gpu.capability}; a kernel for {arch} ran"
    if gpu.number < arch_number(BASELINE_ARCH):
        advice = f"The lessons are written for {BASELINE_ARCH} and later; some will fail here."
        return Check("gpu", "limited", found, advice)
    if gpu.number != arch_number(arch):
        return Check(
            "gpu", "ok", found, "The toolkit is older than this GPU; a newer one has its target."
        )
    return Check("gpu", "ok", found)


def _sanitizer(toolkit: Toolkit, device: GpuDevice) -> Check:
    path = toolkit.sanitizer()
    if path is None:
        advice = "Lessons that need it are not-run. It comes with NVIDIA's full toolkit."
        return Check("sanitizer", "limited", "compute-sanitizer is not installed", advice)
    found = f"compute-sanitizer {version_in(ask(path, '--version'))} at {path}"
    if device.state.gpu is None:
        return Check("sanitizer", "limited", f"{found}; not tried, for want of a GPU")
    if isinstance(missing := device.sanitizer(), Missing):
        advice = "Lessons that need it are not-run. Some virtual machines and sandboxes forbid it."
        return Check("sanitizer", "limited", missing.reason, advice)
    return Check("sanitizer", "ok", f"{found}; it found a planted error")
