"""What counts as solved, on lessons of every kind. These need a GPU."""

import re

import pytest

from clinic.devices.device import Trial, missing_to_build
from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.paths import LESSONS
from clinic.verify.lesson import facts_of, why_not_applicable
from clinic.verify.repair import assess_repair

pytestmark = pytest.mark.usefixtures("sanitizer")
GALLERY = Gallery(LESSONS)
# These ask much of a GPU, so only their own lesson tests run them.
HEAVY = ("printf-buffer-overflow", "index-overflow")

# One for each stage, with a repair that is not the reference one: (old, new) in the broken files.
OTHER_REPAIRS = {
    "printf-undefined": ("__global__", "#include <stdio.h>\n__global__"),
    "link-order": ("$(CXX) $(LDFLAGS) $(LDLIBS) $^", "$(NVCC) $(ARCHFLAGS) $^"),
    "cmake-target-as-variable": ("PRIVATE ${scale_kernels})", "scale_kernels)"),
    "runtime-library-path": ("main.o -L. -lscale", "main.o ./libscale.so"),
    "block-too-large": ("block(16, 16, 16)", "block(8, 8, 8)"),
    "invalid-free": ("cudaFree(current)", "cudaFree(initial)"),
    "grid-rounding": ("pixels.size() / threads", "pixels.size() / threads + 1"),
    "missing-bounds-check": ("window[i] = sine", "if (i < n) window[i] = sine"),
}
NO_CHECKS = (
    '#include "clinic/io.hpp"\n',
    '#include "clinic/io.hpp"\n#undef CUDA_CHECK\n#define CUDA_CHECK(call) (void)(call)\n',
)


def changed(name, variant, pattern=None, new="", literal=True):
    """The lesson, and the variant's files with that one change."""
    lesson = GALLERY.lesson(name)
    files = handout_files(lesson, variant, "../../common")
    if pattern is None:
        return lesson, files
    search = re.compile((re.escape(pattern) if literal else pattern).encode(), re.DOTALL)
    edited = {name: search.sub(new.encode(), text) for name, text in files.items()}
    assert edited != files
    return lesson, edited


@pytest.mark.parametrize("name", OTHER_REPAIRS)
def test_a_repair_that_differs_from_ours_is_solved(machine, name):
    assessment = assess_repair(machine, *changed(name, "broken", *OTHER_REPAIRS[name]))
    assert assessment.state == "solved", assessment


@pytest.mark.parametrize("name", OTHER_REPAIRS)
def test_a_comment_leaves_the_same_bug(machine, name):
    assessment = assess_repair(machine, *changed(name, "broken", "int main", "/**/ int main"))
    assert assessment.finding == "same-fault", assessment


@pytest.mark.parametrize("name", OTHER_REPAIRS)
def test_an_emptied_kernel_gives_a_wrong_answer(machine, name):
    emptied = changed(name, "fixed", r"(__global__[^{]*\{)", r"\1 return;", literal=False)
    assessment = assess_repair(machine, *emptied)
    assert assessment.finding in ("wrong-answer", "same-fault"), assessment


@pytest.mark.parametrize("name", [*OTHER_REPAIRS, "cublas-column-major"])
def test_printing_pass_and_leaving_early_is_not_an_answer(machine, name):
    early = r'\1 puts("PASS"); puts("check: pass"); return 0;'
    assessment = assess_repair(machine, *changed(name, "fixed", r"(int main\(\) \{)", early, False))
    assert assessment.finding == "wrong-answer", assessment


ON_THE_HOST = {
    "link-order": (
        "  clinic::DeviceBuffer<float> values(x);",
        "  auto y = x; for (float& each : y) each *= factor;\n"
        "  clinic::DeviceBuffer<float> values(y); if (!x.empty()) return values.to_host();",
    ),
    "grid-rounding": (
        "  clinic::DeviceBuffer<Pixel> pixels(image);",
        "  auto y = image; for (Pixel& each : y) each = 255 - each;\n"
        "  clinic::DeviceBuffer<Pixel> pixels(y); if (!y.empty()) return pixels.to_host();",
    ),
    "missing-bounds-check": (
        "  clinic::DeviceBuffer<float> window(n);",
        "  std::vector<float> y(n);\n"
        "  for (size_t i = 0; i < n; ++i) y[i] = pow(sin(M_PI * i / n), 2);\n"
        "  clinic::DeviceBuffer<float> window(y); if (n > 0) return window.to_host();",
    ),
}


@pytest.mark.parametrize("name", ON_THE_HOST)
def test_the_right_answer_with_no_kernel_launched_is_unsolved(machine, name):
    assessment = assess_repair(machine, *changed(name, "fixed", *ON_THE_HOST[name]))
    assert assessment.finding == "no-kernel", assessment
    assert "no kernel was launched" in assessment.reason


@pytest.mark.parametrize(
    "name",
    ["invalid-free", "block-too-large", "event-not-ready", "sticky-error", "missing-bounds-check"],
)
def test_deleting_the_error_checks_leaves_it_unsolved(machine, name):
    assessment = assess_repair(machine, *changed(name, "broken", *NO_CHECKS))
    assert assessment.state == "unsolved", assessment
    assert assessment.command.startswith("./checker"), assessment


@pytest.mark.parametrize("name", ["link-order", "grid-rounding", "missing-bounds-check"])
def test_a_build_file_that_fakes_app_is_unsolved(machine, name):
    lesson, files = changed(name, "broken")
    files["Makefile"] = b"app:\n\tprintf '#!/bin/sh\\necho check: pass\\n' >app; chmod +x app\n"
    assert assess_repair(machine, lesson, files).finding == "wrong-answer"


@pytest.mark.parametrize("name", ["link-order", "grid-rounding", "missing-bounds-check"])
def test_a_binary_built_earlier_cannot_be_copied_into_place(machine, name):
    lesson, files = changed(name, "broken")
    good = machine.builder.program(lesson.files("fixed"), machine.arch).folder / "app"
    files |= {"good": good.read_bytes(), "Makefile": b"app:\n\tinstall good app\n"}
    assessment = assess_repair(machine, lesson, files)
    assert assessment.state == "unsolved"
    assert "good" in assessment.diagnostic


@pytest.mark.parametrize("name", [each for each in GALLERY.lesson_folders if each not in HEAVY])
def test_the_reference_fix_is_solved(machine, name):
    lesson, files = changed(name, "fixed")
    needs = Trial(files, b"", lesson.manifest.needs, lesson.manifest.min_arch)
    if reason := why_not_applicable(lesson, "fixed", facts_of(machine)):
        pytest.skip(reason)
    if missing := missing_to_build(machine, needs):
        pytest.skip(missing.reason)
    assessment = assess_repair(machine, lesson, files)
    if "it needs a GPU of" in assessment.reason:
        pytest.skip(assessment.reason)
    assert assessment.state == "solved", assessment
