"""What an outcome says of a repair: the same bug, another error, a wrong answer, or solved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from clinic.gallery.manifest import Expectation
from clinic.judge.verdict import judge_bug, judge_fix
from clinic.results import Failure, Outcome
from clinic.stages import RUN_STAGES

State = Literal["solved", "unchecked", "unsolved"]
Finding = Literal[
    "solved",
    "unchecked",
    "unchanged",
    "same-fault",
    "different-error",
    "wrong-answer",
    "no-kernel",
    "bad-files",
]
_FAILED_CALL = re.compile(r"^=+ Program hit (\w+).*", re.MULTILINE)


@dataclass(frozen=True)
class Assessment:
    finding: Finding
    reason: str
    # The step that failed, all that it printed, and the line that showed the lesson's fault.
    command: str = ""
    diagnostic: str = ""
    evidence: str = ""
    # Whether the program was seen to get past every stage at which the lesson has a bug.
    bug_gone: bool = False
    # What it rests on, if the program was tried.
    outcome: Outcome = field(default=Outcome(), compare=False, repr=False)

    @property
    def state(self) -> State:
        if self.finding == "solved" or self.finding == "unchecked":
            return self.finding
        return "unsolved"

    @property
    def passed(self) -> bool:
        """Whether there is nothing left to find, so that the explanation gives nothing away."""
        return self.state == "solved" or self.bug_gone


def judge_failure(bugs: Sequence[Expectation], outcome: Outcome) -> Assessment:
    """`bugs` are those that show on this machine, in the order in which they are fixed."""
    failure = outcome.failure
    assert failure is not None

    def assessed(finding: Finding, reason: str, evidence: str = "") -> Assessment:
        return Assessment(finding, reason, failure.command, failure.text, evidence)

    rulings = [judge_bug(each, outcome) for each in bugs]
    for number, ruling in enumerate(rulings, 1):
        if ruling.reproduced:
            sign = _sign(failure, ruling.evidence)
            if number == 1:
                return assessed("same-fault", f"still the same bug: {sign}", ruling.evidence)
            reason = f"a different error now, bug {number} of {len(bugs)}: {sign}"
            return assessed("different-error", reason, ruling.evidence)
    if call := own_failed_call(bugs, failure):
        reason = "still the same bug: the answer is right, but the call still fails"
        return assessed("same-fault", f"{reason}: {call.strip('= ')[:300]}", call)
    if failure.stage == "output":
        return assessed("wrong-answer", f"it builds, but the answer is wrong: {_sign(failure)}")
    if failure.stage == "sanitizer" and "output" in outcome.passed:
        reason = "the answer is right, but compute-sanitizer finds an error"
        return assessed("different-error", f"{reason}: {_sanitizer_sign(failure)}")
    if failure.stage == "run" and not failure.stopped:
        return assessed("different-error", f"a different error now, at run: {_sign(failure)}")
    ruling = next(
        (each for each in rulings if each.verdict == "wrong-failure"),
        judge_fix(Outcome(failure=failure)),
    )
    return assessed(
        "different-error", f"a different error now, {ruling.reason.removeprefix('it failed ')}"
    )


def has_failed_call(failure: Failure | None) -> bool:
    return bool(failure and failure.stage == "sanitizer" and _FAILED_CALL.search(failure.text))


def own_failed_call(bugs: Sequence[Expectation], failure: Failure) -> str | None:
    """memcheck's line about a call that failed with the very error of one of these bugs."""
    names = {name for each in bugs for name in re.findall(r"\w+", each.pattern or "")}
    calls = _FAILED_CALL.finditer(failure.text if failure.stage == "sanitizer" else "")
    return next((call[0] for call in calls if call[1] in names), None)


def judge_success(bugs: Sequence[Expectation], outcome: Outcome) -> Assessment:
    """For an outcome with no failure in it."""
    ruling = judge_fix(outcome)
    gone = bool(bugs) and all(each.stage in outcome.passed for each in bugs)
    if ruling.verdict == "ok":
        return Assessment("solved", ruling.reason, bug_gone=gone)
    if gone and outcome.missing and not any(each.stage in RUN_STAGES for each in bugs):
        reason = "the bug is gone and it builds, but its answer was not checked"
        return Assessment("unchecked", f"{reason}; {outcome.missing.reason}", bug_gone=True)
    untold = (
        "; whether the bug is fixed cannot be told here" if outcome.missing and not gone else ""
    )
    return Assessment("unchecked", ruling.reason + untold)


def _sign(failure: Failure, evidence: str = "") -> str:
    """The one line that says most."""
    *printed, last = failure.text.split("\n")
    verdict = last.split(": ", 2)[-1]
    if failure.stage == "output":
        return verdict
    if evidence:
        return verdict if evidence == last and failure.kind else evidence.strip("= ")[:300]
    # A failed error check prints the place and the error, and then exits.
    return printed[-1][:300] if printed and failure.kind == "failed" else verdict


def _sanitizer_sign(failure: Failure) -> str:
    lines = (line.strip("= ") for line in failure.text.splitlines())
    return next((line for line in lines if line and "COMPUTE-SANITIZER" not in line), "")[:300]
