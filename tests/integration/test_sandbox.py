"""What a student's program can reach, and how much it can use."""

import os
import socket
import sys
from pathlib import Path

import pytest

from clinic.errors import MachineError
from clinic.files import write_files
from clinic.paths import LESSONS
from clinic.process import sandbox
from clinic.process.bubblewrap import open_bubblewrap
from clinic.process.limits import Limits
from clinic.process.scratch import scratch_folder
from clinic.results import Limit
from clinic.toolchain.environment import base_environment
from support.commands import run
from support.courses import RIGHT, assign, grade, hand_in, program, result_of, scores

pytestmark = pytest.mark.usefixtures("bubblewrap")
SMALL = Limits(memory_mb=200, disk_mb=16, processes=16)


@pytest.fixture
def folder():
    with scratch_folder() as scratch:
        (scratch / "program").mkdir()
        yield scratch / "program"


@pytest.fixture
def shell(toolchain, folder):
    def run_line(line, seconds=20, secret=(), readable=()):
        opened = open_bubblewrap(toolchain, SMALL, secret, readable)
        environment = base_environment(folder.parent)
        return opened.run(
            ("bash", "-c", line), folder.parent, "program", environment, seconds, ["program"]
        )

    return run_line


def test_it_has_no_network_not_even_loopback(shell):
    with socket.create_server(("127.0.0.1", 0)) as server:
        line = f"echo >/dev/tcp/127.0.0.1/{server.getsockname()[1]}"
        assert run("bash", "-c", line).returncode == 0
        assert "Connection refused" in shell(line).output


def test_it_sees_neither_answers_nor_other_processes_and_writes_nowhere_else(shell, tmp_path):
    write_files(tmp_path, {"tools/tool": b"shown", "tools/course/fix": b"", "tools/all.zip": b"x"})
    (tmp_path / "link").symlink_to(tmp_path / "tools")
    secret = [tmp_path / "tools/course", tmp_path / "tools/all.zip"]
    places = (LESSONS, Path.home() / ".bashrc", "/etc/passwd", f"/proc/{os.getpid()}")
    line = f"ls -d {' '.join(map(str, places))} 2>/dev/null; cd {tmp_path}/link; cat * 2>/dev/null;"
    line += "ls course; for each in / /usr /dev . course; do touch $each/x 2>/dev/null && pwd; done"
    assert shell(line, secret=secret, readable=[tmp_path / "link"]).output == "shown"


def test_it_has_no_rights_of_root(shell):
    said = shell("id -u; grep CapEff /proc/self/status").output.split()
    assert (said[0] != "0", int(said[2], 16)) == (True, 0)


def test_only_plain_files_come_back(shell, folder, tmp_path):
    (tmp_path / "answer").write_text("secret")
    shell(
        f"ln -s {tmp_path}/answer app; mkfifo pipe; echo 1 >a.so.1; ln -s a.so.1 a.so; echo >../x"
    )
    assert {each.name: each.read_text() for each in folder.iterdir()} == dict.fromkeys(
        ("a.so", "a.so.1"), "1\n"
    )
    assert not (folder.parent / "x").exists()


def test_an_archive_that_the_program_writes_itself_stays_in_its_folder(shell, folder, monkeypatch):
    # As if it had reached the descriptor, which it can where the grader is not root.
    monkeypatch.setattr(sandbox, "_INSIDE", sandbox._INSIDE.replace("4>&- ", ""))
    rename = "--transform 's,^a,program/../../escaped,;s,^b,program/kept,;s,^c,bin/make,'"
    shell(f"touch a b c; tar -cPf - {rename} a b c >&4; kill -9 $PPID")
    assert not (folder.parent / "bin").exists()
    assert [each.name for each in folder.iterdir()] == ["kept"]
    assert not (folder.parent.parent / "escaped").exists()


def test_a_step_that_is_killed_from_outside_is_not_the_programs_failure(shell):
    with pytest.raises(MachineError, match="it was killed"):
        shell("kill $PPID")


@pytest.mark.parametrize("place", [".", "/tmp", "/dev/shm"])
def test_the_disk_is_capped(shell, place):
    line = f"for n in 1 2 3; do head -c 10M /dev/zero >{place}/$n; done"
    assert "No space left on device" in shell(line).output


def test_output_and_time_are_capped_and_nothing_is_left(shell):
    assert shell("yes").stopped == Limit("output", 0.5)
    mark = f"987.{os.getpid()}"
    assert shell(f"setsid sleep {mark} & sleep {mark}", 0.5).stopped == Limit("time", 0.5)
    assert run("sh", "-c", f"sleep 0.3; grep -l '[9]{mark[1:]}' /proc/*/cmdline").stdout == ""


