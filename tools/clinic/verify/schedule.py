"""Proving many variants on many toolchains, on all cores."""

import datetime
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

from clinic.devices.gpu import Machine
from clinic.gallery.lesson import FIXED, Lesson
from clinic.process.step import cancelled
from clinic.report.model import Report, Result, Run
from clinic.verify.lesson import Options, prove

Cell = tuple[Lesson, str]


def available_cores() -> int:
    return len(os.sched_getaffinity(0))


@contextmanager
def working_pool(jobs: int) -> Iterator[ThreadPoolExecutor]:
    """An exception or an interrupt ends the steps that are under way in it."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield pool
        except BaseException:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
            cancelled.clear()
            raise


def prove_all(
    machines: Sequence[Machine],
    cells: Sequence[Cell],
    options: Options,
    jobs: int,
    on_result: Callable[[Machine, Result], None],
) -> Report:
    # Bugs first: each fix then finds the objects that its twin has compiled.
    order = sorted(range(len(cells)), key=lambda index: cells[index][1] == FIXED)
    results: dict[tuple[Machine, int], Result] = {}
    with working_pool(jobs) as pool:
        futures = {
            pool.submit(prove, machine, *cells[index], options): (machine, index)
            for index in order
            for machine in machines
        }
        for future in as_completed(futures):
            results[futures[future]] = future.result()
            on_result(futures[future][0], future.result())
    return Report(
        runs=tuple(
            describe_machine(machine, options, [results[machine, i] for i in range(len(cells))])
            for machine in machines
        )
    )


def describe_machine(machine: Machine, options: Options, results: Sequence[Result] = ()) -> Run:
    return Run(
        toolkit=machine.profile.toolkit,
        host_compiler=machine.profile.compiler,
        gpu=machine.state.gpu.name if machine.state.gpu else None,
        driver=machine.state.driver,
        arch=machine.arch,
        date=datetime.date.today().isoformat(),
        seed=options.seed,
        results=tuple(results),
    )
