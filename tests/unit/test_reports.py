"""compare, the grid, JUnit and HTML. The results here are made up: they test the reporters only."""

import json
import os
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinic.report.compare import compare_reports, kind_of_change
from clinic.report.grid import rows_of
from clinic.report.html import to_html
from clinic.report.junit import to_junit
from clinic.report.model import Entry, Report, Run
from clinic.report.wording import wording
from clinic.stored import to_json
from support.commands import clinic, seeded


def result(verdict="ok", stage=None, diagnostic="", lesson="a", **more):
    return Entry(lesson, "broken", verdict, stage, diagnostic=diagnostic, **more)


def report(*columns, first=0):
    return Report(
        runs=tuple(
            Run(toolkit=f"13.{number}", host_compiler="gcc", gpu=None, results=tuple(results))
            for number, results in enumerate(columns, first)
        )
    )


LINK = result("ok", "link", "x.o: undefined reference to `f'")
COMPILE = result("ok", "compile", "a.cu(3): error: no f")
NOT_RUN = result("not-run", missing="gpu")


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (LINK, LINK, None),
        (NOT_RUN, NOT_RUN, None),
        (LINK, result("no-longer-fails"), "newly-fails"),
        (NOT_RUN, result("wrong-failure", "run"), "newly-fails"),
        (None, result("error"), "newly-fails"),
        (result("wrong-failure", "link"), LINK, "no-longer-fails"),
        (result("wrong-failure", "link"), NOT_RUN, "run-in-one-only"),
        (result("wrong-failure", "link"), result("no-longer-fails"), "changed-verdict"),
        (result("fix-fails", "compile"), result("not-run", built=True), "no-longer-fails"),
        (result("fix-fails", "run", built=True), result("not-run", built=True), "run-in-one-only"),
        (LINK, COMPILE, "moved-stage"),
        (LINK, result("ok"), "fault-gone"),
        (result("ok"), LINK, "fault-appeared"),
        (COMPILE, result("ok", "compile", "a.cu(3): error: no such f"), "changed-wording"),
        (LINK, NOT_RUN, "run-in-one-only"),
        (LINK, None, "run-in-one-only"),
    ],
)
def test_kinds_of_change(old, new, kind):
    assert kind_of_change(old, new) == kind


NOISY = [
    "/usr/bin/ld: /{word}/tmpxft_{hash}-{n}_a.cpp:(.text+0x{hash}): undefined reference to `f'",
    "/opt/{word}/include/cub/x.cuh({n}): error: expected an identifier",
    'a.cu({n}): error: calling a __host__ function("thrust::THRUST_{n}_SM_{n}_NS::f")',
    "ptxas /tmp/tmpxft_{hash}-6_a.ptx, line {n}; error : Instruction not supported",
    "nvlink error : Undefined reference to 'f' in '/{word}/tmpxft_{hash}_0-{n}_a.o'",
    "a.o: undefined reference to `__cudaRegisterLinkedBinary_{hash}_7_a_cu_{hash}'",
    "========= Error: Race reported between Write access at k(float *)+0x{hash} [{n} hazards]",
    "../{word}/buffer.hpp:{n}: cudaMemcpy(a, b) failed: cudaErrorInvalidValue (invalid argument)",
]
NOISE = st.fixed_dictionaries(
    {
        "word": st.text("abcxyz-0123.", min_size=1, max_size=9).map("cuda{}".format),
        "hash": st.text("0123456789abcdef", min_size=8, max_size=8),
        "n": st.integers(1, 99999),
    }
)


@seeded
@given(st.sampled_from(NOISY), NOISE, NOISE)
def test_paths_hashes_and_addresses_are_not_wording(line, one, other):
    said = [wording(result("ok", "link", line.format(**noise))) for noise in (one, other)]
    assert said[0] == said[1]
    assert len(said[0]) > 25


def test_random_values_are_not_wording_but_the_kind_is():
    lines = ("check: scaled: y[0] is 2", "check: scaled: y[7] is 9", "check: nan: y[0] is nan")
    assert [wording(result("ok", "output", line)) for line in lines] == ["check: scaled"] * 2 + [
        "check: nan"
    ]


def test_runs_are_paired_by_toolkit_where_they_can_be():
    pairs = compare_reports(report([LINK], [LINK]), report([COMPILE], [LINK], first=1))
    toolkits = [[run and run.toolkit for run in (each.old, each.new)] for each in pairs]
    assert toolkits == [["13.0", None], ["13.1", "13.1"], [None, "13.2"]]
    assert [each.changes[0].kind for each in pairs] == [
        "run-in-one-only",
        "moved-stage",
        "run-in-one-only",
    ]


