"""Running many programs on one GPU, quickly, must not change a verdict."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from clinic.builds.cache import Build, BuildRecord
from clinic.devices.device import Job
from clinic.devices.runner import Runner, start_up_settings
from clinic.results import Outcome
from clinic.verify.schedule import turn
from support.repairs import GALLERY


@pytest.mark.parametrize(
    "text",
    [
        b"cudaStreamCreate(&copies);",
        b"cuStreamCreate(&copies, 0);",
        b"NVCCFLAGS += --default-stream per-thread",
        b"cudaGraphLaunch(step, 0);",
        b"thrust::async::sort(keys.begin(), keys.end());",
    ],
)
def test_a_program_with_streams_keeps_the_drivers_default(text):
    assert start_up_settings({"main.cu": b"int main() {}", "other": text}) == {}


def test_any_other_gets_one_queue():
    files = {"main.cu": b"scale<<<1, 32>>>(x);"}
    assert start_up_settings(files) == {"CUDA_DEVICE_MAX_CONNECTIONS": "1"}


def test_a_program_whose_time_is_judged_has_the_gpu_to_itself(tmp_path):
    log, checker, products = tmp_path / "log", tmp_path / "checker", tmp_path / "products"
    products.mkdir()
    checker.write_text(f"#!/bin/sh\necho $2 >>{log}; sleep 0.2; echo $2 >>{log}; echo check: ok\n")
    checker.chmod(0o755)
    build = Build(BuildRecord(True, "", (), ()), products)

    def check(seed):
        job = Job({}, b'"milliseconds"' if seed == 2 else b"", ("gpu",), seed=seed)
        assert Runner(()).check(build, job, Outcome(), checker, None).failure is None

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(check, range(5)))
    before, found, _ = "".join(log.read_text().split()).partition("22")
    assert found
    assert all(before.count(each) == 2 for each in before)


def test_programs_that_run_alone_come_after_the_others_and_before_what_only_builds():
    order = [
        ("grid-rounding", "broken"),
        ("link-order", "fixed"),
        ("timing-no-sync", "broken"),
        ("timing-no-sync", "fixed"),
        ("link-order", "broken"),
    ]
    turns = {each: turn((GALLERY.lesson(each[0]), each[1]), True) for each in reversed(order)}
    assert sorted(turns, key=turns.get) == order


@pytest.mark.parametrize("has_gpu", [True, False])
@pytest.mark.parametrize("long_build", ["hum-filter", "device-vector-in-kernel"])
def test_a_long_build_starts_before_a_short_one(long_build, has_gpu):
    long, short = ((GALLERY.lesson(each), "broken") for each in (long_build, "link-order"))
    assert turn(long, has_gpu) < turn(short, has_gpu)
