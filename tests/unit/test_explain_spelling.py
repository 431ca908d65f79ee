"""A misspelt CUDA name gets its right spelling, and a real name or a program's own does not."""

import random

import pytest

from clinic.explain.removed import table
from clinic.explain.spelling import current_names, spelling_facts
from support.explaining import bugs, findings, ids

MEANT = {
    "cudamalloc": "cudaMalloc",
    "cudaMaloc": "cudaMalloc",
    "cudaMemCpy": "cudaMemcpy",
    "cudaMemcyp": "cudaMemcpy",
    "cudaSucess": "cudaSuccess",
    "cudaDevicesynchronize": "cudaDeviceSynchronize",
    "cudaDeviceSynchronise": "cudaDeviceSynchronize",
    "cudaMemcpyHosttoDevice": "cudaMemcpyHostToDevice",
    "cublasSGemm": "cublasSgemm",
    "cublasHandle": "cublasHandle_t",
    "atomicadd": "atomicAdd",
    "__syncThreads": "__syncthreads",
    "__syncthread": "__syncthreads",
    "_syncthreads": "__syncthreads",
    "cudaDeviceProp_t": "cudaDeviceProp",
}


def undefined(*names):
    return "".join(
        f'a.cu({line}): error: identifier "{name}" is undefined\n'
        for line, name in enumerate(names, 1)
    )


@pytest.mark.parametrize(("written", "meant"), MEANT.items())
def test_a_slip_gets_the_right_spelling(written, meant):
    for log in undefined(written), f"a.cpp:3:5: error: '{written}' was not declared in this scope":
        first = findings(log)[0]
        assert (first.id, first.replacement) == ("misspelt-name", meant)
        assert f"Otherwise write {meant}." in first.advice


def test_each_misspelt_name_is_one_bug():
    found = findings(undefined("cudaMaloc", "atomicadd", "cudaMaloc"))
    assert [each.replacement for each in found if each.rank == 1] == ["cudaMalloc", "atomicAdd"]


def test_a_real_name_is_still_blamed_on_the_toolkit():
    assert bugs(undefined("cudaMallocAsync")) == ["toolkit-too-old"]


@pytest.mark.parametrize(
    "name",
    [
        "cudaStatus",
        "cublasDestory",
        "cublasHgemv",
        "cudaMemcpy4D",
        "cudaMemcpyH2D",
        "atomicMul",
        "atomicMaxf",
    ],
)
def test_a_name_that_no_toolkit_has_is_not_blamed_on_the_toolkit_or_the_target(name):
    first = findings(undefined(name))[0]
    assert (first.id, first.replacement) == ("misspelt-name", None)
    assert f"CUDA 13.2 has no {name}." in first.advice


def test_a_variable_whose_type_is_undeclared_is_no_bug_of_its_own():
    names = ("cudaError_t", "cudaStatus")
    log = "".join(f"a.cpp:3:5: error: '{x}' was not declared in this scope\n" for x in names)
    assert bugs(log) == ["cuda-header-path"]


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("cuInit", "cuda.h"),
        ("CUresult", "cuda.h"),
        ("cudaProfilerStart", "cuda_profiler_api.h"),
        ("nvrtcProgram", "nvrtc.h"),
    ],
)
def test_a_name_that_every_toolkit_has_gets_its_header(name, header):
    assert f"Include <{header}>" in findings(undefined(name))[0].advice


def test_advice_on_a_missing_member_names_the_member():
    log = 'a.cu(8): error: class "cudaDeviceProp" has no member "multiprocessorCount"'
    assert "Check the spelling of multiprocessorCount." in findings(log)[0].advice


@pytest.mark.parametrize(
    "name", ["cudaCheckError", "CudaError", "CUDA_ERROR", "cudaD3D11GetDevice", "cudnnCreate"]
)
def test_a_name_that_the_list_cannot_judge_is_left_alone(name):
    assert "misspelt-name" not in ids(undefined(name))


def test_no_name_that_a_toolkit_has_is_called_misspelt():
    names = [*current_names().names, *table().names]
    assert [name for name in names if spelling_facts(name).holding] == []


