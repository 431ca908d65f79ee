"""Advice that fits the tool that printed the message, and how it is laid out."""

import io
import os

import pytest

from clinic.explain.diagnose import Explanation, diagnose
from clinic.explain.render import render
from support.explaining import bugs, causes, findings, ids

IN_DOUBT = "nvcc fatal   : Unsupported gpu architecture 'compute_70'\n"
SHIFT = "a.cu(3): error: expression must have integral or unscoped enum type\n  {}\n  ^\n"
UNLINKED = "a.cu:3: undefined reference to `cufftPlan1d'\na.cu:4: undefined reference to `cuInit'\n"


def text(log):
    return render(Explanation(read_as="log", findings=findings(log)))


@pytest.mark.parametrize(
    "finding",
    [
        "sum.cu:5: error: race: thread (0,0,0) writes total\n    5 |   total += 1;\n",
        "sum.cu:5: error: barrier: not all arrive\nsum.cu:9: note: the other threads are here\n",
        "sum.cu:5: note: something\n",
    ],
)
def test_an_emulator_finding_gives_the_lesson_that_it_names(finding):
    (found,) = findings(f"output\n{finding}  Learn more: clinic show lost-update\n")
    assert (found.id, found.line, found.file, found.source_line) == ("lost-update", 2, "sum.cu", 5)


@pytest.mark.parametrize(
    ("kind", "lesson", "others"),
    [
        ("use-after-free", "shallow-copy-destructor", []),
        ("out-of-bounds", "bytes-not-elements", []),
        ("race", "lost-update", ["missing-bounds-check"]),
    ],
)
def test_an_emulator_finding_explains_the_programs_illegal_access(kind, lesson, others):
    printed = "a.cu:9: cudaDeviceSynchronize(): an illegal memory access was encountered\n"
    finding = f"a.cu:5: error: {kind}: thread 0\n  Learn more: clinic show {lesson}\n"
    assert bugs(printed + finding) == [*others, lesson]


@pytest.mark.parametrize(
    ("status", "cause"),
    [("Implicit", "graph-launch-escapes-capture"), ("Unjoined", "capture-unjoined")],
)
def test_a_spoilt_capture_is_one_bug(status, cause):
    later = "a.cu:9: operation failed due to a previous error during capture\n"
    assert bugs(f"{later}a.cu:7: cudaErrorStreamCapture{status}\n") == [cause]


def test_an_emulator_finding_with_an_unknown_lesson_is_passed_over():
    assert not ids("sum.cu:5: error: race: x\n  Learn more: clinic show no-such-lesson\n")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("Unsupported gpu architecture 'sm_70'", "arch-removed"),
        ("Value 'sm_70' is not defined for option 'gpu-architecture'", "arch-too-new"),
    ],
)
def test_the_wording_of_nvcc_settles_an_architecture(message, cause):
    assert ids(f"nvcc fatal   : {message}") == [cause]


def test_advice_on_an_architecture_in_doubt_is_conditional():
    assert [each.advice[:17] for each in findings(IN_DOUBT)] == ["If nvcc --version"] * 2


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        ("13.0", ["arch-removed"]),
        ("8.0", ["arch-too-new"]),
        ("12.4", ["arch-removed", "arch-too-new"]),
    ],
)
def test_after_a_command_nvcc_is_asked_only_when_in_doubt(tmp_path, monkeypatch, release, expected):
    nvcc, asked = tmp_path / "nvcc", tmp_path / "asked"
    nvcc.write_text(f"#!/bin/sh\n: > '{asked}'\necho 'Cuda compilation tools, release {release}'\n")
    nvcc.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def after_make(log):
        return [
            x.id for x in diagnose(io.BytesIO(log.encode()), causes(), tmp_path, "make").findings
        ]

    assert after_make(IN_DOUBT.replace("70", "30")) == ["arch-removed"]
    assert not asked.exists()
    assert after_make(IN_DOUBT) == expected


@pytest.mark.parametrize(
    ("log", "cause", "advice"),
    [
        (SHIFT.format("k<<1,32>>(d);"), "launch-not-configured", "three angle brackets"),
        ('a.cu(5): error: expected a ">>>"', "launch-not-configured", "three angle brackets"),
        (
            'b.cu(2): error: calling a __host__ function("std::basic_ostream<char, '
            'std::char_traits<char> >::operator <<(int)") from a __global__ function("k")',
            "fprintf-in-kernel",
            "Replace std::cout",
        ),
        ("torch.OutOfMemoryError: CUDA out of memory.", "out-of-memory", "no_grad"),
        ("cudaMalloc failed: out of memory", "out-of-memory", "cudaMemGetInfo"),
        (
            "RuntimeError: CUDA error: an illegal memory access was encountered",
            "missing-bounds-check",
            "CUDA_LAUNCH_BLOCKING=1",
        ),
        (
            "CUDA capability sm_120 is not compatible with the current PyTorch installation.",
            "no-kernel-image",
            "built for a newer CUDA",
        ),
        ("RuntimeError: Found no NVIDIA driver on your system.", "driver-too-old", "Install the"),
        ('a.cu(3): error: identifier "curandState" is undefined', "cuda-header-path", "_kernel.h"),
    ],
)
def test_advice_is_in_the_terms_of_what_failed(log, cause, advice):
    first = findings(log)[0]
    assert first.id == cause
    assert advice in first.advice


def test_a_launch_with_two_brackets_and_dim3_is_one_bug():
    log = (
        'a.cu(4): error: no operator "<<" matches these operands\n'
        "            operand types are: void (int *) << dim3\n  k<<a,b>>(d);\n   ^\n"
    )
    assert ids(log) == ["launch-not-configured"]


def test_a_real_shift_is_not_taken_for_a_launch():
    assert not ids(SHIFT.format("int y = x << 1.5f;"))


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("LogicError: cuMemAlloc failed: invalid context", "driver-context-thread"),
        (
            "./a: symbol lookup error: libb.so: undefined symbol: cublasSetWorkspace_v2",
            "mixed-toolkit-versions",
        ),
        ("./a: symbol lookup error: libb.so: undefined symbol: cublasCreate_v2", "missing-cublas"),
        ("g++: error: op.cu.o: No such file or directory", "nvcc-not-found"),
        ("a.go:6:1: could not determine kind of name for C.cuMemAdvise", "toolkit-too-old"),
        ("nvcc error   : 'ptxas' died with status 0xC0000017", "compiler-out-of-memory"),
        ("error: invalid value 'cuda' for '--device <DEVICE>'", "cpu-only-build"),
        (
            "NumbaPerformanceWarning: Grid size 1 will likely result in GPU under-utilization",
            "too-few-blocks",
        ),
    ],
)
def test_wordings_of_wrappers_and_loaders(log, cause):
    assert bugs(log) == [cause]


@pytest.mark.parametrize(
    ("ending", "pointer"),
    [
        ("", "run this, with your build command:\n  clinic fix -- COMMAND"),
        ("make: *** [Makefile:2: app] Error 1\n", "run this:\n  clinic fix -- make"),
    ],
)
def test_clinic_fix_is_named_once_and_make_only_if_the_log_shows_it(ending, pointer):
    shown = text(UNLINKED + ending)
    assert shown.endswith(pointer)
    assert shown.count("clinic fix") == 1
    assert sum("clinic fix" in each.advice for each in findings(UNLINKED + ending)) > 1


def test_further_causes_are_not_a_field_of_the_third():
    assert "\n  Or: " in text("CUDA error: invalid argument")
