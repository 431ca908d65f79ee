"""`clinic emulate`, and the emulator's runtime and checks on programs that nvcc has built."""

import json
from pathlib import Path

import pytest

from clinic.devices.emulator.log import LESSONS
from clinic.gallery.catalogue import Gallery
from clinic.paths import ROOT
from support.commands import clinic, run

PROGRAMS = ROOT / "tests/fixtures/emulator"
BUGS = {
    "overrun": ("out-of-bounds", "missing-bounds-check"),
    "after-free": ("use-after-free", "shallow-copy-destructor"),
    "host-pointer": ("out-of-bounds", "host-pointer-in-kernel"),
    "device-pointer": ("out-of-bounds", "device-pointer-on-host"),
    "unwritten": ("uninitialized", "uninitialized-device-memory"),
    "lost-update": ("race", "lost-update"),
    "no-barrier": ("race", "missing-syncthreads"),
    "streams": ("missing-sync", "stream-race"),
    "host-early": ("missing-sync", "managed-no-sync"),
    "copy-early": ("missing-sync", "async-copy-early-read"),
    "lost-printf": ("missing-sync", "printf-no-sync"),
    "refused": ("ignored-error", "unchecked-launch"),
    "leak": ("leak", "device-memory-leak"),
}


@pytest.fixture(scope="module")
def bugs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bugs")
    assert clinic("emulate", "--", "nvcc", PROGRAMS / "bugs.cu", cwd=folder).returncode == 0

    def findings(*arguments):
        clinic("emulate", "--report", "out.json", "--", "./a.out", *arguments, cwd=folder)
        report = json.loads((folder / "out.json").read_text())
        assert report["unsupported"] is None
        return report["findings"]

    return findings


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_is_found_on_its_lines_and_its_repair_is_clean(bugs, bug):
    source = (PROGRAMS / "bugs.cu").read_text().splitlines()
    marked = {n for n, line in enumerate(source, 1) if bug in line.partition("  // ")[2].split()}
    (finding,) = bugs(bug)
    assert (finding["kind"], finding["lesson"]) == BUGS[bug]
    assert {each["line"] for each in finding["places"]} == marked
    assert {Path(each["file"]).name for each in finding["places"]} == {"bugs.cu"}
    assert bugs(bug, "repaired") == []


def test_right_programs_are_right_and_clean():
    done = clinic("emulate", PROGRAMS / "right.cu")
    assert (done.returncode, done.stdout) == (0, "sum 1\nlock 1\nthrust 1\nmaths 1\n"), done.stderr
    assert "on the emulator, not on a GPU: 0 findings" in done.stderr


def test_a_graph_of_tensor_core_products_is_right_and_clean():
    done = clinic("emulate", PROGRAMS / "products.cu")
    assert (done.returncode, done.stdout) == (0, "wrong: 0 0 0\n"), done.stderr


def test_a_finding_is_shown_and_reported(tmp_path):
    (tmp_path / "my file.cu").write_text(
        "__global__ void k(int* x) {\n  x[threadIdx.x] = 1;\n}\n"
        "int main() { int* x; cudaMalloc(&x, 40); k<<<1, 11>>>(x); cudaFree(x); }\n"
    )
    done = clinic("emulate", "my file.cu", "--report", "out.json", cwd=tmp_path)
    assert done.returncode == 1
    assert "my file.cu:2: error: out-of-bounds: thread (10,0,0) of block (0,0,0) " in done.stderr
    assert "    2 |   x[threadIdx.x] = 1;" in done.stderr
    (finding,) = json.loads((tmp_path / "out.json").read_text())["findings"]
    assert "element 10" in finding["message"]
    assert finding["places"] == [{"file": str(tmp_path / "my file.cu"), "line": 2}]


