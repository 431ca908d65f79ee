"""Against a real Slurm on one node, which .ci/slurm starts."""

import re
import subprocess

import pytest

from support.commands import COMMAND, clinic, copy_lesson, edit, environment, run, verify
from support.courses import (
    RIGHT,
    assign,
    grade,
    hand_in,
    program,
    result_of,
    scores,
    stored_results,
)

WRONG = "for (float& value : values) value += factor;"


@pytest.fixture
def course(tmp_path, bubblewrap, slurm):
    folder = tmp_path / "week 1, 100%"
    loops = {"s1": RIGHT, "s2": WRONG, "s3": f"{RIGHT} // Mine.", "s4": RIGHT}
    hand_in(folder, {name: program(loop) for name, loop in loops.items()})
    return assign(folder)


def test_a_class_is_graded_by_a_job_array(course, slurm):
    options = ("--partition", "teaching", "--account", "cs101", "--sbatch", "--time=5")
    done, students = grade(course, "--slurm", *options, "--per-job", 2, "-j", 1, env=slurm)
    assert (done.returncode, scores(students)) == (0, {"s1": 10, "s2": 0, "s3": 10, "s4": 10})
    assert (len(stored_results(course)), result_of(course, "s1")["sandbox"]) == (3, "bubblewrap")
    number = re.search(r"Slurm job (\d+)", done.stderr)[1]
    jobs = run("scontrol", "--oneliner", "show", "job", number, env=slurm).stdout.splitlines()
    wanted = ("Partition=teaching", "Account=cs101", "gpu:1", "TimeLimit=00:05:00", "=COMPLETED")
    assert [[each for each in wanted if each not in job] for job in jobs] == [[], []]
    assert "Slurm job" not in grade(course, "--slurm", env=slurm)[0].stderr


def test_an_interrupted_command_waits_for_its_jobs_and_sends_no_more(course, slurm):
    submissions, late = course.parent / "hand-ins", "--sbatch=--begin=now+8"
    command = (*COMMAND, "class", "grade", course, submissions, "--slurm", "--gres=gpu:1", late)
    with subprocess.Popen(command, env=environment(slurm), stderr=subprocess.PIPE) as process:
        assert b"Slurm job" in process.stderr.readline()
        process.kill()
    done, students = grade(course, "--slurm", env=slurm)
    assert ("Waiting for" in done.stderr, "Slurm job" in done.stderr) == (True, False)
    assert scores(students) == {"s1": 10, "s2": 0, "s3": 10, "s4": 10}


def test_a_job_that_fails_leaves_its_students_not_graded(course, slurm):
    done, students = grade(course, "--slurm", "--gpus", 0, "--toolkit", "1.0", env=slurm)
    assert (done.returncode, set(scores(students).values())) == (3, {None})
    assert "no such toolkit" in done.stderr


def test_a_refusal_by_sbatch_is_passed_on(course, slurm):
    words = ("class", "grade", course, course.parent / "hand-ins", "--slurm", "--partition", "x")
    done = clinic(*words, env=slurm)
    assert (done.returncode, "invalid partition" in done.stderr.lower()) == (2, True)


def test_verify_runs_its_steps_through_srun_with_the_gpu_that_it_is_given(slurm, tmp_path):
    lesson = copy_lesson(tmp_path, "host-scale")
    given = 'if (!getenv("CUDA_VISIBLE_DEVICES") || getenv("SLURM_JOB_ID")) return 1;'
    edit(lesson / "fixed/main.cpp", "int main() {", f"int main() {{ {given}")
    env, srun = slurm | {"CUDA_VISIBLE_DEVICES": None}, "srun --gpus=1"
    assert verify("--lessons", tmp_path, env=env)[0] == 1
    status, results = verify("--lessons", tmp_path, "--launcher", srun, env=env)
    assert (status, [each["verdict"] for each in results.values()]) == (0, ["ok", "ok"])
    refused = clinic("verify", "--lessons", tmp_path, "--launcher", f"{srun} -p x", env=env)
    assert (refused.returncode, "invalid partition" in refused.stderr.lower()) == (3, True)
