"""Grades that only a GPU can give."""

import json

import pytest
from rich.console import Console

from clinic.classroom import local
from clinic.classroom.course import Course
from clinic.classroom.grader import Grader, SandboxOptions, sandbox_for
from clinic.classroom.local import Local
from clinic.classroom.programs import Programs
from clinic.gallery.handout import handout_files
from clinic.results import SANITIZERS
from support.commands import NO_GPU, clinic, edit
from support.courses import assign, grade, hand_in, result_of, scores
from support.generated_class import generate

pytestmark = pytest.mark.usefixtures("sanitizer", "bubblewrap")


def test_every_kind_of_submission_gets_the_intended_grade(tmp_path):
    intended = generate(tmp_path, students=18, programs=90)
    assert clinic("class", "assign", "assignment.toml", "c", cwd=tmp_path).returncode == 0
    done = clinic("class", "grade", "c", "hand-ins.zip", "--json", cwd=tmp_path)
    unintended = [
        (student["id"], wanted, task)
        for student in json.loads(done.stdout)["students"]
        for wanted, task in zip(intended.pop(student["id"]), student["tasks"], strict=True)
        if task["score"] != wanted
    ]
    assert (unintended, intended, done.returncode) == ([], {}, 0)


def test_a_gpu_finishes_what_was_begun_without_one_and_agrees_with_the_handout(tmp_path):
    course = assign(tmp_path, "grid-rounding")
    edit(course / "handout/task-1/negative.cu", "size() / threads", "size() / threads + 1")
    assert clinic("check", cwd=course / "handout").returncode == 0
    hand_in(tmp_path, {"s1": {"negative.cu": (course / "handout/task-1/negative.cu").read_bytes()}})
    assert scores(grade(course, env=NO_GPU)[1]) == {"s1": None}
    assert scores(grade(course)[1]) == {"s1": 10}
    assert result_of(course, "s1")["clean_under"] == list(SANITIZERS)
    assert scores(grade(course, "--regrade", "s1", env=NO_GPU)[1]) == {"s1": 10}


@pytest.mark.parametrize(("comes_back", "state"), [(True, "solved"), (False, "unchecked")])
def test_a_gpu_that_goes_away_is_not_the_students_fault(
    toolchain, tmp_path, monkeypatch, comes_back, state
):
    course = Course(assign(tmp_path, "grid-rounding"))
    programs, judge = Programs(course), Grader.judge
    program = programs.add("task-1", handout_files(course.lessons["task-1"], "fixed", "../common"))
    outage = pytest.MonkeyPatch()

    def lose_the_gpu_once(*arguments):
        monkeypatch.setattr(Grader, "judge", judge)
        outage.setenv("CUDA_VISIBLE_DEVICES", "-1")
        return judge(*arguments)

    def patience():
        yield 0
        if comes_back:
            outage.undo()
        yield 0

    monkeypatch.setattr(Grader, "judge", lose_the_gpu_once)
    monkeypatch.setattr(local, "PATIENCE", patience())
    try:
        sandbox = sandbox_for(course, toolchain, SandboxOptions())
        Local(course, toolchain, sandbox, 1, Console()).judge([program])
    finally:
        outage.undo()
    result = programs.result(program)
    assert (result.state, "cudaErrorNoDevice" in result.retried[0]) == (state, True)


def test_a_build_that_uses_the_gpu_gets_what_the_students_own_check_says(tmp_path):
    course = assign(tmp_path, "grid-rounding")
    task = course / "handout/task-1"
    edit(task / "negative.cu", "size() / threads", "size() / threads + 1")
    usual = (task / "Makefile").read_text()
    query = "nvidia-smi --query-gpu=compute_cap --format=csv,noheader"
    makefiles = {
        "runs": f"{usual}\t./app\n",
        "asks": f"{usual}ARCHFLAGS = -arch=sm_$(shell {query} | head -n 1 | tr -d .)\n",
        "native": f"{usual}ARCHFLAGS = -arch=native -Werror all-warnings\n",
    }
    for student, makefile in makefiles.items():
        (task / "Makefile").write_text(makefile)
        assert clinic("check", cwd=task).returncode == 0
        hand_in(tmp_path, {student: {each.name: each.read_bytes() for each in task.iterdir()}})
    assert scores(grade(course)[1]) == dict.fromkeys(makefiles, 10)