def test_arguments_output_and_status_are_the_programs_own(tmp_path):
    (tmp_path / "a.cu").write_text(
        '#include <cstdio>\n__global__ void k(int n) { printf("%d %s\\n", n, "x"); }\n'
        "void launch(int n) { k<<<1, 1>>>(n); cudaDeviceSynchronize(); }\n"
    )
    (tmp_path / "b.cpp").write_text(
        "#include <cstdio>\nvoid launch(int);\n"
        "int main(int n, char** words) { launch(n); puts(words[2]); return 7; }\n"
    )
    done = clinic("emulate", "a.cu", "b.cpp", "--", "c.cu", "--help", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (7, "3 x\n--help\n")


def test_nvrtc_needs_no_flag(tmp_path, toolchain):
    if not toolchain.toolkit.has_library("nvrtc"):
        pytest.skip("this toolkit lacks NVRTC")
    source = "#include <nvrtc.h>\nint main() { int a, b; return nvrtcVersion(&a, &b); }\n"
    (tmp_path / "a.cu").write_text(source)
    done = clinic("emulate", "a.cu", cwd=tmp_path)
    assert done.returncode == 0, done.stderr


def test_a_call_that_the_emulator_lacks_is_named_and_is_no_pass(tmp_path):
    (tmp_path / "a.cu").write_text("int main() { cudaIpcCloseMemHandle(nullptr); }\n")
    done = clinic("emulate", "a.cu", "--report", "out.json", cwd=tmp_path)
    assert done.returncode == 3
    assert json.loads((tmp_path / "out.json").read_text())["unsupported"] == "cudaIpcCloseMemHandle"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["a.cu"], '"nothing" is undefined'),
        (["b.cu"], "there is no file b.cu"),
        (["a.cu", "-O2"], "no option -O2. To give nvcc flags of your own, run it yourself: "),
        (["--use_fast_math", "a.cu"], "`clinic emulate -- sh -c 'nvcc FLAGS FILE.cu -o app && "),
        (["a.cu", "-arch=sm_80"], "no option -arch=sm_80. Did you mean --arch?"),
        (["a.cu", "100"], "arguments, after --"),
        (["a.cu", "--report", "a.cu"], "names a source file"),
        (["--", "a.cu"], "before the --"),
        (["a.cu", "--report", ".."], "name a file"),
        (["--", "./absent"], "cannot be started"),
        (["a.cu", "--arch", "hopper"], "such as sm_75"),
    ],
)
def test_bad_input_is_named(tmp_path, words, said):
    (tmp_path / "a.cu").write_text("int main() { return nothing; }\n")
    done = clinic("emulate", *words, cwd=tmp_path)
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr


def test_a_way_round_a_barrier_is_a_finding_and_a_return_before_it_is_not(tmp_path):
    (tmp_path / "a.cu").write_text(
        "__device__ int x[64];\n"
        "__global__ void leaves() {\n  if (threadIdx.x >= 40) return;\n"
        "  __syncthreads();\n  x[threadIdx.x] = 1;\n}\n"
        "__global__ void skips() {  // No return here.\n"
        "  if (threadIdx.x < 40) { __syncthreads(); x[threadIdx.x] = 2; }\n}\n"
        "int main() { leaves<<<1, 64>>>(); skips<<<1, 64>>>(); return cudaDeviceSynchronize(); }\n"
    )
    said = clinic("emulate", "a.cu", cwd=tmp_path).stderr
    assert said.startswith("a.cu:8: error: barrier: ")
    assert ("only 40 of the block's 64 threads" in said, "1 finding." in said) == (True, True)


