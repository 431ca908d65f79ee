"""Judging programs on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console

from clinic.classroom.bench import Bench, open_bench
from clinic.classroom.course import Course
from clinic.classroom.programs import Program, Programs
from clinic.classroom.results import Result
from clinic.classroom.rounds import Rounds
from clinic.report.terminal import printable, progress_bar
from clinic.toolchain.tools import Toolchain
from clinic.trial.sandbox import Sandbox


@dataclass(frozen=True)
class Local:
    course: Course
    toolchain: Toolchain
    sandbox: Sandbox | None
    jobs: int
    console: Console

    def judge(self, programs: Sequence[Program]) -> None:
        stored = Programs(self.course)
        with open_bench(self.course, self.toolchain, self.sandbox) as bench:
            todo = [each for each in programs if _could_add_to(bench, stored.result(each))]
            state, profile = bench.machine.state, bench.machine.profile
            gpu = state.gpu.name if state.gpu else f"no GPU ({state.problem})"
            walls = "in bubblewrap" if self.sandbox else "with NO sandbox"
            count = f"{len(todo)} distinct program{'s' * (len(todo) != 1)}"
            self.console.print(printable(f"Judging {count} {walls}: CUDA {profile.toolkit}, {gpu}"))
            with progress_bar(self.console, len(todo)) as advance:
                Rounds(bench, self.jobs, advance).judge(todo)


def _could_add_to(bench: Bench, result: Result | None) -> bool:
    """One more machine with no GPU would find the same as the last."""
    if result is None or bench.machine.state.gpu:
        return True
    is_all_that_shows = result.state == "unsolved" or result.lacked == "gpu"
    return not is_all_that_shows or result.toolkit != bench.machine.profile.toolkit
