"""What changed between two results, or two reports."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from clinic.errors import InputError
from clinic.report.model import Entry, Report, Run
from clinic.report.wording import wording
from clinic.results import FAILING

Kind = Literal[
    "newly-fails",
    "no-longer-fails",
    "fault-appeared",
    "fault-gone",
    "moved-stage",
    "changed-verdict",
    "changed-wording",
    "run-in-one-only",
]


class Change(Struct, frozen=True):
    lesson: str
    variant: str
    kind: Kind
    old: str
    new: str


class Comparison(Struct, frozen=True):
    old: Run | None
    new: Run | None
    changes: list[Change]


def was_judged(result: Entry | None) -> bool:
    return result is not None and result.verdict not in ("not-run", "not-applicable")


def state_of(result: Entry | None) -> str:
    """A result in a line."""
    if result is None:
        return "not in the report"
    if result.stage is None:
        absent = result.verdict == "ok" and result.variant != "fixed"
        return "the bug is absent" if absent else f"{result.verdict}: {result.reason}"
    prefix = "" if result.verdict == "ok" else f"{result.verdict} at "
    return f"{prefix}{result.stage}: {wording(result)}"


def kind_of_change(old: Entry | None, new: Entry | None) -> Kind | None:
    failed, fails = (each is not None and each.verdict in FAILING for each in (old, new))
    if fails and not failed:
        return "newly-fails"
    # A build that was fixed is seen to be, even where the program cannot then be run.
    if old and new and old.verdict == "fix-fails" and not old.built and new.built and not fails:
        return "no-longer-fails"
    if old is None or new is None or was_judged(old) != was_judged(new):
        return "run-in-one-only" if was_judged(old) or was_judged(new) else None
    if failed and not fails:
        return "no-longer-fails"
    if old.verdict == new.verdict == "ok" and (old.stage is None) != (new.stage is None):
        return "fault-appeared" if old.stage is None else "fault-gone"
    if old.stage and new.stage and old.stage != new.stage:
        return "moved-stage"
    if fails and old.verdict != new.verdict:
        return "changed-verdict"
    return "changed-wording" if wording(old) != wording(new) else None


def compare_reports(old: Report, new: Report) -> list[Comparison]:
    return [Comparison(a, b, list(_changes(a, b))) for a, b in _pairs(old, new)]


def _pairs(old: Report, new: Report) -> list[tuple[Run | None, Run | None]]:
    """Like with like where there is any; otherwise a lone run is set against each of the others."""
    before, after = (
        {(run.toolkit, run.host_compiler): run for run in each.runs} for each in (old, new)
    )
    if before.keys() & after.keys():
        return [(before.get(key), after.get(key)) for key in before | after]
    if len(old.runs) == 1 or len(new.runs) == 1:
        return [(a, b) for a in old.runs for b in new.runs]
    if len(old.runs) == len(new.runs):
        return list(zip(old.runs, new.runs, strict=True))
    raise InputError(
        "the reports share no toolkit and have different numbers of runs, so their runs cannot be "
        "paired. `clinic report OLD NEW` shows them side by side."
    )


def _changes(old: Run | None, new: Run | None) -> Iterator[Change]:
    before, after = (
        {(each.lesson, each.variant): each for each in (run.results if run else ())}
        for run in (old, new)
    )
    for cell in before | after:
        if kind := kind_of_change(before.get(cell), after.get(cell)):
            yield Change(*cell, kind, state_of(before.get(cell)), state_of(after.get(cell)))
