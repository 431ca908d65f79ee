"""The GPU as the probe describes it, and choosing a target for it."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from clinic.errors import InputError
from clinic.files import digest, write_atomically
from clinic.paths import cache_folder
from clinic.toolchain.query import ask, fingerprint, release

BASELINE_ARCH = "sm_75"
LAST_CUDA_12 = "12.9"
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Gpu(Struct, frozen=True):
    name: str
    capability: str
    pageable_memory: bool

    @property
    def number(self) -> int:
        """90 for compute capability 9.0."""
        return int(self.capability.replace(".", ""))


class GpuState(Struct, frozen=True):
    """Either a GPU on which the probe's kernel ran, or why there is none."""

    gpu: Gpu | None
    driver: str | None
    problem: str = ""
    # Known even if the kernel did not run.
    capability: str | None = None


def parse_probe(output: str) -> GpuState:
    values = dict(re.findall(r"^(\w+)=(.*)$", output, re.MULTILINE))
    driver = values.get("driver")
    if "error" in values:
        no_driver = driver is None and "InsufficientDriver" in values["error"]
        return GpuState(None, driver, "no NVIDIA driver" if no_driver else values["error"])
    if "name" not in values or not re.fullmatch(r"\d+\.\d", values.get("capability", "")):
        return GpuState(None, driver, f"the probe gave no answer: {output.strip()[-200:]}")
    gpu = Gpu(values["name"], values["capability"], values.get("pageable_memory") == "1")
    return GpuState(gpu, driver, capability=gpu.capability)


def oldest_capability() -> str | None:
    """Of this machine's GPUs, with no toolkit. nvidia-smi is slow, so it is asked once a boot."""
    if (smi := shutil.which("nvidia-smi")) is None:
        return None
    boot = _BOOT_ID.read_bytes() if _BOOT_ID.exists() else b""
    kept = cache_folder() / f"gpus-{digest(boot, fingerprint(Path(smi)))}"
    try:
        said = kept.read_text()
    except OSError:
        said = ask(smi, "--query-gpu=compute_cap", "--format=csv,noheader") or ""
        if said and boot:
            with suppress(OSError):
                write_atomically(kept, said.encode())
    return min(re.findall(r"(?m)^\d+\.\d$", said), key=release, default=None)


def needs_cuda_12(capability: str | None) -> bool:
    """CUDA 13 dropped Maxwell, Pascal and Volta."""
    return capability is not None and release(capability) < (7, 5)


def arch_number(arch: str) -> int:
    return int(arch.removeprefix("sm_"))


def choose_arch(asked: str | None, gpu: Gpu | None, targets: Sequence[int]) -> str:
    """The target asked for; else the GPU's own, or the nearest below it that the toolkit knows."""
    if asked is None:
        fitting = [each for each in targets if gpu and each <= gpu.number]
        return f"sm_{max(fitting)}" if fitting else BASELINE_ARCH
    number = asked.lower().removeprefix("sm_").replace(".", "")
    if number not in map(str, targets):
        known = ", ".join(f"sm_{each}" for each in targets)
        raise InputError(f"--arch {asked}: this toolkit builds for {known}. Choose one of those.")
    return f"sm_{number}"
