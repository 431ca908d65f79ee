"""Whether a repair's failure might be the machine's."""

import re

from clinic.judge.repair import Assessment
from clinic.stages import RUN_STAGES
from clinic.trial.site import OUT_OF_MEMORY

# Errors of a GPU that is full, taken or out of order.
_UNAVAILABLE = re.compile(
    r"cudaError(MemoryAllocation|DevicesUnavailable|NoDevice|InitializationError|Unknown"
    r"|ECCUncorrectable|LaunchTimeout|SystemNotReady|OperatingSystem)\b|_ALLOC_FAILED"
    r"|out of memory|busy or unavailable|no CUDA-capable device|killed by signal 9"
)


def doubt(assessment: Assessment) -> str | None:
    """What in it a busy or failing machine could have caused."""
    outcome, failure = assessment.outcome, assessment.outcome.failure
    if failure is None:
        was_cut_short = assessment.state == "unchecked" and not (outcome.passed or outcome.missing)
        return assessment.reason if was_cut_short else None
    if ran_out_of_time(assessment):
        return failure.stopped
    if failure.stage == "sanitizer" and "SUMMARY" not in failure.text:
        return "compute-sanitizer did not attach"
    sign = (_UNAVAILABLE if failure.stage in RUN_STAGES else OUT_OF_MEMORY).search(failure.text)
    return sign[0] if sign else None


def ran_out_of_time(assessment: Assessment) -> bool:
    failure = assessment.outcome.failure
    return bool(failure and failure.stopped and failure.stopped.endswith(" s"))


def saw_no_gpu_at_work(assessment: Assessment) -> bool:
    """It failed when run, and nothing shows that the GPU was sound meanwhile."""
    outcome, failure = assessment.outcome, assessment.outcome.failure
    if failure is None or failure.stage not in RUN_STAGES:
        return False
    return failure.stage == "run" or not outcome.launched
