import pytest

from clinic.gallery.manifest import Expectation, When
from clinic.judge.conditions import choose, holds
from clinic.judge.verdict import judge
from clinic.report.model import Entry, exit_status
from clinic.results import BUILD_STAGES, Failure, Limit, Missing, Outcome, Reproduced

LOADED = (*BUILD_STAGES, "load")
NO_GPU = Outcome(LOADED, missing=Missing("gpu", "no GPU"))
RIGHT = Outcome((*LOADED, "run", "output"))


def failing(stage, *errors, **more):
    return Outcome(failure=Failure(stage, "command", "\n".join(errors), errors, **more))


@pytest.mark.parametrize(
    ("expectation", "outcome", "verdict", "reproduced"),
    [
        (Expectation("link", pattern="foo"), failing("link", "no foo"), "ok", True),
        (Expectation("link", pattern="foo"), failing("compile", "no foo"), "wrong-failure", False),
        (
            Expectation("link", pattern="foo"),
            failing("link", "no foo", "no bar"),
            "wrong-failure",
            False,
        ),
        (Expectation("link", pattern="foo", also="bar"), failing("link", "bar", "foo"), "ok", True),
        (
            Expectation("link", pattern="foo", also="bar"),
            failing("link", "bar"),
            "wrong-failure",
            False,
        ),
        (Expectation("link", pattern="foo"), NO_GPU, "no-longer-fails", False),
        (Expectation("run", pattern="foo"), NO_GPU, "not-run", False),
        (Expectation("run", pattern="foo"), RIGHT, "no-longer-fails", False),
        (
            Expectation("run", pattern="foo"),
            failing("run", "foo", stopped=Limit("time", 60)),
            "wrong-failure",
            False,
        ),
        (Expectation("output", kind="nan"), failing("output", "x", kind="nan"), "ok", True),
        (
            Expectation("output", kind="nan"),
            failing("output", "x", kind="scaled"),
            "wrong-failure",
            False,
        ),
        (Expectation("compile", absent=True), NO_GPU, "ok", False),
        (Expectation("compile", absent=True), failing("compile", "foo"), "wrong-failure", False),
        (Expectation("run", absent=True), NO_GPU, "not-run", False),
        (Expectation("run", absent=True), RIGHT, "ok", False),
    ],
)
def test_bugs(expectation, outcome, verdict, reproduced):
    result = judge(expectation, outcome)
    assert (result.verdict, isinstance(result.cause, Reproduced)) == (verdict, reproduced)


def test_a_fix_is_ok_only_if_it_ran():
    outcomes = (RIGHT, NO_GPU, failing("load", "x"), Outcome(error="x"), Outcome(foreign=("a.h",)))
    verdicts = [judge(None, each).verdict for each in outcomes]
    assert verdicts == ["ok", "not-run", "fix-fails", "error", "error"]


@pytest.mark.parametrize(
    ("wanted", "version", "expected"),
    [
        ("<13", "12.9.86", True),
        ("<13", "13.0.88", False),
        ("<=12.4", "12.4.131", True),
        ("==12", "12.8.93", True),
        (">12.4", "12.4.131", False),
        (">=12.4, <13", "12.10.1", True),
    ],
)
def test_ranges_are_about_releases(wanted, version, expected):
    assert holds(When(toolkit=wanted), {"toolkit": version}) is expected


def test_a_range_for_one_compiler_does_not_hold_for_another():
    assert not holds(When(gcc="<99"), {"gcc": None})


def test_the_first_expectation_that_holds_is_chosen():
    old = Expectation("link", When(toolkit="<13"), "foo")
    anywhere = Expectation("compile", pattern="bar")
    assert choose([old, anywhere], {"toolkit": "12.4"}) is old
    assert choose([old, anywhere], {"toolkit": "13.0"}) is anywhere


def test_a_toolkit_beyond_every_range_gets_the_newest_expectation():
    old = Expectation("link", When(toolkit=">=12.4,<12.8"), "foo")
    new = Expectation("compile", When(toolkit=">=13,<13.2"), "bar")
    assert choose([old, new], {"toolkit": "14.1.5"}) is new
    assert choose([old, new], {"toolkit": "13.2.0"}) is new
    assert choose([old, new], {"toolkit": "12.9.1"}) is None
    assert choose([old, new], {"toolkit": "12.0.1"}) is None


@pytest.mark.parametrize(
    ("verdicts", "require_gpu", "status"),
    [
        (["ok", "not-applicable", "not-run:gpu"], False, 0),
        (["not-run:gpu"], True, 3),
        (["not-run:sanitizer"], True, 3),
        (["not-run:library"], True, 0),
        (["error"], False, 3),
        (["error", "not-run:gpu", "fix-fails"], True, 1),
    ],
)
def test_exit_status(verdicts, require_gpu, status):
    parts = [each.partition(":") for each in verdicts]
    results = [Entry("x", "fixed", verdict, missing=lack or None) for verdict, _, lack in parts]
    assert exit_status(results, require_gpu) == status
