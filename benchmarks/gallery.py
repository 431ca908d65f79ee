"""Times a cold verify of the whole gallery on a GPU, beside the machine's speed at compiling.

Usage, on a GPU machine with 16 cores: .venv/bin/python benchmarks/gallery.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, SMALL_KERNEL

from clinic.process.step import available_cores

LIMIT_SECONDS = 120


def small_compile_seconds(folder: Path) -> float:
    """With one on every core: a virtual machine's cores slow each other down."""

    def compile_one(core: int) -> float:
        start = time.perf_counter()
        subprocess.run(("nvcc", "-c", "small.cu", "-o", f"{core}.o"), cwd=folder, check=True)
        return time.perf_counter() - start

    (folder / "small.cu").write_text(SMALL_KERNEL)
    cores = available_cores()
    with ThreadPoolExecutor(cores) as pool:
        return statistics.median(pool.map(compile_one, range(3 * cores)))


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"CLINIC_CACHE": str(folder / "cache")}
        start = time.perf_counter()
        verify = (sys.executable, ROOT / "clinic", "verify", "--require-gpu")
        status = subprocess.run(verify, env=environment, check=False).returncode
        cold = time.perf_counter() - start
        if status != 0:
            sys.exit(f"verify exited with {status}, so its time means nothing")
        # Afterwards, so that verify finds none of the toolkit's files in memory on a new machine.
        small = small_compile_seconds(folder)

    is_within = cold <= LIMIT_SECONDS
    print(f"cold verify on {available_cores()} cores: {cold:.1f} s, ", end="")
    print(f"{'within' if is_within else 'OVER'} {LIMIT_SECONDS}")
    print(f"one small compile, with all cores busy: {small:.2f} s")
    print(f"cold verify / one small compile: {cold / small:.0f}")
    return int(not is_within)


if __name__ == "__main__":
    sys.exit(main())
