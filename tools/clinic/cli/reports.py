"""The subcommands that read reports: report and compare."""

from pathlib import Path
from typing import Annotated

import typer

from clinic.cli.options import Json, argument, option, print_json
from clinic.errors import InputError
from clinic.ledger import output
from clinic.messages import say
from clinic.report import terminal
from clinic.report.compare import compare_reports
from clinic.report.junit import to_junit
from clinic.report.model import SCHEMA, Report, read_report

Html = Annotated[Path | None, option("--html FILE", "Also write one HTML page.", dir_okay=False)]
Junit = Annotated[Path | None, option("--junit FILE", "Also write JUnit XML.", dir_okay=False)]


def write_forms(
    report: Report, html: Path | None, junit: Path | None, require_gpu: bool = False
) -> None:
    if html:
        from clinic.report.html import to_html  # Its Jinja is slow to import.

        with output(html, "html") as file:
            file.write_bytes(to_html(report))
        say(f"Wrote {html}.")
    if junit:
        with output(junit, "junit") as file:
            file.write_bytes(to_junit(report, require_gpu))
        say(f"Wrote {junit}.")


def report(
    files: Annotated[list[Path], argument("FILE...", "Reports from `verify --json`, or records.")],
    html: Html = None,
    junit: Junit = None,
    json: Json = False,
) -> None:
    for target in filter(None, (html, junit)):
        if target.resolve() in map(Path.resolve, files):
            raise InputError(f"{target} is one of the reports, and would be lost. Name a new file.")
    joined = Report(runs=tuple(run for path in files for run in read_report(path).runs))
    terminal.print_conclusion(terminal.plain_console(stderr=json), joined)
    write_forms(joined, html, junit)
    if json:
        print_json(joined)


def compare(
    old: Annotated[Path, typer.Argument(metavar="OLD.json")],
    new: Annotated[Path, typer.Argument(metavar="NEW.json")],
    json: Json = False,
) -> None:
    comparisons = compare_reports(read_report(old), read_report(new))
    for comparison in comparisons:
        terminal.print_comparison(terminal.plain_console(stderr=json), comparison)
    if json:
        entries = [
            {
                "old": each.old and each.old.toolkit,
                "new": each.new and each.new.toolkit,
                "changes": each.changes,
            }
            for each in comparisons
        ]
        print_json({"schema": SCHEMA, "comparisons": entries})
    kinds = {change.kind for each in comparisons for change in each.changes}
    raise typer.Exit(1 if "newly-fails" in kinds else 0)
