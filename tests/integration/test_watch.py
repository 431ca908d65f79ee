"""`clinic watch`, driven through a terminal."""

import os
import pty
import re
import select
import shutil
import subprocess
import termios
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinic.learn.keys import split_keys
from support.commands import COMMAND, clinic, copy_lesson, edit, environment, seeded


class Terminal:
    def __init__(self, root, columns=200, lines=50):
        self.main, self.side = pty.openpty()
        self.process = subprocess.Popen(
            (*COMMAND, "watch"),
            cwd=root,
            env=environment({"TERM": "xterm", "COLUMNS": columns, "LINES": lines}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.side),
        )
        self._output = b""

    def press(self, keys):
        os.write(self.main, keys.encode())

    def shows(self, words):
        """Waits for a whole screen with these words on it, and returns that screen."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            screen = self._output.rpartition(b"\x1b[2J")[2].decode(errors="replace")
            screen = re.sub(r"\x1b\[[\d;]*\w", "", screen)
            if words in screen and re.search("q:quit|q: back", screen):
                return screen
            if select.select([self.main], [], [], 0.1)[0]:
                self._output += os.read(self.main, 1 << 16)
        pytest.fail(f"{words!r} was not shown: {self._output[-2000:].decode(errors='replace')}")


@pytest.fixture
def root(tmp_path):
    first = copy_lesson(tmp_path / "gallery", "host-scale")
    for name in ("second", "third"):
        shutil.copytree(first, first.with_name(name))
    clinic("start", tmp_path / "work", "--lessons", tmp_path / "gallery")
    return tmp_path / "work"


@pytest.fixture
def terminal(root, request):
    opened = Terminal(root, *getattr(request, "param", ()))
    yield opened
    opened.process.terminate()
    opened.process.wait()
    os.close(opened.main)
    os.close(opened.side)


def test_a_whole_session(root, terminal):
    source = root / "host/host-scale/main.cpp"
    assert "Edit host/host-scale/main.cpp" in terminal.shows("still the same bug")
    terminal.press("h")
    assert "Hint 2" not in terminal.shows("Hint 1 of 3")

    saved = source.with_name("main.cpp.tmp")
    saved.write_text(source.read_text().replace("float value", "float& value"))
    saved.replace(source)
    screen = terminal.shows("solved: built")
    assert "host-scale  host, 1 of 3" in screen
    assert "The reference main.cpp" in screen

    # A save that leaves the size and the time as they were, as a coarse clock does.
    before = source.stat()
    edit(source, "*= factor", "+= factor")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    terminal.shows("the answer is wrong")

    terminal.press("n")
    terminal.shows("second  host, 2 of 3")
    edit(root / "host/third/main.cpp", "float value", "float& value")
    terminal.press("c")
    terminal.shows("Checked 3 of 3: 1 solved, 0 unchecked, 2 unsolved")
    terminal.press("l")
    assert re.search(r"solved +third", terminal.shows("> unsolved   second"))
    terminal.press("\x1b[A\n")
    terminal.shows("host-scale  host, 1 of 3")
    terminal.press("ry")
    terminal.shows("kept in .clinic/kept/host-scale-1")
    terminal.shows("still the same bug")

    terminal.press("q")
    assert terminal.process.wait(60) == 0
    assert termios.tcgetattr(terminal.side)[3] & termios.ECHO


def test_a_newer_save_does_not_wait_for_a_slow_check(root, terminal):
    build_file = root / "host/host-scale/Makefile"
    terminal.shows("still the same bug")
    edit(build_file, "$(CXX)", "sleep 500; $(CXX)")
    terminal.shows("Checking...")
    edit(build_file, "\tsleep 500; ", "    ")
    terminal.shows("Makefile:6 begins with spaces")


@pytest.mark.parametrize("terminal", [(80, 24)], indirect=True)
def test_a_long_answer_scrolls_between_the_task_and_the_keys(root, terminal):
    def shows(words):
        screen = terminal.shows(words)
        rows = screen.split("\r\n")
        assert len(rows) <= 24
        assert max(map(len, rows)) <= 80
        assert rows[0].startswith("host-scale")
        assert "Edit host/host-scale/main.cpp" in screen
        return screen

    errors = "".join(f"#error number {n} {'wide ' * 20}\n" for n in range(9))
    (root / "host/host-scale/main.cpp").write_text(errors)
    first = shows("more below")
    assert "unsolved: " in first
    for down, up in (("\x1b[B", "\x1b[A"), ("\x1b[6~", "\x1b[5~")):
        assert "more above" not in first
        terminal.press(down)
        shows("more above")
        terminal.press(up)
        assert shows("\n more below") == first
    terminal.press("h")
    assert "more below" not in shows("Hint 1 of 3")


@seeded
@given(st.lists(st.sampled_from(["\x1b[A", "\x1b[1;5C", "\x1bOP", "\x1b[6~", "n", "é", "\r"])))
def test_an_escape_sequence_is_one_key(keys):
    assert len(split_keys("".join(keys))) == len(keys)