def test_an_endless_kernel_is_stopped_by_the_budget_and_a_failed_call_is_noted(tmp_path):
    (tmp_path / "a.cu").write_text(
        "__device__ unsigned x;\n__global__ void k() { for (;;) x = 3 * x + clock(); }\n"
        "int main(int n, char**) { n > 1 ? void(cudaSetDevice(7)) : k<<<1, 1>>>(); }\n"
    )
    done = clinic("emulate", "a.cu", cwd=tmp_path, env={"CLINIC_EMULATOR_BUDGET": "1e6"})
    assert (done.returncode, "a.cu:2: error: deadlock: " in done.stderr) == (1, True), done.stderr
    assert "budget of 1000000 instructions" in done.stderr
    done = clinic("emulate", "a.cu", cwd=tmp_path, env={"CLINIC_EMULATOR_BUDGET": "1,000"})
    assert (done.returncode, "such as 1e9" in done.stderr) == (2, True)
    done = clinic("emulate", "a.cu", "--", "fail", cwd=tmp_path)
    assert "note: cudaSetDevice returns cudaErrorInvalidDevice" in done.stderr


def test_a_kernels_loads_are_counted(tmp_path):
    (tmp_path / "a.cu").write_text(
        "__device__ float x[2048];\n"
        "__global__ void k() { __shared__ float s[1024]; int t = threadIdx.x;\n"
        "  s[32 * t] = x[2 * t]; __syncthreads(); x[1024 + t] = s[32 * (31 - t)]; }\n"
        "int main() { k<<<1, 32>>>(); return cudaDeviceSynchronize(); }\n"
    )
    assert clinic("emulate", "a.cu", "--report", "out.json", cwd=tmp_path).returncode == 0
    (kernel,) = json.loads((tmp_path / "out.json").read_text())["kernels"]
    fields = ("name", "global_load_requests", "global_load_sectors", "shared_load_conflicts")
    assert [kernel[each] for each in fields] == ["k", 1, 8, 31]


@pytest.mark.parametrize(("generator", "tool"), [("Ninja", "ninja"), ("Unix Makefiles", "make")])
def test_ones_own_cmake_build_and_tests_run_on_it(tmp_path, generator, tool):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(own CUDA)\nenable_testing()\n"
        "add_executable(app a.cu)\nadd_test(NAME app COMMAND app)\n"
    )
    (tmp_path / "a.cu").write_text(
        "__device__ int total;\n__global__ void k() { total += threadIdx.x; }\n"
        "int main() { k<<<1, 2>>>(); return cudaDeviceSynchronize(); }\n"
    )
    build = f"CUDAARCHS=75 cmake -G '{generator}' -B build && {tool} -C build"
    done = clinic("emulate", "--", "sh", "-c", build, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert (
        "nothing was checked" in clinic("emulate", "--", tool, "-C", "build", cwd=tmp_path).stderr
    )
    done = clinic("emulate", "--", "ctest", "--test-dir", "build", cwd=tmp_path)
    assert (done.returncode, "a.cu:2: error: race" in done.stderr) == (1, True), done.stderr


def test_the_arguments_of_printf_are_no_waste(tmp_path):
    (tmp_path / "a.cu").write_text(
        '#include <cstdio>\n__global__ void k() { printf("%d %d\\n", blockIdx.x, threadIdx.x); }\n'
        "int main() { k<<<1, 32>>>(); return cudaDeviceSynchronize(); }\n"
    )
    done = clinic("emulate", "a.cu", cwd=tmp_path)
    assert (done.returncode, "local memory" in done.stderr) == (0, False), done.stderr


def test_a_program_that_was_built_for_a_gpu_is_unsupported(tmp_path, toolchain):
    (tmp_path / "a.cu").write_text("int main() { return cudaFree(nullptr); }\n")
    assert run(toolchain.toolkit.nvcc, "a.cu", cwd=tmp_path).returncode == 0
    done = clinic("emulate", "--", "./a.out", cwd=tmp_path)
    assert (done.returncode, "NVIDIA's own runtime" in done.stderr) == (3, True), done.stderr


def test_every_cause_has_a_page():
    gallery = Gallery(ROOT / "lessons")
    notes = {each.name for each in (ROOT / "lessons/notes").iterdir()}
    assert set(LESSONS.values()) <= {*gallery.lesson_folders, *notes}
