"""The retry policy: whether a repair's failure might be the machine's."""

from clinic.results import RUN_STAGES, Result


def deserves_retry(result: Result) -> bool:
    failure = result.outcome.failure
    if failure is None:
        return result.outcome.error is not None
    # A limit on time, unlike one on memory or output, is sooner reached on a busy machine.
    return failure.is_suspect or (failure.stopped is not None and failure.stopped.what == "time")


def calls_for_probe(result: Result) -> bool:
    """Whether it failed in a way in which a sound program does when the GPU has stopped working."""
    failure, trace = result.outcome.failure, result.outcome.trace
    if failure is None or (trace and not trace.sought_driver):
        return False
    if failure.stage not in RUN_STAGES:
        return failure.is_unexplained
    return failure.stage == "run" or not (trace and trace.launched)
