"""What counts as solved on the emulator, and what it adds to a GPU's verdict."""

import shutil

import pytest

from clinic.devices.device import Device
from clinic.gallery.handout import handout_files
from clinic.gallery.lesson import read_lesson
from clinic.judge.conditions import bugs_here
from clinic.report.reasons import diagnostic, repair_reason
from clinic.results import BUILD_STAGES, SANITIZERS, Outcome, Trace
from clinic.toolchain.gpu import Gpu, GpuState
from clinic.verify.lesson import Options, prove
from clinic.verify.repair import verify_repair
from support.commands import edit
from support.repairs import GALLERY, RIGHT, WRONG, repaired

LACKING = "cudaIpcCloseMemHandle(nullptr);"


class LuckyGpu(Device):
    """Every program passes on it, as one with a hidden bug does on a real one."""

    name = "gpu"
    state = GpuState(Gpu("a lucky GPU", "7.5", False), "13.0")
    build = try_checker = trouble = None

    def __init__(self, emulator):
        self.profile, self.arch, self.second_opinion = emulator.profile, emulator.arch, emulator

    def run(self, job):
        trace = Trace(True, True, frozenset(job.traced_calls or ()))
        passed = (*BUILD_STAGES, "load", "run", "output", "sanitizer")
        return Outcome(passed, device="gpu", clean_under=SANITIZERS, trace=trace)


def with_code(lesson, variant, code):
    files = handout_files(lesson, variant, "../../common")
    return {
        k: v.replace(b"int main() {", f"int main() {{ {code}".encode()) for k, v in files.items()
    }


def skip_if_the_toolkit_lacks_the_bug(emulator, lesson):
    if not bugs_here(lesson, emulator.facts):
        pytest.skip("this toolkit does not have the bug")


@pytest.mark.parametrize("name", RIGHT)
def test_any_valid_repair_is_solved_and_says_on_what(emulator, name):
    lesson, files = repaired(name)
    skip_if_the_toolkit_lacks_the_bug(emulator, lesson)
    result = verify_repair(emulator, lesson, files)
    assert (result.state, result.outcome.device) == ("solved", "emulator"), repair_reason(result)
    assert "on the emulator" in repair_reason(result)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_repair_is_unsolved(emulator, name):
    lesson, files = repaired(name)
    skip_if_the_toolkit_lacks_the_bug(emulator, lesson)
    result = verify_repair(emulator, lesson, files)
    assert (result.state, result.outcome.device) == ("unsolved", "emulator"), repair_reason(result)


@pytest.mark.parametrize(
    ("name", "variant"),
    [("bank-conflict", "broken"), ("bank-conflict", "fixed"), ("write-transpose", "fixed")],
)
def test_what_ran_on_a_gpu_is_counted_on_the_emulator(emulator, name, variant):
    entry = prove(LuckyGpu(emulator), GALLERY.lesson(name), variant, Options(sanitize=True))
    assert (entry.verdict, entry.device) == ("ok", "gpu"), entry.reason
    assert entry.counts["shared_load_requests"] > 0


def test_an_edit_that_leaves_a_race_is_the_same_bug_and_earns_nothing(emulator):
    lesson = GALLERY.lesson("missing-syncthreads")
    result = verify_repair(emulator, lesson, with_code(lesson, "broken", ";"))
    assert (result.category, result.earned) == ("same-fault", None)
    assert "transpose.cu:27: error: race: " in diagnostic(result)
    assert "missing-syncthreads" not in diagnostic(result) + diagnostic(result, learning=lesson)
    other = GALLERY.lesson("lost-update")
    assert "clinic show missing-syncthreads" in diagnostic(result, learning=other)


def test_what_the_emulator_lacks_is_neither_solved_nor_the_learners_fault(emulator):
    lesson = GALLERY.lesson("grid-rounding")
    files = with_code(lesson, "fixed", LACKING)
    result = verify_repair(emulator, lesson, files)
    assert (result.state, result.lacked) == ("unchecked", "gpu")
    assert "does not support cudaIpcCloseMemHandle" in repair_reason(result)

    result = verify_repair(LuckyGpu(emulator), lesson, files)
    assert (result.state, result.outcome.device) == ("solved", "gpu")
    assert "were not made: the emulator does not support cudaIpc" in repair_reason(result)


@pytest.mark.parametrize("name", ["nvrtc-include-path", "nvrtc-host-code"])
def test_the_lessons_own_error_is_unsolved_though_its_fix_needs_a_gpu(emulator, name):
    if "nvrtc" not in emulator.profile.libraries:
        pytest.skip("this toolkit lacks NVRTC")
    lesson = GALLERY.lesson(name)
    result = verify_repair(emulator, lesson, with_code(lesson, "broken", ";"))
    assert (result.state, result.category) == ("unsolved", "same-fault")
    for code in (";", "return 7;"):
        assert (
            verify_repair(emulator, lesson, with_code(lesson, "fixed", code)).state == "unchecked"
        )


def test_a_repair_is_unchecked_where_the_bug_does_not_show(emulator, tmp_path):
    folder = shutil.copytree(GALLERY.lesson("grid-rounding").folder, tmp_path / "own/rounding")
    edit(folder / "broken/negative.cu", "int main() {", f"int main() {{ {LACKING}")
    lesson = read_lesson(folder)
    result = verify_repair(emulator, lesson, with_code(lesson, "fixed", ";"))
    assert result.state == "unchecked"
    assert "the lesson's bug does not show there" in repair_reason(result)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("async-copy-early-read.a-wait-for-the-kernel-and-a-sleep-for-the-copy", "missing-sync"),
        ("cublas-stream.a-wait-for-the-default-stream-and-a-sleep", "missing-sync"),
        ("event-not-ready.a-sleep-in-place-of-the-wait", "cudaErrorNotReady"),
        ("kernel-return-value.a-managed-flag-that-is-never-cleared", "happens to be zero"),
        ("grid-rounding.the-last-block-done-on-the-host", "is not computed on the GPU"),
    ],
)
def test_it_finds_what_a_gpu_lets_pass(emulator, name, said):
    result = verify_repair(LuckyGpu(emulator), *repaired(name))
    assert (result.state, said in repair_reason(result)) == ("unsolved", True), result


def test_a_right_repair_on_a_gpu_is_clean_under_the_emulator_too(emulator):
    result = verify_repair(LuckyGpu(emulator), *repaired("wrong-index.one-block-that-strides"))
    assert (result.state, result.outcome.clean_under) == ("solved", (*SANITIZERS, "emulator"))
