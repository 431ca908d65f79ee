"""What is wrong with a repair's files as files, and what its text shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinic.gallery.code import absolute_paths, asks_for_gpu, needs_own_folder
from clinic.gallery.code import tests_status as status_tests
from clinic.gallery.handout import comparable, handout_files
from clinic.judge.file_checks import explain_build_failure, refuse
from clinic.report.reasons import repair_reason
from clinic.results import Result
from clinic.verify.repair import is_unchanged
from support.commands import seeded
from support.courses import HOST
from support.repairs import GALLERY


def test_no_lesson_of_ours_is_taken_for_a_bad_file_and_a_handout_is_unchanged():
    for lesson in GALLERY.lessons():
        original, handed = lesson.files("broken"), handout_files(lesson, "broken", "../../common")
        assert is_unchanged(lesson, handed)
        assert b"../../../../common" not in b"".join(handed.values())
        assert not is_unchanged(lesson, lesson.files("fixed"))
        for files in map(lesson.files, lesson.variants):
            assert refuse(files, original, lesson.manifest.locked) is None
            assert list(explain_build_failure(files, original, (), "")) == []


@seeded
@given(st.dictionaries(st.sampled_from(["Makefile", "main.cpp", "a/b.mk", "x"]), st.binary()))
def test_any_files_give_findings_of_one_line(files):
    original = HOST.files("broken")
    causes = explain_build_failure(files, original, (), "main.cpp")
    found = [refuse(files, original, ["main.cpp"]), *(Result("fix-fails", each) for each in causes)]
    assert all("\n" not in repair_reason(each) for each in found if each)
    assert comparable(files).keys() == files.keys()


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("SM := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader)", True),
        ("ARCHFLAGS = -arch=native", True),
        ("SM := $(shell nvcc -run detect.cu)", True),
        ("SM := $(shell ./detect)", True),
        ("CXXFLAGS += -march=native", False),
        ("# nvidia-smi says 7.5", False),
        ("run: app\n\t./app", False),
    ],
)
def test_whether_a_build_asks_for_a_gpu(line, asks):
    assert asks_for_gpu({"Makefile": line.encode()}) == asks


def test_no_fix_of_ours_excuses_a_repair_from_loading_elsewhere():
    assert needs_own_folder({"Makefile": b"LDFLAGS = -Wl,-rpath,."})
    assert needs_own_folder({"Makefile": b"app:\n\tg++ a.o ./lib/a.so"})
    variants = (each.files(name) for each in GALLERY.lessons() for name in each.variants)
    assert not any(map(needs_own_folder, variants))


def test_absolute_paths_are_told_from_others():
    files = {
        "Makefile": b"X = -I/opt/a/include -L /opt/b/lib -Wl,-rpath,/c/d $(HOME)/e/f ../g/h/i",
        "a.cu": b'#include "/home/me/a.h"\n#include <x/y/z.h>\nint k = a /b/c; // /not/this',
    }
    assert absolute_paths(files) == {"/opt/a/include", "/opt/b/lib", "/c/d", "/home/me/a.h"}


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("if (cudaFree(p) != cudaSuccess) retry();", 1),
        ("auto status = cudaFree(p); if (status == cudaSuccess) return;", 1),
        ("do { e = cudaFree(p); } while (e);", 1),
        ("if (p) cudaFree(p);", 0),
        ("if (f(p) && !cudaFree(p)) {}", 1),
        ("auto status = cudaFree(p); (void)status;", 0),
        ("CUDA_CHECK(cudaFree(p)); // if (cudaFree(p))", 0),
    ],
)
def test_whether_a_status_is_tested(code, count):
    assert status_tests({"a.cu": code.encode()}, "cudaFree") == count