def save(path, content):
    path.write_bytes(to_json(content))
    return path


@pytest.mark.parametrize(
    ("new", "status", "text"),
    [
        (LINK, 0, "Nothing changed"),
        (COMPILE, 0, "now  compile: error: no f"),
        (NOT_RUN, 0, "Run in one report and not in the other"),
        (result("no-longer-fails"), 1, "Newly failing"),
    ],
)
def test_compare_exits_with_1_only_for_a_newly_failing_verdict(tmp_path, new, status, text):
    files = save(tmp_path / "old", report([LINK])), save(tmp_path / "new", report([new], first=1))
    done = clinic("compare", *files)
    assert done.returncode == status
    assert text in done.stdout


def test_a_report_with_only_the_promised_fields_is_read(tmp_path):
    cell = {
        "lesson": "a",
        "variant": "fixed",
        "verdict": "ok",
        "stage": None,
        "reason": "",
        "diagnostic": "",
    }
    run = {"toolkit": "13.0.88", "host_compiler": "gcc", "gpu": None, "results": [cell]}
    (tmp_path / "r").write_text(json.dumps({"schema": 1, "runs": [run]}), encoding="utf-8-sig")
    assert clinic("compare", tmp_path / "r", tmp_path / "r").returncode == 0


@pytest.mark.parametrize(
    "content",
    [b"", b'{"schema": 1, "runs": [{"t', b'{"schema": 1, "lessons": []}', b"\xff\xfe{\0", None],
)
def test_a_truncated_foreign_or_absent_report_is_one_message(tmp_path, content):
    if content is not None:
        (tmp_path / "bad").write_bytes(content)
    done = clinic("compare", save(tmp_path / "good", report([LINK])), tmp_path / "bad")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert str(tmp_path / "bad") in done.stderr


def test_the_grid_marks_a_change_across_a_cell_that_did_not_run(tmp_path):
    columns = report([LINK], [NOT_RUN], [COMPILE], [COMPILE])
    assert [cell.change for cell in rows_of(columns.runs)[0].cells] == [
        None,
        None,
        "moved-stage",
        None,
    ]
    printed = clinic("report", save(tmp_path / "r", columns)).stdout
    assert ["a/broken", "link", "not-run", "compile*", "compile"] in map(
        str.split, printed.splitlines()
    )


HOSTILE = result("fix-fails", "run", "k<<<1, 1>>>() \x1b[31m </pre><script>&", lesson="b")


@pytest.mark.parametrize(
    ("require_gpu", "errors", "skipped"), [(False, "0", "1"), (True, "1", "0")]
)
def test_junit_never_passes_what_did_not_run(require_gpu, errors, skipped):
    suite = ElementTree.fromstring(to_junit(report([LINK, NOT_RUN, HOSTILE]), require_gpu))[0]
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == [
        "3",
        "1",
        errors,
        skipped,
    ]
    assert "k<<<1, 1>>>()" in suite.find("testcase/failure").text


def test_the_page_is_self_contained_and_a_diagnostic_stays_text():
    page = to_html(report([LINK, HOSTILE], [COMPILE])).decode()
    assert "k&lt;&lt;&lt;1, 1&gt;&gt;&gt;" in page
    assert [each for each in ("<script", "src=", "href=", "url(") if each in page] == []


def test_with_two_compilers_like_is_compared_with_like_and_case_names_differ():
    runs = tuple(
        Run(toolkit=toolkit, host_compiler=compiler, gpu=None, results=(found,))
        for toolkit, found in (("12.9", LINK), ("13.2", COMPILE))
        for compiler in ("gcc 12", "clang 14")
    )
    assert [cell.change for cell in rows_of(runs)[0].cells] == [None, None, *["moved-stage"] * 2]
    cases = ElementTree.fromstring(to_junit(Report(runs=runs))).iter("testcase")
    assert len({case.get("classname") for case in cases}) == 4


def test_an_output_follows_a_link_and_destroys_neither_a_pipe_nor_its_input(tmp_path):
    saved, link, pipe = (tmp_path / name for name in ("saved.json", "link.html", "pipe"))
    saved.write_bytes(to_json(report([LINK])))
    link.symlink_to("page.html")
    os.mkfifo(pipe)
    statuses = [clinic("report", saved, "--html", each).returncode for each in (saved, pipe, link)]
    assert (statuses, pipe.is_fifo(), link.is_symlink()) == ([2, 2, 0], True, True)
    assert "<html" in (tmp_path / "page.html").read_text()
