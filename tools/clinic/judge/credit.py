"""How far an unfinished repair got, for partial credit."""

from collections.abc import Sequence

from clinic.gallery.manifest import Expectation
from clinic.judge.repair import Assessment
from clinic.stages import STAGES, Stage


def stage_earned(
    bugs: Sequence[Expectation], assessment: Assessment, needs_gpu: bool
) -> Stage | None:
    """The last stage that it gets past, if the broken program does not."""
    outcome, failure = assessment.outcome, assessment.outcome.failure
    if not bugs or assessment.finding in ("same-fault", "no-kernel", "unchanged"):
        return None
    # To run to the end without using the GPU is a shortcut, and no step on the way.
    if needs_gpu and failure and failure.stage == "output" and outcome.launched is False:
        return None
    # A right answer stays right if the program then fails to run under the sanitizer.
    passed = max(STAGES[: STAGES.index(failure.stage)] if failure else (), outcome.passed, key=len)
    return passed[-1] if bugs[0].stage in passed else None
