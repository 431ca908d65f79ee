"""Endless programs, interruptions, the cache, and two runs at once."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest

from clinic.process.step import run_step
from support.commands import COMMAND, clinic, copy_lesson, edit, environment, verify


@pytest.fixture
def lesson(tmp_path):
    return copy_lesson(tmp_path / "gallery", "host-scale")


@pytest.fixture
def own(lesson):
    return ("--lessons", lesson.parent.parent)


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize(
    ("body", "timeout", "reason"),
    [
        ("for (volatile bool go = true; go;) {}", 1, "stopped after 1 s"),
        ('for (;;) puts("more and more and more and more and more");', 200, "more than 64 MB"),
    ],
    ids=["loop", "output"],
)
def test_an_endless_program_is_stopped(lesson, own, body, timeout, reason):
    edit(lesson / "fixed/main.cpp", "int main() {", f"int main() {{ {body}")
    status, results = verify(*own, "--variant", "fixed", "--timeout", timeout)
    assert (status, results["host-scale/fixed"]["verdict"]) == (1, "fix-fails")
    assert reason in results["host-scale/fixed"]["reason"]


def test_a_build_file_with_endless_output_is_stopped(lesson, own):
    edit(lesson / "fixed/Makefile", "$(CXX) $^ -o $@", "yes more output")
    status, results = verify(*own, "--variant", "fixed")
    assert status == 1
    assert "more than 2 MB" in results["host-scale/fixed"]["reason"]


@pytest.mark.parametrize("job_control", ["", "set -m;"], ids=["same-group", "own-group"])
def test_a_step_ends_with_all_of_its_children(tmp_path, job_control):
    script = f"{job_control} sleep 600 & echo $!"
    finished = run_step(("bash", "-c", script), tmp_path, {"PATH": "/usr/bin:/bin"}, 300)
    assert finished.succeeded
    wait_until(lambda: is_gone(int(finished.output.split()[-1])), 20)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_child_and_no_half_written_entry(lesson, own, tmp_path, number):
    pid_file, cache, scratch = tmp_path / "pid", tmp_path / "cache", tmp_path / "scratch"
    scratch.mkdir()
    edit(lesson / "fixed/Makefile", "$(CXX) $^ -o $@", f"sleep 600 & echo $$! > '{pid_file}'; wait")
    with subprocess.Popen(
        [*COMMAND, "verify", "--variant", "fixed", *own],
        env=environment({"CLINIC_CACHE": cache, "TMPDIR": scratch}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: pid_file.exists() and pid_file.read_text().strip())
        before = {each for each in (cache / "builds").iterdir() if each.name[0] != "."}
        process.send_signal(number)
        output = process.communicate(timeout=60)[0]
    assert process.returncode == 128 + number
    assert "Traceback" not in output
    wait_until(lambda: is_gone(int(pid_file.read_text())), 20)
    assert set((cache / "builds").iterdir()) == before
    assert list(scratch.iterdir()) == []


def test_two_runs_at_once_share_one_cold_cache(tmp_path):
    command = [*COMMAND, "verify", "--json", "printf-undefined", "--variant", "broken"]
    env = environment({"CLINIC_CACHE": tmp_path})
    runs = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE) for _ in range(2)]
    reports = [json.loads(each.communicate()[0]) for each in runs]
    assert [each["runs"][0]["results"][0]["verdict"] for each in reports] == ["ok", "ok"]
    assert all((each / "build.json").exists() for each in (tmp_path / "builds").iterdir())


def test_builds_are_cached_by_content_failed_ones_too_and_runs_never_are(lesson, own, tmp_path):
    tally = tmp_path / "tally"
    edit(lesson / "broken/Makefile", "$(CXX) $^ -o $@", f"echo build >> '{tally}'; $(CXX) -lnone")
    edit(
        lesson / "fixed/main.cpp",
        "int main() {",
        f'int main() {{ fputs("run\\n", fopen("{tally}", "a"));',
    )

    def done_by(*arguments):
        tally.write_text("")
        verify(*own, *arguments)
        return sorted(tally.read_text().split())

    assert done_by() == ["build", "run"]
    (lesson / "broken/main.cpp").touch()
    assert done_by() == ["run"]
    assert done_by("--variant", "broken", "--no-cache") == ["build"]
    assert done_by("--variant", "broken", "--arch", "sm_86") == ["build"]
    edit(lesson / "broken/main.cpp", "2.5F", "3.5F")
    assert done_by("--variant", "broken") == ["build"]


def test_a_damaged_cache_entry_is_built_again(tmp_path):
    arguments = ("printf-undefined", "--variant", "broken")
    env = {"CLINIC_CACHE": tmp_path}
    verify(*arguments, env=env)
    for record in tmp_path.glob("builds/*/build.json"):
        record.write_bytes(record.read_bytes()[:20])
    assert verify(*arguments, env=env)[1]["printf-undefined/broken"]["verdict"] == "ok"


def test_a_cache_that_cannot_be_written_is_one_message(tmp_path):
    (tmp_path / "file").touch()
    done = clinic("verify", "link-order", env={"CLINIC_CACHE": tmp_path / "file"})
    assert done.returncode == 3
    assert str(tmp_path / "file") in done.stderr
