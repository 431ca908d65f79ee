"""`clinic watch`, driven through a terminal."""

import fcntl
import os
import pty
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from support.commands import COMMAND, clinic, copy_lesson, edit, environment


class Terminal:
    def __init__(self, root, columns=200, lines=50):
        self.main, self.side = pty.openpty()
        self.resize(columns, lines)
        self.process = subprocess.Popen(
            (*COMMAND, "watch"),
            cwd=root,
            env=environment({"TERM": "xterm", "COLUMNS": None, "LINES": None}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.side),
            # A run in the background inherits it ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self._output = b""

    def resize(self, columns, lines):
        fcntl.ioctl(self.main, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def press(self, keys):
        os.write(self.main, keys.encode())

    def shows(self, words):
        """Waits for a whole screen with these words on it, and returns that screen."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            screen = self._output.rpartition(b"\x1b[J")[2].decode(errors="replace")
            screen = re.sub(r"\x1b\[(\d*)C", lambda move: " " * int(move[1] or 1), screen)
            screen = re.sub(r"\x1b\[[\d;?]*\w|\r(?!\n)", "", screen)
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
    if opened.main is not None:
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


def test_keys_in_the_list_and_a_resize(terminal):
    terminal.shows("still the same bug")
    # Ctrl-Right and F1 end in letters, and are not those keys.
    terminal.press("\x1b[1;5C\x1bOPL")
    terminal.shows("> unsolved   host-scale")
    for key, chosen in (("j", "second"), (" ", "third"), ("k", "second"), ("b", "host-scale")):
        terminal.press(key)
        terminal.shows(f"> unsolved   {chosen}")
    terminal.press("\x1b")
    assert "Checked" not in terminal.shows("still the same bug")
    terminal.resize(60, 10)
    terminal.process.send_signal(signal.SIGWINCH)
    rows = terminal.shows("more below").split("\r\n")
    assert (len(rows), max(map(len, rows)) <= 60) == (10, True)


@pytest.mark.parametrize(("ending", "status"), [("\x03", 130), ("\x04", 0), ("rq", 0), ("", 0)])
def test_it_ends_at_once_in_a_slow_check(root, terminal, ending, status):
    terminal.shows("still the same bug")
    edit(root / "host/host-scale/Makefile", "$(CXX)", "sleep 500; $(CXX)")
    terminal.shows("Checking...")
    if ending:
        terminal.press(ending)
    else:
        os.close(terminal.main)
        terminal.main = None
    assert terminal.process.wait(60) == status
    assert not ending or termios.tcgetattr(terminal.side)[3] & termios.ECHO


def test_saves_do_not_grow_the_cache_past_its_cap(root, tmp_path, monkeypatch, request):
    monkeypatch.setenv("CLINIC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CLINIC_CACHE_MB", "2")
    terminal = request.getfixturevalue("terminal")
    terminal.shows("still the same bug")
    for number in range(3):
        text = f"char filler[1 << 20] = {{{number + 1}}};\nint main() {{ return {number + 40}; }}\n"
        (root / "host/host-scale/main.cpp").write_text(text)
        terminal.shows(f"status {number + 40}")
        files = filter(Path.is_file, (tmp_path / "cache").rglob("*"))
        assert sum(path.stat().st_size for path in files) <= 2e6


def test_only_watch_imports_prompt_toolkit(root):
    done = clinic("hint", cwd=root, command=(sys.executable, "-X", "importtime", "-m", "clinic"))
    assert (" typer" in done.stderr, "prompt_toolkit" in done.stderr) == (True, False)
