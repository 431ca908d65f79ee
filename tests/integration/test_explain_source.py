"""A user's own source file: `explain` compiles it, and `emulate` adds what only a run shows."""

import json
import re

import pytest

from clinic.errors import MachineError
from clinic.explain import compiling
from clinic.explain.removed import hand_kept, table
from clinic.toolchain.query import release
from removed_names import LIBRARIES, declared, has
from support.commands import clinic

KERNEL = "#include <cstdio>\n__global__ void k(int *a, float x) {{\n  {}\n}}\n"


def explained(folder, name, text, *options):
    (folder / name).write_text(text)
    before = sorted(folder.rglob("*"))
    done = clinic("explain", "--json", name, *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    assert sorted(folder.rglob("*")) == before
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "statement", "cause", "compiles"),
    [
        ("a.cu", "a[0] == 1;", "comparison-for-assignment", True),
        ("a.cu", 'printf("%d\\n", x);', "printf-format", True),
        ("a.cuh", 'printf("%f %f\\n", x);', "printf-format", True),
        ("a.cu", "__syncthreads;", "missing-syncthreads", True),
        ("a.cu", "a[0] = powf(x, 2);", "pow-truncation", True),
        ("a, $(b) c.cu", "a[threadIdx + 1] = 1;", "builtin-index-no-member", False),
    ],
)
def test_errors_and_warnings_lead_to_the_line(
    toolchain, tmp_path, name, statement, cause, compiles
):
    document = explained(tmp_path, name, KERNEL.format(statement))
    first = document["findings"][0]
    assert (first["id"], first["file"], first["source_line"]) == (cause, name, 3)
    assert (document["read_as"], document["compiles"]) == ("source", compiles)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", "int f(void) { return threadIdx.x; }\n"),
        ("a.cpp", "#include <thrust/device_vector.h>\nthrust::device_vector<int> v(4);\n"),
    ],
)
def test_other_sources_go_to_the_host_compiler(toolchain, tmp_path, name, text):
    assert explained(tmp_path, name, text)["findings"][0]["id"] == "cuda-in-cpp-file"


@pytest.mark.parametrize("name", ["a.cu", "my a.cu"])
def test_sibling_headers_are_found_and_named(toolchain, tmp_path, name):
    (tmp_path / "my src").mkdir()
    (tmp_path / "up.h").write_text("")
    (tmp_path / "my src/k.cuh").write_text(KERNEL.format('printf("%d", x);'))
    document = explained(tmp_path, f"my src/{name}", '#include "../up.h"\n#include "k.cuh"\n')
    [finding] = document["findings"]
    assert (finding["file"], finding["source_line"]) == ("my src/k.cuh", 3)
    assert document["compiles"]


def test_it_is_never_run_and_points_to_the_emulator(toolchain, tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "a.cu").write_text(f'#include <cstdio>\nint main() {{ fopen("{ran}", "w"); }}\n')
    done = clinic("explain", "a.cu", cwd=tmp_path)
    assert (done.returncode, ran.exists()) == (0, False)
    assert "clinic emulate a.cu" in done.stdout

    (tmp_path / "a.cu").write_text("int main() { return widht; }\n")
    done = clinic("explain", "a.cu", cwd=tmp_path)
    assert "does not compile" in done.stdout
    assert 'a.cu(1): error: identifier "widht"' in done.stderr


@pytest.mark.parametrize("name", ["a.cu", "a.cpp"])
def test_an_error_that_no_finding_explains_is_named(toolchain, tmp_path, name):
    known = "#include <cuda_runtime.h>\nvoid f(void* p) { cudaMaloc(&p, 4); }\n"
    (tmp_path / name).write_text(known)
    assert "unexplained" not in clinic("explain", name, cwd=tmp_path).stdout
    (tmp_path / name).write_text(f"{known}int* q = 1.5;\nint* r = 2.5;\n")
    shown = clinic("explain", name, cwd=tmp_path).stdout
    assert "misspelt-name" in shown
    assert re.search(rf"2 errors unexplained, starting with:\n{name}[(:]3\b", shown)


def test_refusals(tmp_path):
    (tmp_path / "a.cu").touch()
    (tmp_path / "log").touch()
    for arguments, message in [
        (["b.cu"], "no file b.cu"),
        (["a.cu", "--toolkit", "9.1"], "no such toolkit"),
        (["log", "--toolkit", "12.9"], "compiles a source file"),
    ]:
        done = clinic("explain", *arguments, cwd=tmp_path)
        assert (done.returncode, message in done.stderr) == (2, True)


def test_with_no_toolkit_it_says_how_to_get_one(monkeypatch, tmp_path):
    monkeypatch.setattr(compiling, "default_toolkit", lambda: None)
    (tmp_path / "a.cu").touch()
    with pytest.raises(MachineError, match="clinic toolkit install"):
        compiling.explain_source(tmp_path / "a.cu", [], None)


def test_nvcc_lacks_the_removed_names_and_has_their_replacements(toolchain):
    toolkit = toolchain.toolkit
    version = release(toolkit.version)[:2]
    gone = {
        name: hand_kept().use.get(name, each.use)
        for name, each in table().names.items()
        if release(each.first_without) <= version and not re.search(r"\.(h|cuh)$", name)
    }
    uses = [*filter(None, gone.values()), *(each.use for each in hand_kept().earlier)]
    names = {x for use in uses for x in re.findall(r"\b(?:cu|CU|thrust::|std::)[\w:]+", use)}
    if version < (13, 0) or not all(has(toolkit, each) for each in LIBRARIES):
        names = set()
    assert declared(toolkit, {*gone, *names, "cudaMalloc"}) == {*names, "cudaMalloc"}


def emulated(folder, text):
    (folder / "a.cu").write_text(text)
    done = clinic(
        "emulate", "a.cu", "--report", "r.json", cwd=folder, env={"CUDA_VISIBLE_DEVICES": "-1"}
    )
    return done, json.loads((folder / "r.json").read_text())


def test_emulate_says_what_an_unchecked_program_does_with_no_gpu(toolchain, tmp_path):
    main = "int main() {\n  k<<<1, 1>>>(0, 2);\n  cudaDeviceSynchronize();\n}\n"
    done, report = emulated(tmp_path, KERNEL.format('printf("%d", (int)powf(x, 2));') + main)
    assert (done.returncode, report["findings"]) == (0, [])
    assert [(each["lesson"], each["places"][0]["line"]) for each in report["notes"]] == [
        ("pow-truncation", 3),
        ("no-visible-device", 6),
    ]
    assert "clinic show no-visible-device" in done.stderr


def test_a_leak_does_not_hide_slow_lines(toolchain, tmp_path):
    main = "int main() { int *a; if (!cudaMalloc(&a, 1 << 20)) k<<<1, 64>>>(a, 1); }\n"
    done, report = emulated(tmp_path, KERNEL.format("a[threadIdx.x * 1024] = 1;") + main)
    assert (done.returncode, [each["kind"] for each in report["findings"]]) == (1, ["leak"])
    assert (report["slow"][0]["lesson"], report["notes"]) == ("uncoalesced-access", [])
