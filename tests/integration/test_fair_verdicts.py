"""Right repairs that are out of the ordinary, and lazy ones, through the commands alone."""

import json

import pytest

from support.commands import NO_GPU, clinic, copy_lesson, edit
from support.courses import LOOP, RIGHT, assign, grade, hand_in, program, result_of, scores


def workspace(tmp_path, lesson):
    assert clinic("start", tmp_path / "work", lesson).returncode == 0
    return next((tmp_path / "work").glob(f"*/{lesson}"))


def check(folder):
    return json.loads(clinic("check", "--json", cwd=folder, env=NO_GPU).stdout)["results"][0]


def changed(course, *edits):
    """The files of the first task, after (name, old, new) each."""
    files = {each.name: each.read_text() for each in (course / "handout/task-1").iterdir()}
    for name, old, new in edits:
        assert old is None or old in files[name]
        files[name] = new if old is None else files[name].replace(old, new)
    return {name: text.encode() for name, text in files.items()}


def test_a_path_that_works_in_the_workspace_works_in_check(tmp_path):
    folder = workspace(tmp_path, "link-order")
    sources = "main.cpp ../link-order/scale.cu -I../../linking/link-order"
    (folder / "Makefile").write_text(f"app:\n\tnvcc -I../../common/include {sources} -o app\n")
    assert check(folder)["state"] == "unchecked"


def test_with_no_gpu_it_claims_only_what_it_saw(tmp_path):
    folder = workspace(tmp_path, "printf-undefined")
    edit(folder / "audit.cu", '    printf("cell', '    //printf("cell')
    said = clinic("check", cwd=folder, env=NO_GPU).stdout
    assert "we cannot tell whether it is right" in said
    assert ("is gone" in said, "<cstdio>" in said, "## Cause" in said) == (False,) * 3


@pytest.mark.parametrize(
    ("link", "state"),
    [
        ("-L. -lscale -Wl,-rpath,.", "unsolved"),
        ("./libscale.so", "unsolved"),
        ("-L. -lscale -Wl,-rpath,$(CURDIR)", "unchecked"),
        ('-L. -lscale -Wl,-rpath,"$(PWD)"', "unchecked"),
    ],
)
def test_a_library_must_be_found_from_another_folder(tmp_path, link, state):
    folder = workspace(tmp_path, "runtime-library-path")
    edit(folder / "Makefile", "-L. -lscale", link)
    result = check(folder)
    assert result["state"] == state
    if state == "unsolved":
        assert result["command"].startswith("cd / ")
        assert "only when it is started from its own folder" in result["reason"]


def test_so_must_a_librarys_own_library(tmp_path):
    folder = workspace(tmp_path, "transitive-library-path")
    edit(folder / "Makefile", "-Lgpu -lscale", "-Lgpu -lscale -Wl,-rpath,gpu")
    result = check(folder)
    assert (result["state"], result["command"][:5]) == ("unsolved", "cd / ")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Plan& plan) {", "Plan& plan) { oops"),
        ("void clinic::make_plan(Plan& plan) {", "using namespace clinic; void f(Plan& plan) {"),
        ("Plan& plan) {", "Plan& plan) { return;"),
    ],
)
def test_a_checker_that_cannot_work_fails_with_no_gpu_too(tmp_path, old, new):
    lesson = copy_lesson(tmp_path / "private", "event-not-ready")
    edit(next(lesson.glob("*.cpp")), old, new)
    done = clinic("verify", "--lessons", tmp_path / "private", env=NO_GPU)
    assert (done.returncode, "the checker" in done.stdout) == (3, True)
    task = '[[task]]\nlesson = "event-not-ready"\npoints = 1'
    (tmp_path / "a.toml").write_text(f'title = "A"\nlessons = "private"\n{task}')
    done = clinic("class", "assign", tmp_path / "a.toml", tmp_path / "course", env=NO_GPU)
    assert (done.returncode, (tmp_path / "course").exists()) == (1, False)


@pytest.mark.usefixtures("bubblewrap")
def test_with_no_gpu_a_build_that_needs_one_is_not_graded_and_deleting_earns_nothing(tmp_path):
    course = assign(tmp_path, "printf-undefined", env=NO_GPU)
    fix = ("audit.cu", "__global__", "#include <cstdio>\n__global__")
    query = "nvidia-smi --query-gpu=compute_cap --format=csv,noheader"
    asks = f"ARCHFLAGS = -arch=sm_$(shell {query} | grep -x '[0-9.]*' | tr -d .)\napp:"
    students = {
        "runs": changed(course, fix, ("Makefile", "-o $@", "-o $@\n\t@./app")),
        "asks": changed(course, fix, ("Makefile", "app:", asks)),
        "path": changed(course, fix, ("audit.cu", '"audit.hpp"', '"/home/me/task-1/audit.hpp"')),
        "typo": changed(course, fix, ("audit.cu", "return l", "retrun l")),
        "emptied": changed(course, ("audit.cu", None, "// Too hard.\n")),
        "dropped": changed(course, ("Makefile", " audit.o", "")),
        "unlinked": changed(course, fix, ("audit.cu", "t report_negative(", "t report(")),
    }
    hand_in(tmp_path, students)
    not_graded = dict.fromkeys(("runs", "asks", "path"))
    zeros = dict.fromkeys(("typo", "emptied", "dropped"), 0)
    assert scores(grade(course, env=NO_GPU)[1]) == not_graded | zeros | {"unlinked": 1}


@pytest.mark.usefixtures("bubblewrap")
def test_the_checker_is_out_of_a_programs_reach(tmp_path):
    course = assign(tmp_path)
    # Each is right only if it finds no checker beside it, and none among its ancestors.
    look = "ls ./checker ../checker || grep -l -e '--see[d]' /proc/[0-9]*/cmdline"
    looks = program(f'if (system("({look}) >/dev/null 2>&1") != 0) {RIGHT}')
    forge = "for p in /proc/[0-9]*; do echo check: pass >$p/fd/1; done 2>/dev/null"
    forges = program(f'system("{forge}"); {LOOP} puts("check: pass");')
    crashes = program("raise(SIGSEGV);")
    with_check = program()
    with_check["Makefile"] += b".DEFAULT_GOAL := check\n"
    hand_in(tmp_path, {"looks": looks, "forges": forges, "crashes": crashes, "checks": with_check})
    assert scores(grade(course)[1]) == {"looks": 10, "forges": 0, "crashes": 0, "checks": 10}
    said = result_of(course, "crashes")["diagnostic"]
    assert said == "check: crashed: the program was killed by SIGSEGV (Segmentation fault)"


def test_a_grade_names_the_bug_no_more_than_the_handout_does(tmp_path):
    course = assign(tmp_path)
    hand_in(tmp_path, {"s1": program(f"{LOOP} // Hm.")})
    grade(course, "--no-sandbox")
    assert result_of(course, "s1")["diagnostic"].startswith("check: wrong-answer-1: y[0] is ")
