"""Where students' programs are judged: one machine, and a sandbox around every build and run."""

import copy
import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from clinic.builds.builder import Builder
from clinic.builds.cache import BuildCache
from clinic.classroom.control import Control, prove_task
from clinic.classroom.course import Course
from clinic.classroom.programs import Program, lesson_hash
from clinic.classroom.stored_result import StoredResult
from clinic.devices.gpu import Builds, Machine, Settings, open_machine
from clinic.errors import ClinicError, MachineError
from clinic.files import Files
from clinic.gallery.lesson import Lesson
from clinic.judge.credit import stage_earned
from clinic.judge.repair import Assessment
from clinic.process.sandbox import Sandbox
from clinic.process.sandbox_setup import open_sandbox
from clinic.process.scratch import scratch_folder
from clinic.report.excerpt import excerpt
from clinic.stages import Stage
from clinic.toolchain.tools import Toolchain
from clinic.verify.lesson import facts_of
from clinic.verify.repair import assess_repair, bugs_here

_MAX_DIAGNOSTIC_LINES = 40
_MAX_LOG_LINES = 200


@dataclass(frozen=True)
class SandboxOptions:
    wanted: bool = True
    # Beside the course itself.
    secret: Sequence[Path] = ()
    readable: Sequence[Path] = ()


class _Apart:
    """Programs come from a builder that shares nothing; the tools of the trial are the clinic's."""

    def __init__(self, programs: Builds, own: Builds) -> None:
        self.program = programs.program
        self.checker, self.probe, self.tracer = own.checker, own.probe, own.tracer


class Grader:
    def __init__(
        self, course: Course, toolchain: Toolchain, machine: Machine, sandbox: Sandbox | None
    ) -> None:
        self.course, self.machine = course, machine
        self._toolchain, self._sandbox = toolchain, sandbox

    def control(self, task: str) -> Control:
        with self._apart() as machine:
            return prove_task(machine, self.course.lessons[task], self.course.plan.seed)

    def assess(self, task: str, files: Files) -> Assessment:
        lesson, seed = self.course.lessons[task], self.course.plan.seed
        try:
            with self._apart() as machine:
                return assess_repair(machine, lesson, files, seed, graded=True)
        # A program can print "No space left on device", and must not end the run by that.
        except (ClinicError, OSError) as error:
            return Assessment("unchecked", str(error))

    def result(
        self, program: Program, assessment: Assessment, retried: Sequence[str]
    ) -> StoredResult:
        lesson, plan = self.course.lessons[program.task], self.course.plan
        outcome, state = assessment.outcome, self.machine.state
        return StoredResult(
            state=assessment.state,
            finding=assessment.finding,
            reason=assessment.reason[:1000],
            earned=self._earned(lesson, assessment),
            clean_under=outcome.clean_under,
            source_hash=program.source_hash,
            lesson_hash=lesson_hash(lesson),
            seed=plan.seed,
            toolkit=self.machine.profile.toolkit,
            host_compiler=self.machine.profile.compiler,
            gpu=state.gpu.name if state.gpu else None,
            driver=state.driver,
            sandbox="bubblewrap" if self._sandbox else "none",
            limits=plan.limits,
            date=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
            lacked=outcome.missing.what if outcome.missing else None,
            retried=tuple(retried),
            command=assessment.command[:1000],
            diagnostic=excerpt(assessment.diagnostic, assessment.evidence, _MAX_DIAGNOSTIC_LINES),
            log=excerpt(outcome.log, assessment.evidence, _MAX_LOG_LINES),
        )

    def _earned(self, lesson: Lesson, assessment: Assessment) -> Stage | None:
        bugs = bugs_here(lesson, facts_of(self.machine))
        return stage_earned(bugs, assessment, "gpu" in lesson.manifest.needs)

    @contextmanager
    def _apart(self) -> Iterator[Machine]:
        """Nothing that one program builds reaches another, or stays on the disk."""
        with scratch_folder() as scratch:
            seconds = self.course.plan.limits.build_seconds
            builder = Builder(self._toolchain, BuildCache(scratch), None, self._sandbox, seconds)
            machine = copy.copy(self.machine)
            machine.builder = _Apart(builder, self.machine.builder)
            yield machine


def sandbox_for(
    course: Course, toolchain: Toolchain, sandbox_options: SandboxOptions
) -> Sandbox | None:
    if not sandbox_options.wanted:
        return None
    try:
        secret = (course.folder, *sandbox_options.secret)
        return open_sandbox(toolchain, course.plan.limits, secret, sandbox_options.readable)
    except MachineError as error:
        raise MachineError(
            f"nothing was graded: {error}. docs/classroom.md says how to get the sandbox going. "
            "With --no-sandbox, students' code runs with your rights and can read the answers."
        ) from None


@contextmanager
def open_grader(course: Course, toolchain: Toolchain, sandbox: Sandbox | None) -> Iterator[Grader]:
    settings = Settings(run_seconds=course.plan.limits.run_seconds, sandbox=sandbox)
    with open_machine(toolchain, settings) as machine:
        yield Grader(course, toolchain, machine, sandbox)
