"""The emulator's checks of asynchronous copies to shared memory, and of WMMA."""

import json
from functools import cache

import pytest

from clinic.paths import ROOT
from support.commands import clinic

PROGRAMS = ROOT / "tests/fixtures/emulator"
WAYS = ("primitives", "tensor-cores", "group", "barrier", "pipeline", "bulk")


@pytest.fixture(scope="module")
def emulate(tmp_path_factory):
    @cache
    def built(name):
        folder = tmp_path_factory.mktemp("tiles")
        nvcc = ("nvcc", "-std=c++17", "-arch=sm_90", PROGRAMS / name)
        assert clinic("emulate", "--", *nvcc, cwd=folder).returncode == 0
        return folder

    def output_and_findings(name, *arguments, is_supported=True):
        folder = built(name)
        done = clinic("emulate", "--report", "out.json", "--", "./a.out", *arguments, cwd=folder)
        report = json.loads((folder / "out.json").read_text())
        assert (report["unsupported"] is None) == is_supported
        return done.stdout, report["findings"]

    return output_and_findings


def causes(findings):
    return [(each["kind"], each["lesson"]) for each in findings]


@pytest.mark.parametrize(
    ("how", "lessons"),
    [
        ("no-wait", ["cp-async-no-wait"]),
        ("wrong-group", ["cp-async-no-wait"]),
        ("bulk-no-wait", ["cp-async-no-wait"]),
        ("beside-the-copy", ["uninitialized-device-memory"]),
        ("right", []),
    ],
)
def test_a_read_before_its_copy_is_told_from_one_that_has_no_copy(emulate, how, lessons):
    _, findings = emulate("early_reads.cu", how)
    assert [each["lesson"] for each in findings] == lessons


@pytest.mark.parametrize("way", WAYS)
def test_a_right_pipeline_is_right_and_clean(emulate, way):
    assert emulate("pipelines.cu", way, "none") == ("12 12\n", [])


@pytest.mark.parametrize("way", WAYS)
def test_a_read_of_an_earlier_tile_is_found_though_the_answer_is_right(emulate, way):
    output, findings = emulate("pipelines.cu", way, "last-wait")
    assert (output, causes(findings)) == ("12 12\n", [("uninitialized", "cp-async-no-wait")])
    source = (PROGRAMS / "pipelines.cu").read_text().splitlines()
    read, copy = (source[each["line"] - 1] for each in findings[0]["places"])
    assert "+= tile[" in read or "load_matrix_sync" in read
    assert "memcpy_async" in copy


@pytest.mark.parametrize("way", WAYS)
def test_a_copy_must_not_begin_while_its_buffer_is_read(emulate, way):
    _, findings = emulate("pipelines.cu", way, "release")
    assert causes(findings) == [("race", "missing-syncthreads")]


def test_a_store_must_wait_for_its_own_threads_copy(emulate):
    assert emulate("pipelines.cu", "padded", "none") == ("3 3\n", [])
    _, findings = emulate("pipelines.cu", "padded", "last-wait")
    assert causes(findings) == [("race", "cp-async-no-wait")]


@pytest.mark.parametrize(
    ("how", "printed", "kinds"),
    [
        ("right", "16", []),
        ("no-fill", "nan", ["uninitialized"]),
        ("no-initializer", "nan", []),
        ("two-addresses", "16", ["barrier"]),
        ("two-strides", "16", ["barrier"]),
    ],
)
def test_a_sum_is_not_right_by_luck(emulate, how, printed, kinds):
    output, findings = emulate("fragments.cu", how)
    assert (output.strip(), [each["kind"] for each in findings]) == (printed, kinds)


def test_wmma_in_half_a_warp_is_the_programs_bug(emulate):
    _, [finding] = emulate("fragments.cu", "half-a-warp", is_supported=False)
    assert "fewer than 32 threads" in finding["message"]
