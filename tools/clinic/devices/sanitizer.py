"""compute-sanitizer's options, and its text as findings. Nothing else reads that text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from clinic.results import Finding, FindingKind, Sanitizer

_MAX_FINDINGS = 100
_MAX_SHOWN = 3
_PREFIX = "========="
_SUMMARY = re.compile(r"(?:ERROR|RACECHECK) SUMMARY: (\d+)")
_NO_FINDING = re.compile(r"COMPUTE-SANITIZER|\w+ SUMMARY: |Target application returned an error")
_CANNOT_CHECK = re.compile(r"(?m)^=+ .*(Internal Sanitizer Error|not supported by the selected).*")
_ECHOES = ("cudaGetLastError", "cudaPeekAtLastError")
_FAILED_CALL = re.compile(r"Program hit (\w+)(?:.* call to (\w+))?")
# The first that a report matches decides.
_KINDS: dict[FindingKind, str] = {
    "failed-call": r"\A=+ Program hit",
    "leak": r"\A=+ Leaked",
    "race": r"\A=+ (\w+: )?(Race reported|.*hazard)",
    "uninitialized": r"\A=+ (Uninitialized|Host API .*\n.*Uninitialized)",
    "barrier": r"\A=+ Barrier error",
    "misaligned": r"is misaligned",
    "use-after-free": r"[Uu]se-after-free|Double free",
    "out-of-bounds": r"\A=+ Invalid|out of bounds",
}


def passes(tools: Sequence[Sanitizer]) -> Iterator[tuple[Sanitizer, ...]]:
    """The tools of each run. Leaks are an option of memcheck, so those two share one."""
    if memory := tuple(each for each in tools if each in ("memcheck", "leakcheck")):
        yield memory
    yield from ((each,) for each in tools if each not in memory)


def options(tools: Sequence[Sanitizer], failed_calls: bool) -> tuple[list[str], list[str]]:
    """Those that choose the checks, and those that only shape the log."""
    checks = ["--leak-check", "full"] if "leakcheck" in tools else ["--tool", tools[0]]
    checks += [] if failed_calls else ["--report-api-errors", "no"]
    log = ("--log-file", "../sanitizer-%p.log")
    return checks, ["--print-limit", str(_MAX_FINDINGS), "--show-backtrace", "device", *log]


def has_finished(log: str) -> bool:
    return _SUMMARY.search(log) is not None


def cannot_check(log: str) -> str | None:
    found = _CANNOT_CHECK.search(log)
    return found and found[0].strip("= ")


def first_message(log: str) -> str:
    lines = (line.strip("= ") for line in log.splitlines() if "COMPUTE-SANITIZER" not in line)
    return next(filter(None, lines), "no message")[:300]


def read_findings(log: str, has_managed_variables: bool = False) -> list[Finding]:
    """From the log of one run. Each finding's detail ends with the run's summary."""
    reports = [each.rstrip("= \n") for each in re.findall(r"(?m)^=+ \S.*(?:\n=+ {2,}\S.*)*", log)]
    summary = "\n".join(each for each in reports if "SUMMARY: " in each)
    findings = [
        _finding(each, summary) for each in reports if not _NO_FINDING.match(each.lstrip("= "))
    ]
    counted = any(count != "0" for count in _SUMMARY.findall(log))
    if counted and not findings:
        return [Finding("other", first_message(summary), summary)]
    leaks = Counter(each.message for each in findings if each.kind == "leak")
    # A program that refuses its input ends at once, and need not free anything first.
    real_leaks = set() if "Target application returned an error" in log else set(leaks)
    if has_managed_variables:
        # The tool takes each for a leak, and unlike a real one lists it twice. With a version
        # that does not, the two cannot be told apart.
        real_leaks &= {each for each, count in leaks.items() if count == 1 < max(leaks.values())}
    failed = {each.error for each in findings if each.call not in _ECHOES}
    return [
        each
        for each in findings
        if counted
        and (each.kind != "leak" or each.message in real_leaks)
        and not (each.call in _ECHOES and each.error in failed)
    ]


def may_hide_more(findings: Sequence[Finding]) -> bool:
    """A loop that polls can use up the log with its failed calls."""
    return sum(each.kind == "failed-call" for each in findings) >= _MAX_FINDINGS // 2


def transcript(findings: Sequence[Finding]) -> str:
    reports = [each.detail.partition(f"\n{_PREFIX} \n") for each in findings[:_MAX_SHOWN]]
    shown = "".join(report + gap for report, gap, _ in reports)
    return f"{_PREFIX} COMPUTE-SANITIZER\n{shown}{reports[-1][2]}"


def _finding(report: str, summary: str) -> Finding:
    kinds = (kind for kind, sign in _KINDS.items() if re.search(sign, report))
    kind: FindingKind = next(kinds, "other")
    failed = _FAILED_CALL.search(report)
    error, call = failed.groups() if failed else (None, None)
    return Finding(kind, first_message(report), f"{report}\n{_PREFIX} \n{summary}", error, call)