def test_processes_are_capped(shell):
    line = "exec sh -c 'for n in $(seq 40); do sleep 5 & echo $n; done'"
    lines = shell(line).output.splitlines()
    assert (8 < len(lines) <= 17, "fork" in lines[-1].lower()) == (True, True)


def test_memory_is_capped_for_one_process_and_for_all(shell):
    hold = "dd if=/dev/zero bs={}M count=1 | sleep 10"
    assert "memory exhausted" in shell(hold.format(300).replace("10", "0")).output
    together = shell(" & ".join([hold.format(120)] * 2))
    assert together.stopped == Limit("memory", 200)


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests have run it as an ordinary user")
def test_the_caps_hold_for_an_ordinary_user_too():
    script = """
import encodings.ascii, grp, os, pwd, shutil
from pathlib import Path
from clinic.process.bubblewrap import Bubblewrap, Limits, base_environment, scratch_folder, view
shown = view(map(Path, ("/usr", "/bin", "/lib", "/lib64")), [])
sandbox = Bubblewrap(Limits(processes=16, memory_mb=200), Path(shutil.which("bwrap")), (*shown,))
os.setgroups([]), os.setgid(65534), os.setuid(65534)
hold = "dd if=/dev/zero bs=120M count=1 | sleep 10"
for line in ("for n in $(seq 40); do sleep 5 & done", "unshare -U true", f"{hold} & {hold}"):
    with scratch_folder() as scratch:
        print(sandbox.run(("sh", "-c", line), scratch, ".", base_environment(scratch), 20))
"""
    done = run(sys.executable, "-c", script, env={"TMPDIR": "/tmp"})
    forks, namespace, memory = done.stdout.splitlines() or done.stderr
    assert ("fork" in forks, "unshare failed" in namespace, "what='memory'" in memory) == (
        True,
    ) * 3


@pytest.mark.skipif(os.geteuid() != 0, reason="it becomes an ordinary user")
def test_before_linux_5_14_the_cap_on_processes_is_still_the_programs_own():
    script = """
import encodings.ascii, grp, os, pwd, resource, shutil, threading, time
from pathlib import Path
from clinic.process.bubblewrap import Bubblewrap, Limits, base_environment, scratch_folder, view
shown = view(map(Path, ("/usr", "/bin", "/lib", "/lib64")), [])
sandbox = Bubblewrap(Limits(processes=16), Path(shutil.which("bwrap")), (*shown,))
os.setgroups([]), os.setgid(65534), os.setuid(65534)
os.uname = lambda: os.uname_result(("Linux", "", "4.18.0-553.el8", "", ""))
for _ in range(40):
    threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
for line in ("ulimit -u", "for n in $(seq 40); do sleep 9 & done; wait"):
    with scratch_folder() as scratch:
        done = sandbox.run(("bash", "-c", line), scratch, ".", base_environment(scratch), 20)
        print(done.stopped or done.output.strip())
"""
    done = run(sys.executable, "-c", script, env={"TMPDIR": "/tmp"})
    kernels_cap, flood = done.stdout.splitlines() or done.stderr
    # Such a kernel would count the user's 40 other threads against the program.
    assert (int(kernels_cap) >= 40 + 16, flood) == (True, str(Limit("processes", 16)))


def test_one_bad_submission_costs_the_others_nothing(tmp_path):
    limits = "[limits]\nrun_seconds = 5\nbuild_seconds = 60\nmemory_mb = 500"
    course, classmate = assign(tmp_path, more=limits), tmp_path / "hand-ins/right/task-1/main.cpp"
    fix = course / "lessons/host/host-scale/fixed/main.cpp"
    build = "app:\n\tg++ -std=c++17 -I../common/include {} -o app\n".format
    shared = "memset(mmap(0, 1 << 30, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 1 << 30); pause();"
    bad = {
        "answer": (program(build_file=build(fix)), "No such file"),
        "classmate": (program(build_file=build(classmate)), "No such file"),
        "link": (program(build_file=f"app:\n\tln -s {fix} app\n"), "no file named app"),
        "loop": (program("for (volatile bool go = true; go;) {}"), "stopped after 5 s"),
        "memory": (program(shared), "more than 500 MB"),
        "noisy": (program(build_file="app:\n\tyes\n"), "printing more than"),
        "disk": (program(build_file="app:\n\techo No space left on device; false\n"), "No space"),
    }
    killer = program(f"kill(getppid(), SIGKILL); {RIGHT}")
    hand_in(tmp_path, {k: v[0] for k, v in bad.items()} | {"right": program(), "killer": killer})
    students = grade(course)[1]
    assert scores(students) == dict.fromkeys(bad, 0) | {"right": 10, "killer": None}
    for name, (_, words) in bad.items():
        result = result_of(course, name)
        assert words in result["reason"] + result["diagnostic"], name
    assert result_of(course, "loop")["retried"] == [result_of(course, "loop")["reason"]]
