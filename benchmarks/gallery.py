"""Times a cold verify of the whole gallery on a GPU, beside a bare make of the same programs.

Usage, on a GPU machine with 16 cores: .venv/bin/python benchmarks/gallery.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, measure, write_bare_makefile

from clinic.process.step import available_cores

LIMIT_SECONDS = 120


def main() -> int:
    cores = available_cores()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"CLINIC_CACHE": str(folder / "cache")}
        start = time.perf_counter()
        verify = (sys.executable, ROOT / "clinic", "verify", "--require-gpu")
        status = subprocess.run(verify, env=environment, check=False).returncode
        cold = time.perf_counter() - start
        if status != 0:
            sys.exit(f"verify exited with {status}, so its time means nothing")
        is_within = cold <= LIMIT_SECONDS
        against_limit = f"{'within' if is_within else 'OVER'} {LIMIT_SECONDS}"
        print(f"cold verify on {cores} cores: {cold:.1f} s, {against_limit}", flush=True)
        # Afterwards, so that verify finds none of the toolkit's files in memory on a new machine.
        programs = write_bare_makefile((), folder)
        bare, _ = measure(("make", f"-j{cores}"), folder)

    print(f"bare make of the {programs} programs, with no checker and no run: {bare:.1f} s")
    print(f"cold verify / bare make: {cold / bare:.2f}")
    return int(not is_within)


if __name__ == "__main__":
    sys.exit(main())
