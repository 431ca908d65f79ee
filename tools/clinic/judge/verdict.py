"""Whether a program did what was expected of it."""

import re
from dataclasses import dataclass
from typing import Literal

from clinic.gallery.manifest import Expectation
from clinic.results import Failure, Outcome
from clinic.stages import BUILD_STAGES, RUN_STAGES

Verdict = Literal[
    "ok", "not-run", "not-applicable", "no-longer-fails", "wrong-failure", "fix-fails", "error"
]
FAILING: tuple[Verdict, ...] = ("no-longer-fails", "wrong-failure", "fix-fails", "error")


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    reason: str
    reproduced: bool = False
    # The line in which the bug showed.
    evidence: str = ""


def judge_fix(outcome: Outcome) -> Ruling:
    if outcome.foreign:
        return _mixed_toolkits(outcome)
    if outcome.failure:
        return Ruling("fix-fails", _what_failed(outcome.failure))
    if outcome.missing:
        return _not_run(outcome)
    tools = f"; clean under {', '.join(outcome.clean_under)}" if outcome.clean_under else ""
    return Ruling("ok", f"built, ran and was right{tools}")


def judge_bug(expectation: Expectation, outcome: Outcome) -> Ruling:
    failure = outcome.failure
    # A build bug may itself be that the build file does not say where the toolkit is.
    if outcome.foreign and expectation.stage in RUN_STAGES:
        return _mixed_toolkits(outcome)
    if failure and (expectation.absent or failure.stage != expectation.stage or failure.stopped):
        return Ruling("wrong-failure", _what_failed(failure))
    if failure:
        return _compare(expectation, failure)
    got_past = expectation.stage in outcome.passed
    if outcome.missing and not got_past:
        return _not_run(outcome)
    if expectation.absent:
        return Ruling(
            "ok", f"the bug is absent here, as expected: it gets past {expectation.stage}"
        )
    ran = any(stage in outcome.passed for stage in RUN_STAGES)
    return Ruling(
        "no-longer-fails", "it built, ran and was right" if ran else "it built and loaded"
    )


def describe_expectation(expectation: Expectation | None) -> str:
    if expectation is None:
        return "it builds and gives the right answer"
    if expectation.absent:
        return f"it gets past {expectation.stage} on this machine"
    where = f"{expectation.stage} ({expectation.tool})" if expectation.tool else expectation.stage
    signs = [f"kind {expectation.kind}"] if expectation.kind else []
    signs += [f"/{expectation.pattern}/"] if expectation.pattern else []
    return f"it fails at {where} with {' and '.join(signs)}"


def _compare(expectation: Expectation, failure: Failure) -> Ruling:
    if expectation.kind and failure.kind != expectation.kind:
        return Ruling("wrong-failure", _what_failed(failure))
    pattern = expectation.pattern or ""
    shown = next(filter(None, (re.search(pattern, error) for error in failure.errors)), None)
    if shown is None:
        return Ruling("wrong-failure", _what_failed(failure))
    # A build must fail for the stated reason alone.
    allowed = [each for each in (expectation.pattern, expectation.also) if each]
    for error in failure.errors if failure.stage in BUILD_STAGES else ():
        if not any(re.search(each, error) for each in allowed):
            return Ruling("wrong-failure", f"it has another error as well: {_first_line(error)}")
    sign = expectation.kind or " ".join(shown[0].split())
    return Ruling("ok", f"fails at {failure.stage}: {sign}", True, _line_of(shown))


def _line_of(match: re.Match[str]) -> str:
    return match.string.split("\n")[match.string.count("\n", 0, match.end())]


def _mixed_toolkits(outcome: Outcome) -> Ruling:
    return Ruling(
        "error",
        f"it was built with another toolkit's {outcome.foreign[0]}, so it says nothing about this "
        "one. Give the build file -I$(CUDA_INCLUDE) and -L$(CUDA_LIB).",
    )


def _not_run(outcome: Outcome) -> Ruling:
    assert outcome.missing is not None
    so_far = (
        "ran and was right; " if "output" in outcome.passed else "built; " if outcome.passed else ""
    )
    return Ruling("not-run", so_far + outcome.missing.reason)


def _what_failed(failure: Failure) -> str:
    if failure.stopped:
        return f"at {failure.stage}, {failure.stopped}"
    if failure.kind:
        sign = failure.text.rpartition("\n")[2].removeprefix("check: ")
    else:
        sign = _first_line(failure.errors[0])
    return f"it failed at {failure.stage}: {sign}"


def _first_line(error: str) -> str:
    lines = (line.strip("= ") for line in error.splitlines() if "COMPUTE-SANITIZER" not in line)
    return next(filter(None, lines), "no message")[:300]
