"""The full-screen loop. Checks run beside it, so that a key or a newer save is taken at once."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

from rich.console import Console

from clinic.builds.eviction import release
from clinic.devices.device import Device
from clinic.errors import ClinicError
from clinic.gallery.lesson import Lesson
from clinic.learn.keys import read_keys, unbuffered_keys
from clinic.learn.picker import Picker
from clinic.learn.progress import Standing
from clinic.learn.screen import Screen
from clinic.learn.solution import print_solution
from clinic.learn.tutor import check_lesson, check_lessons, make_current, next_hint
from clinic.learn.view import (
    from_here,
    print_hints,
    print_output,
    print_task,
    print_verdict,
    tally,
    write,
)
from clinic.learn.work import snapshot
from clinic.learn.workspace import Workspace
from clinic.process.step import cancelled
from clinic.results import Result, State

_POLL_SECONDS = 0.025
_KEYS = ("hint", "next", "list", "check all", "reset", "solution", "quit")
_CLEAR_WITH_HISTORY = "\x1b[H\x1b[2J\x1b[3J"


class Watch:
    def __init__(self, console: Console, workspace: Workspace, device: Device, lesson: Lesson):
        self._console, self._workspace, self._device = console, workspace, device
        self._screen = Screen(console)
        self._worker = ThreadPoolExecutor(1)
        self._job: Future[Result] | None = None
        self._picker: Picker | None = None
        self._result: Result | None = None
        self._seen: object = None
        self._lesson, self._notice, self._hints = lesson, "", 0
        self._confirming = self._revealed = False

    def run(self) -> None:
        with unbuffered_keys(), self._worker:
            try:
                self._open(self._lesson)
                drawn: object = None
                while True:
                    if (shown := self._shown()) != drawn:
                        self._draw()
                        drawn = shown
                    # During a check it is the verdict, and not a key, that ends the wait.
                    if self._job:
                        wait([self._job], _POLL_SECONDS)
                    if not all(map(self._press, read_keys(0 if self._job else _POLL_SECONDS))):
                        return
                    self._follow()
            finally:
                self._stop()
                with suppress(OSError):  # The terminal may have been closed.
                    self._console.line()

    def _follow(self) -> None:
        if snapshot(self._workspace.folder(self._lesson)) != self._seen:
            self._notice, self._confirming = "", False
            self._start(self._check_one)
        elif self._job and self._job.done():
            try:
                self._result = self._job.result()
            except (ClinicError, OSError) as error:
                self._notice = f"It could not be checked: {error}"
            self._job = None
            release()

    def _press(self, key: str) -> bool:
        """Returns whether to go on."""
        workspace, lesson = self._workspace, self._lesson
        if self._picker:
            self._picker.move(key)
            if key == "enter":
                self._open(self._picker.chosen)
            elif key in ("q", "l", "escape"):
                self._picker = None
            return key != "end"
        if self._confirming:
            self._confirming, self._notice = False, ""
            if key == "y":
                self._stop()
                kept = workspace.reset(lesson)
                self._open(lesson)
                self._notice = f"What you had is kept in {from_here(kept)}" if kept else ""
        elif key == "h":
            self._hints = next_hint(workspace, lesson)
            self._screen.to_end()
        elif key == "n":
            self._open(workspace.after(lesson))
        elif key == "l":
            self._picker = Picker(self._console, workspace, lesson)
        elif key == "c":
            self._start(self._check_all)
        elif key == "r":
            self._confirming = True
            self._notice = (
                "Start this lesson afresh? Your files are kept. y: yes, any other key: no"
            )
        elif key == "s":
            self._revealed, self._screen.top = not self._revealed, 0
        else:
            self._screen.scroll(key)
        return key not in ("q", "end")

    def _open(self, lesson: Lesson) -> None:
        self._stop()
        self._lesson, self._picker, self._notice, self._revealed = lesson, None, "", False
        make_current(self._workspace, lesson)
        self._hints = self._workspace.progress().lessons.get(lesson.id, Standing()).hints
        self._start(self._check_one)

    def _start(self, job: Callable[[], Result]) -> None:
        self._stop()
        self._seen, self._result = snapshot(self._workspace.folder(self._lesson)), None
        self._screen.top = 0
        self._job = self._worker.submit(job)

    def _stop(self) -> None:
        if self._job:
            cancelled.set()
            wait([self._job])
            cancelled.clear()
            self._job = None

    def _check_one(self) -> Result:
        return check_lesson(self._workspace, self._device, self._lesson)

    def _check_all(self) -> Result:
        lessons = self._workspace.lessons
        others = [each for each in lessons if each != self._lesson]
        states: list[State] = []

        def note(_: Lesson, result: Result) -> None:
            states.append(result.state)
            self._notice = f"Checked {len(states)} of {len(lessons)}: {tally(states)}"

        check_lessons(self._workspace, self._device, others, note)
        note(self._lesson, result := self._check_one())
        return result

    def _shown(self) -> object:
        """Changes whenever the screen must."""
        if self._picker:
            return self._picker.chosen.id, self._console.size
        parts = (self._result, self._job, self._notice, self._revealed, self._hints)
        return self._lesson.id, parts, self._screen.top, self._console.size

    def _draw(self) -> None:
        console = self._console
        if self._picker:
            with console.capture() as page:
                self._picker.draw()
        else:
            header = partial(print_task, console, self._workspace, self._lesson)
            fitted = self._screen.fit(header, self._print_body, self._print_footer)
            with console.capture() as page:
                # A newline after the last row would push the first off the screen.
                console.print(fitted, end="")
        console.file.write(_CLEAR_WITH_HISTORY + page.get())
        console.file.flush()

    def _print_body(self) -> None:
        console, workspace, lesson = self._console, self._workspace, self._lesson
        passed = self._result is not None and self._result.state == "solved"
        if (passed or self._revealed) and lesson.has_answer:
            print_solution(console, workspace, lesson)
        if self._result:
            print_output(console, workspace, lesson, self._result)
        if not passed:
            print_hints(console, lesson, self._hints)

    def _print_footer(self) -> None:
        console, workspace, progress = self._console, self._workspace, self._workspace.progress()
        if self._result:
            print_verdict(console, workspace, self._lesson, self._result)
        elif self._job:
            write(console, ("\nChecking...", "dim"))
        if self._notice:
            write(console, (f"\n{self._notice}", "bold"))
        states = (progress.lessons.get(each.id, Standing()).state for each in workspace.lessons)
        write(console, (f"\n{tally(states)}", "dim"))
        lacking = {"hint": not self._lesson.manifest.hints, "solution": not self._lesson.has_answer}
        keys = [key for key in _KEYS if not lacking.get(key)]
        write(console, *(part for key in keys for part in ((key[0], "bold cyan"), f":{key}  ")))
