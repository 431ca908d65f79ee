"""Times `clinic explain` against one small compile, and against itself on a tenth of the input.

Usage, on a quiet machine: .venv/bin/python benchmarks/explain.py
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MB = 1 << 20
SMALL_KERNEL = "__global__ void twice(float* x) { x[threadIdx.x] *= 2; }\n"
FAULT = "nvcc fatal   : Unsupported gpu architecture 'compute_35'\n"
NOISE = """\
[{0}/99999] Building CUDA object src/CMakeFiles/core.dir/part_{0}.cu.o
/usr/local/cuda/bin/nvcc -O3 -arch=sm_80 -Iinclude -c src/part_{0}.cu -o part_{0}.cu.o
src/part_{0}.cu({0}): warning #177-D: variable "unused_{0}" was declared but never referenced
ptxas info    : Used 32 registers, 376 bytes cmem[0]
g++ part_{0}.cu.o -lcudart -o test_{0}
"""


def measure(command: Sequence[str | Path], status: int = 0) -> tuple[float, float, bytes]:
    """Seconds, peak memory in MB, and the output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout
        output = process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"{command} did not exit with {status}, so its time means nothing: {output!r}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024, output


def explain(log: Path, expected: str) -> tuple[float, float]:
    seconds, memory, output = measure((ROOT / "clinic", "explain", "--json", log))
    if [each["id"] for each in json.loads(output)["findings"]][:1] != [expected]:
        sys.exit(f"{log.name} was not answered with {expected}, so its time means nothing")
    return seconds, memory


def write_build_log(path: Path, size: int, line_end: str = "\n") -> Path:
    """The bug is at the very end, so all of it must be read."""
    with path.open("w") as log:
        part = written = 0
        while written < size:
            part += 1
            written += log.write(NOISE.format(part).replace("\n", line_end))
        log.write(FAULT)
    return path


def write_usual_log(path: Path) -> Path:
    record = json.loads(max((ROOT / "lessons/records").glob("*.json")).read_bytes())
    result = next(each for each in record["runs"][0]["results"] if each["lesson"] == "link-order")
    noise = "".join(NOISE.format(part) for part in range(40))
    path.write_text(f"{noise}{result['command']}\n{result['diagnostic']}\n")
    return path


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "small.cu").write_text(SMALL_KERNEL)
        nvcc = ("nvcc", "-c", folder / "small.cu", "-o", folder / "small.o")
        usual = write_usual_log(folder / "usual.log")
        # In turns, so that a change in the machine's load falls on both alike.
        turns = [(measure(nvcc)[0], explain(usual, "link-order")[0]) for _ in range(7)]
        compile_time, usual_time = (statistics.median(each) for each in zip(*turns, strict=True))
        ten, _ = explain(write_build_log(folder / "10.log", 10 * MB), "arch-removed")
        hundred, memory = explain(write_build_log(folder / "100.log", 100 * MB), "arch-removed")
        one_line, _ = explain(write_build_log(folder / "line.log", 10 * MB, " "), "arch-removed")
        (folder / "binary").write_bytes(os.urandom(10 * MB))
        os.truncate(folder / "100.log", 300 * MB)
        binary, too_large = (
            measure((ROOT / "clinic", "explain", folder / each), status=2)[0]
            for each in ("binary", "100.log")
        )

    print(f"one small compile {compile_time:.2f} s, a usual log {usual_time:.2f} s,")
    print(f"10 MB {ten:.1f} s, 100 MB {hundred:.1f} s, one 10 MB line {one_line:.1f} s")
    figures = (
        ("a usual log / one small compile", usual_time / compile_time, 0.4),
        ("100 MB / 10 MB", hundred / ten, 12),
        ("peak memory for 100 MB, in MB", memory, 200),
        ("one 10 MB line / 10 MB of lines", one_line / ten, 3),
        ("refusing binary / one small compile", binary / compile_time, 0.4),
        ("refusing 300 MB / one small compile", too_large / compile_time, 0.4),
    )
    for label, value, limit in figures:
        print(f"{label:<38}{value:>8.2f}  {'within' if value <= limit else 'OVER'} {limit}")
    return int(any(value > limit for _, value, limit in figures))


if __name__ == "__main__":
    sys.exit(main())