def test_a_doubled_letter_leads_back_to_its_name_or_to_none():
    chance = random.Random(1)
    runtime = [x for x in current_names().names if x.startswith("cuda") and "Egl" not in x]
    answered = 0
    for name in chance.sample(runtime, 200):
        at = chance.choice([at for at in range(4, len(name)) if name[at].isalpha()])
        meant = spelling_facts(name[:at] + name[at] + name[at:]).terms.get("replacement")
        assert meant in (name, None)
        answered += meant == name
    assert answered >= 190


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("thredIdx", "threadIdx"),
        ("blokcDim", "blockDim"),
        ("warpsize", "warpSize"),
        ("__share__", "__shared__"),
    ],
)
def test_a_misspelt_built_in_is_answered_only_in_cuda_code(written, meant):
    assert findings(undefined(written))[0].replacement == meant
    assert ids(f"pool.cpp:3:5: error: '{written}' was not declared in this scope") == []


@pytest.mark.parametrize(
    "name",
    ["WARP_SIZE", "warp_size", "blockSize", "threadIdx", "_device", "device_", "host", "cost"],
)
def test_a_name_that_is_only_like_a_built_in_is_left_alone(name):
    assert "misspelt-name" not in ids(undefined(name))


def no_storage_class(line):
    return f"a.cu(1): error: this declaration has no storage class or type specifier\n  {line}\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(
            (x, "__global__")
            for x in ("_global_", "__global", "global", "__gloabl__", "__Global__")
        ),
        ("_device_", "__device__"),
    ],
)
def test_a_misspelt_qualifier_gets_its_own_spelling(written, meant):
    found = findings(no_storage_class(f"{written} void scale(float* x) {{"))
    assert [(each.id, each.replacement) for each in found] == [("misspelt-name", meant)]


@pytest.mark.parametrize("line", ["global = 3;", "EXPORT void f();", "__device__ counter = 0;"])
def test_another_declaration_with_no_type_is_no_misspelling(line):
    assert "misspelt-name" not in ids(no_storage_class(line))


def test_a_qualifier_does_not_hide_another_misspelt_name():
    found = findings(undefined("__shared", "thredIdx"))
    assert [(each.id, each.replacement) for each in found] == [
        ("misspelt-name", "__shared__"),
        ("misspelt-name", "threadIdx"),
    ]


def unlinked(*names):
    return "".join(f"m.c:(.text+0x1a): undefined reference to `{name}'\n" for name in names)


@pytest.mark.parametrize("command", ["", "gcc m.o -o app\n", "gcc m.o -o app -lcudart\n"])
def test_no_library_is_blamed_for_a_misspelt_call(command):
    found = findings(command + unlinked("cudaMaloc"))
    assert [(each.id, each.replacement) for each in found] == [("misspelt-name", "cudaMalloc")]


def test_a_missing_library_is_still_found_beside_a_misspelt_call():
    assert bugs(unlinked("cudaMaloc", "cudaFree")) == ["misspelt-name", "missing-cudart"]


@pytest.mark.parametrize("name", ["cudaMemcpy_ptds", "cudamalloc_", "cublasCreate_v2", "cuInit"])
def test_a_symbol_that_is_not_spelt_as_in_a_header_may_be_right(name):
    assert "misspelt-name" not in ids(unlinked(name))


@pytest.mark.parametrize("name", ["cudaFre", "cudaSetup"])
@pytest.mark.parametrize("command", ["", "nvcc m.c -o app\n"])
def test_a_symbol_that_no_toolkit_has_is_not_blamed_on_the_toolkit(command, name):
    assert f"CUDA 13.2 has no {name}." in findings(command + unlinked(name))[0].advice


def test_a_warning_is_enough_and_is_one_bug_with_the_link_error():
    warning = "m.c:3:27: warning: implicit declaration of function 'cudaMaloc'\n"
    assert bugs(warning) == bugs(warning + unlinked("cudaMaloc")) == ["misspelt-name"]


def test_a_barrier_needs_its_underscores():
    assert findings(undefined("syncthreads"))[0].replacement == "__syncthreads"


@pytest.mark.parametrize(
    "name",
    ["cudaBindTexture2D", "cudaUnbindTexture", "cudaBindSurfaceToArray", "cudaGetSurfaceReference"],
)
def test_a_call_that_only_cuda_11_had_is_no_misspelling(name):
    for log in undefined(name), unlinked(name):
        assert bugs(log) == ["texture-reference-removed"]
        assert "misspelt-name" not in ids(log)
