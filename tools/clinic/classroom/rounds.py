"""Judging many programs on all cores, and trying again where the machine may have been at fault."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass

from clinic.classroom.control import Control
from clinic.classroom.grader import Grader
from clinic.classroom.programs import Program, Programs
from clinic.classroom.stored_result import StoredResult
from clinic.judge.retry import calls_for_probe, deserves_retry
from clinic.judge.verdict import judge
from clinic.report.reasons import repair_reason
from clinic.results import Outcome, Result
from clinic.verify.schedule import working_pool

# Seconds before each probe of a GPU that has stopped working.
PATIENCE = (0, 2, 10, 30)


@dataclass(frozen=True)
class _Doubtful:
    program: Program
    reason: str


class Rounds:
    def __init__(self, grader: Grader, jobs: int, on_result: Callable[[], None]) -> None:
        self._grader, self._jobs, self._on_result = grader, jobs, on_result
        self._programs = Programs(grader.course)
        self._controls: dict[str, Future[Control]] = {}
        self._probing = threading.Lock()
        self._last_probe: tuple[float, str | None] = (0, None)

    def judge(self, programs: Sequence[Program]) -> None:
        """Each result is stored as it comes."""
        with working_pool(self._jobs) as pool:
            for task in dict.fromkeys(each.task for each in programs):
                self._controls[task] = pool.submit(self._control, task)
            doubtful = []
            # Only this thread waits for a control: nothing is stored before that is in.
            for tried in as_completed(pool.submit(self._first_try, each) for each in programs):
                program, found = tried.result()
                if problem := self._controls[program.task].result().problem:
                    self._save(program, _not_graded(f"the task cannot be judged here: {problem}"))
                elif isinstance(found, StoredResult):
                    self._store(program, found)
                else:
                    doubtful.append(_Doubtful(program, found))
            if doubtful:
                self._second_round(pool, doubtful)

    def _control(self, task: str) -> Control:
        control = self._grader.control(task)
        return self._grader.control(task) if control.problem else control

    def _first_try(self, program: Program) -> tuple[Program, StoredResult | str]:
        """Its result, or why it has none yet."""
        control = self._controls[program.task]
        if control.done() and (problem := control.result().problem):
            return program, problem
        result = self._try(program)
        trouble = self._trouble() if calls_for_probe(result) else None
        if trouble or deserves_retry(result):
            return program, trouble or repair_reason(result)[:1000]
        return program, self._grader.to_store(program, result, ())

    def _second_round(self, pool: ThreadPoolExecutor, doubtful: list[_Doubtful]) -> None:
        for seconds in PATIENCE:
            time.sleep(seconds)
            if not (trouble := self._trouble()):
                break
        else:
            for each in doubtful:
                self._save(each.program, _not_graded(f"the GPU failed: {trouble}"), each.reason)
            return
        # One at a time, so that no classmate's program can be the cause.
        held = dict(filter(None, map(self._second_try, doubtful)))
        # To fail twice is the program's doing, if the reference fix passes straight afterwards.
        tasks = list(dict.fromkeys(each.task for each in held))
        controls = dict(zip(tasks, pool.map(self._grader.control, tasks), strict=True))
        for program, result in held.items():
            if problem := controls[program.task].problem:
                self._save(program, _not_graded(f"the machine failed: {problem}"), *result.retried)
            else:
                self._store(program, result)

    def _second_try(self, doubtful: _Doubtful) -> tuple[Program, StoredResult] | None:
        program, result = doubtful.program, self._try(doubtful.program)
        stored = self._grader.to_store(program, result, [doubtful.reason])
        if deserves_retry(result) or calls_for_probe(result):
            return program, stored
        self._store(program, stored)
        return None

    def _try(self, program: Program) -> Result:
        return self._grader.judge(program.task, self._programs.files(program))

    def _trouble(self) -> str | None:
        """From a probe begun after this call. Those who ask at the same time share one."""
        asked = time.monotonic()
        with self._probing:
            if self._last_probe[0] < asked:
                self._last_probe = (time.monotonic(), self._grader.device.trouble())
            return self._last_probe[1]

    def _save(self, program: Program, result: Result, *retried: str) -> None:
        self._store(program, self._grader.to_store(program, result, retried))

    def _store(self, program: Program, result: StoredResult) -> None:
        self._programs.save(program, result)
        self._on_result()


def _not_graded(reason: str) -> Result:
    return judge(None, Outcome(error=reason))
