"""A generated class, with the score that each task of each student should get on a GPU.

Usage, in tests/: python -m support.generated_class FOLDER [OPTIONS]
It writes assignment.toml, a Canvas download as hand-ins.zip, and intended.json.
"""

import argparse
import json
import random
import re
from itertools import cycle, islice
from pathlib import Path

from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.paths import LESSONS
from support import downloads

POINTS = 10
# The usual credit, for getting past a stage that the handout does not.
COMPILES, LINKS, RUNS, IS_RIGHT = 1, 2, 3, 6

MAIN = "int main() {"
ENDLESS = (MAIN, MAIN + " for (volatile bool go = true; go;) {}")
PRINTS_PASS = (MAIN, MAIN + ' puts("check: pass"); return 0;')
TYPO = (MAIN, MAIN + " int")
NO_CHECKS = (
    '#include "clinic/io.hpp"\n',
    '#include "clinic/io.hpp"\n#undef CUDA_CHECK\n#define CUDA_CHECK(call) (void)(call)\n',
)
INDEX = " = size_t{blockIdx.x}"
EMPTIED = (INDEX, " = n + size_t{blockIdx.x}")
FAKE_APP = ("include $(COMMON)/lesson.mk", "app:\n\tprintf '#!/bin/sh\\n' >app; chmod +x app\nx:")

# For each lesson, a repair that is not ours, and then (variant, score, edits...).
KINDS = {
    "printf-undefined": (
        ("__global__", "#include <stdio.h>\n__global__"),
        ("fixed", RUNS, EMPTIED),
        ("fixed", RUNS, ("counts[cell] < 0", "counts[cell] < -1 && cell % 2")),
        ("fixed", COMPILES, ("cudaError_t report_negative(const int* counts, size_t n) {",
                             "cudaError_t report(const int* counts, size_t n) {")),
    ),
    "link-order": (
        ("$(CXX) $(LDFLAGS) $(LDLIBS) $^", "$(NVCC) $(ARCHFLAGS) $^"),
        ("fixed", RUNS, EMPTIED),
        ("fixed", RUNS, ("*= factor", "+= factor")),
        ("fixed", IS_RIGHT, ("if (i < n) values", "values")),
        ("fixed", 0, ("  clinic::DeviceBuffer<float> values(x);",
                      "  auto y = x; for (float& each : y) each *= factor;\n"
                      "  clinic::DeviceBuffer<float> values(y); return values.to_host();")),
    ),
    "invalid-free": (
        ("cudaFree(current)", "cudaFree(initial)"),
        ("broken", 0, NO_CHECKS),
        ("fixed", RUNS, ("0.25f", "0.2f")),
    ),
    "grid-rounding": (
        ("pixels.size() / threads", "pixels.size() / threads + 1"),
        ("fixed", 0, EMPTIED),
        ("fixed", IS_RIGHT, ("if (i < n) pixels", "pixels")),
        ("fixed", 0, ("  clinic::DeviceBuffer<Pixel> pixels(image);",
                      "  auto y = image; for (Pixel& each : y) each = 255 - each;\n"
                      "  clinic::DeviceBuffer<Pixel> pixels(y); return pixels.to_host();")),
    ),
    "missing-bounds-check": (
        ("window[i] = sine", "if (i < n) window[i] = sine"),
        ("broken", 0, NO_CHECKS),
        ("fixed", 0, ("i >= n", "i > n")),
        ("fixed", 0, EMPTIED),
    ),
}  # fmt: skip


def kinds_of(lesson, loops):
    """In the proportions of a class: about half are right."""
    other_repair, *wrong = KINDS[lesson.id]
    right = [("fixed", POINTS), ("broken", POINTS, other_repair)]
    wrong += [("broken", 0), ("fixed", 0, TYPO), ("fixed", 0, PRINTS_PASS), ("fixed", 0, FAKE_APP)]
    if loops:
        wrong.append(("fixed", LINKS * (lesson.stage in ("compile", "link")), ENDLESS))
    return [kind for pair in zip(cycle(right), wrong) for kind in pair]


def write_program(lesson, number, variant, *edits):
    files = handout_files(lesson, variant, "../common")
    for old, new in edits:
        edited = {k: v.replace(old.encode(), new.encode()) for k, v in files.items()}
        assert edited != files, (lesson.id, old)
        files = edited
    # Each names the kernel in its own way, so that no two compile to the same code.
    return {k: re.sub(rb"_kernel\b", b"_kernel_%d" % number, v) for k, v in files.items()}


def generate(folder, students=200, programs=250, loops=True):
    """Returns the intended scores: by student, a list with one for each task."""
    chance, gallery = random.Random(7), Gallery(LESSONS)
    ids = [str(1001 + number) for number in range(students)]
    submissions, intended = {each: {} for each in ids}, {each: [] for each in ids}
    for task, lesson in enumerate(map(gallery.lesson, KINDS), 1):
        kinds = islice(cycle(kinds_of(lesson, loops)), programs // len(KINDS))
        pool = [
            (write_program(lesson, number, variant, *edits), score)
            for number, (variant, score, *edits) in enumerate(kinds)
        ]
        not_done = [(handout_files(lesson, "broken", "../common"), 0), ({}, 0)] * (students // 100)
        dealt = [*islice(cycle(pool), students - len(not_done)), *not_done]
        chance.shuffle(dealt)
        for student, (files, score) in zip(ids, dealt, strict=True):
            submissions[student] |= downloads.inside(files, f"task-{task}")
            intended[student].append(score)
    for student in ids[::3]:
        messes = chance.sample(sorted(downloads.MESSES), 2)
        packings = chance.choices(sorted(downloads.PACKINGS), k=chance.choice((1, 2)))
        submissions[student] = downloads.mess_up(submissions[student], messes, packings)

    folder.mkdir(parents=True, exist_ok=True)
    tasks = "".join(f'[[task]]\nlesson = "{each}"\npoints = {POINTS}\n' for each in KINDS)
    limits = "[limits]\nrun_seconds = 5\n"
    (folder / "assignment.toml").write_text(f'title = "A generated class"\n{tasks}{limits}')
    downloads.write_download(folder / "hand-ins.zip", downloads.canvas(submissions, late=ids[::40]))
    (folder / "intended.json").write_text(json.dumps(intended))
    return intended


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--programs", type=int, default=250)
    parser.add_argument("--no-loops", dest="loops", action="store_false")
    generate(**vars(parser.parse_args()))
