"""The one result model: what `verify --json` prints, and what a record holds."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from clinic.errors import InputError
from clinic.judge.verdict import FAILING, Verdict
from clinic.results import Lack
from clinic.stages import Sanitizer, Stage
from clinic.stored import read_stored

SCHEMA = 1
NEWER_THAN_KNOWN = "a newer toolkit than the lesson knows, tried against its newest expectation"


class Result(Struct, frozen=True):
    lesson: str
    variant: str
    verdict: Verdict
    stage: Stage | None = None
    reason: str = ""
    diagnostic: str = ""
    # The line of the diagnostic that the expectation matched.
    evidence: str = ""
    expected: str = ""
    command: str = ""
    log: str | None = None
    missing: Lack | None = None
    reproduced: bool = False
    newer_than_known: bool = False
    built: bool = False
    # How many times it was run to this verdict.
    runs: int = 0
    clean_under: tuple[Sanitizer, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs_hash: str = ""
    seconds: float = 0


class Run(Struct, frozen=True, kw_only=True):
    toolkit: str
    host_compiler: str
    gpu: str | None
    driver: str | None = None
    arch: str = ""
    date: str = ""
    seed: int = 0
    results: tuple[Result, ...]


class Report(Struct, frozen=True, kw_only=True):
    schema: int = SCHEMA
    runs: Annotated[tuple[Run, ...], Meta(min_length=1)]

    def results(self) -> list[Result]:
        return [result for run in self.runs for result in run.results]


def exit_status(results: Iterable[Result], require_gpu: bool) -> int:
    statuses = {_status(result, require_gpu) for result in results}
    return 1 if 1 in statuses else max(statuses, default=0)


def _status(result: Result, require_gpu: bool) -> int:
    if result.verdict == "error" or (require_gpu and wants_gpu(result)):
        return 3
    return 1 if result.verdict in FAILING else 0


def wants_gpu(result: Result) -> bool:
    return result.verdict == "not-run" and result.missing in ("gpu", "sanitizer")


def read_report(path: Path) -> Report:
    advice = "`clinic verify --json > FILE` writes a report."
    if not path.exists() or path.is_dir():
        raise InputError(f"there is no file {path}. {advice}")
    return read_stored(path, Report, SCHEMA, advice)
