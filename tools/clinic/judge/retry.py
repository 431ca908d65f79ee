"""Whether a repair's failure might be the machine's."""

import re

from clinic.builds.directory import OUT_OF_MEMORY
from clinic.judge.repair import Assessment
from clinic.stages import RUN_STAGES

# Errors of a GPU that is full, taken or out of order.
_UNAVAILABLE = re.compile(
    r"cudaError(MemoryAllocation|DevicesUnavailable|NoDevice|InitializationError|Unknown"
    r"|ECCUncorrectable|LaunchTimeout|SystemNotReady|OperatingSystem)\b|_ALLOC_FAILED"
    r"|out of memory|busy or unavailable|no CUDA-capable device|killed by signal (1|2|9|15)\b"
)
_INTERRUPTED = re.compile(r"\b(Terminated|Hangup|Interrupt)$|signal (1|2|15)\b|Error 143", re.M)


def doubt(assessment: Assessment) -> str | None:
    """What in it a busy or failing machine could have caused."""
    outcome, failure = assessment.outcome, assessment.outcome.failure
    if failure is None:
        was_cut_short = assessment.state == "unchecked" and not (outcome.passed or outcome.missing)
        return assessment.reason if was_cut_short else None
    # A limit on time, unlike one on memory or output, is sooner reached on a busy machine.
    if failure.stopped and failure.stopped.endswith(" s"):
        return failure.stopped
    if failure.stage == "sanitizer" and "SUMMARY" not in failure.text:
        return "compute-sanitizer did not attach"
    signs = [_UNAVAILABLE] if failure.stage in RUN_STAGES else [OUT_OF_MEMORY, _INTERRUPTED]
    return next((found[0] for each in signs if (found := each.search(failure.text))), None)


def calls_for_probe(assessment: Assessment) -> bool:
    """Whether it failed in a way in which a sound program does when the GPU has stopped working."""
    outcome, failure = assessment.outcome, assessment.outcome.failure
    if failure is None or failure.stage not in RUN_STAGES:
        return False
    if outcome.seen and not outcome.seen.sought_driver:
        return False
    return failure.stage == "run" or not outcome.launched
