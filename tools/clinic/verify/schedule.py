"""Proving many variants on many toolchains, on all cores."""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

from clinic.builds.builder import uses_cmake
from clinic.devices.device import Device
from clinic.devices.runner import judges_time
from clinic.gallery.lesson import FIXED, Lesson
from clinic.process.step import cancelled
from clinic.report.model import Entry, Report, Run
from clinic.results import RUN_STAGES
from clinic.verify.lesson import Options, bounds_for, prove

Cell = tuple[Lesson, str]

_MANY_CHECKERS = 10
_TEMPLATE_LIBRARY = re.compile(rb"#include <(thrust|cub)/")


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


def runs_on_device(cell: Cell) -> bool:
    lesson, variant = cell
    stages = {each.stage for each in lesson.expectations.get(variant, ())}
    return "gpu" in lesson.manifest.needs and (variant == FIXED or bool(stages & {*RUN_STAGES}))


def turn(cell: Cell, has_gpu: bool) -> tuple[bool, ...]:
    """Twins go apart, so that the second finds the first's objects. CMake's builds share none.

    The driver starts one program at a time. So what needs no GPU comes last, and is built while
    the last programs wait for theirs. Those that must run alone are the last programs, where
    they hold up no others. Long builds start early, so that no core is idle at the end.
    """
    lesson, variant = cell
    files, is_run = lesson.files(variant), has_gpu and runs_on_device(cell)
    is_alone = is_run and judges_time(lesson.checker_source())
    is_long = uses_cmake(files) or any(map(_TEMPLATE_LIBRARY.search, files.values()))
    return not is_run, is_alone, variant == FIXED and not uses_cmake(files), not is_long


def prove_all(
    devices: Sequence[Device],
    cells: Sequence[Cell],
    options: Options,
    jobs: int,
    on_result: Callable[[Device, Entry], None],
) -> Report:
    has_gpu = any(device.state.gpu for device in devices)
    order = sorted(range(len(cells)), key=lambda index: turn(cells[index], has_gpu))
    results: dict[tuple[Device, int], Entry] = {}
    with working_pool(jobs) as pool:
        if len({cell[0].checker_source() for cell in cells}) >= _MANY_CHECKERS:
            for device in devices:
                if device.in_use:
                    pool.submit(device.prepare_for_many_checkers)
        # Built now, the emulator is ready when the first program is to be counted.
        if any(bounds_for(*cell) for cell in cells):
            for device in devices:
                if device.state.gpu and device.second_opinion:
                    pool.submit(device.second_opinion.prepare)
        futures = {
            pool.submit(prove, device, *cells[index], options): (device, index)
            for index in order
            for device in devices
        }
        for future in as_completed(futures):
            results[futures[future]] = future.result()
            on_result(futures[future][0], future.result())
    return Report(
        runs=tuple(
            describe_device(device, options, [results[device, i] for i in range(len(cells))])
            for device in devices
        )
    )


def describe_device(device: Device, options: Options, results: Sequence[Entry] = ()) -> Run:
    return Run(
        toolkit=device.profile.toolkit,
        host_compiler=device.profile.compiler,
        gpu=device.state.gpu.name if device.state.gpu else None,
        device=device.in_use,
        driver=device.state.driver,
        arch=device.arch,
        date=datetime.date.today().isoformat(),
        seed=options.seed,
        results=tuple(results),
    )
