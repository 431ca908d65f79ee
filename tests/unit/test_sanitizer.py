"""compute-sanitizer's real logs, as findings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinic.devices.sanitizer import cannot_check, passes, read_findings, transcript
from clinic.paths import ROOT
from clinic.results import SANITIZERS
from support.commands import seeded

LOGS = {each.stem: each.read_text() for each in ROOT.glob("tests/fixtures/sanitizer/*.log")}


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("clean", []),
        ("gaveup", []),
        ("overrun", ["out-of-bounds", "failed-call", "leak"]),
        ("misaligned", ["misaligned", "failed-call", "leak"]),
        ("heap", ["leak"]),
        ("uninit", ["uninitialized"]),
        ("race", ["race"]),
        ("mask", ["barrier"]),
    ],
)
def test_kinds(name, kinds):
    assert list(dict.fromkeys(each.kind for each in read_findings(LOGS[name]))) == kinds


def test_a_failed_call_is_found_once_although_its_error_is_read_again():
    (finding,) = read_findings(LOGS["call"])
    assert (finding.error, finding.call) == ("cudaErrorInvalidDevice", "cudaSetDevice")


def test_a_managed_variable_is_no_leak_and_hides_none():
    assert read_findings(LOGS["managed"], has_managed_variables=True) == []
    leaks = read_findings(LOGS["managed-both"], has_managed_variables=True)
    assert [each.message.split()[1] for each in leaks] == ["12", "4"]
    assert len(read_findings(LOGS["managed"])) == 4


def test_a_tool_that_cannot_check_a_program_says_so():
    assert "Dynamic Parallelism" in cannot_check(LOGS["nested-racecheck"])
    assert not any(cannot_check(log) for name, log in LOGS.items() if "nested" not in name)


def test_the_transcript_is_the_tools_own_text_with_few_findings():
    assert transcript(read_findings(LOGS["race"])) == LOGS["race"].strip()
    assert transcript(read_findings(LOGS["mask"])).count("Barrier error") == 3


def test_all_five_checks_take_four_runs():
    runs = [("memcheck", "leakcheck"), ("initcheck",), ("racecheck",), ("synccheck",)]
    assert list(passes(SANITIZERS)) == runs


@seeded
@given(st.lists(st.sampled_from(sorted({*"".join(LOGS.values()).splitlines(), "?", ""}))))
def test_any_lines_give_findings_of_one_line_and_a_counted_error_is_never_lost(lines):
    findings = read_findings("\n".join(lines))
    assert all(each.message and "\n" not in each.message for each in findings)
    assert read_findings("\n".join(("========= Odd", *lines, "========= ERROR SUMMARY: 1 error")))
