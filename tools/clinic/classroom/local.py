"""Judging programs on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console

from clinic.classroom.course import Course
from clinic.classroom.grader import Grader, open_grader
from clinic.classroom.programs import Program, Programs
from clinic.classroom.rounds import Rounds
from clinic.classroom.stored_result import StoredResult
from clinic.process.sandbox import Sandbox
from clinic.report.terminal import printable, progress_bar
from clinic.toolchain.tools import Toolchain

_WHERE = {"bubblewrap": "in bubblewrap", "user": "as another user", None: "with NO sandbox"}


@dataclass(frozen=True)
class Local:
    course: Course
    toolchain: Toolchain
    sandbox: Sandbox | None
    jobs: int
    console: Console

    def judge(self, programs: Sequence[Program]) -> None:
        stored = Programs(self.course)
        with open_grader(self.course, self.toolchain, self.sandbox) as grader:
            todo = [each for each in programs if _could_add_to(grader, stored.result(each))]
            state, profile = grader.device.state, grader.device.profile
            gpu = state.gpu.name if state.gpu else f"no GPU ({state.problem})"
            where = _WHERE[self.sandbox.name if self.sandbox else None]
            count = f"{len(todo)} distinct program{'s' * (len(todo) != 1)}"
            self.console.print(printable(f"Judging {count} {where}: CUDA {profile.toolkit}, {gpu}"))
            with progress_bar(self.console, len(todo)) as advance:
                Rounds(grader, self.jobs, advance).judge(todo)


def _could_add_to(grader: Grader, result: StoredResult | None) -> bool:
    """One more machine with no GPU would find the same as the last."""
    if result is None or grader.device.state.gpu:
        return True
    is_all_that_shows = result.state == "unsolved" or result.lacked == "gpu"
    return not is_all_that_shows or result.toolkit != grader.device.profile.toolkit
