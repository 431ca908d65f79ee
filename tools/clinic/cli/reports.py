"""The subcommands that read reports: report and compare."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clinic.cli.options import Json, argument, option, print_json, say
from clinic.errors import InputError

if TYPE_CHECKING:
    from clinic.report.model import Report

Html = Annotated[Path | None, option("--html FILE", "Also write one HTML page.", dir_okay=False)]
Junit = Annotated[Path | None, option("--junit FILE", "Also write JUnit XML.", dir_okay=False)]


def write_forms(
    report: "Report", html: Path | None, junit: Path | None, require_gpu: bool = False
) -> None:
    from clinic.ledger import output

    if html:
        from clinic.report.html import to_html

        with output(html, "html") as file:
            file.write_bytes(to_html(report))
        say(f"Wrote {html}.")
    if junit:
        from clinic.report.junit import to_junit

        with output(junit, "junit") as file:
            file.write_bytes(to_junit(report, require_gpu))
        say(f"Wrote {junit}.")


def report(
    files: Annotated[list[Path], argument("FILE...", "Reports from `verify --json`, or records.")],
    html: Html = None,
    junit: Junit = None,
    json: Json = False,
) -> None:
    """Show saved reports side by side, or write them in another form."""
    from clinic.report import terminal
    from clinic.report.model import Report, read_report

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
    """Say what changed between two reports. Exits with 1 if a verdict newly fails."""
    from clinic.report import terminal
    from clinic.report.compare import compare_reports
    from clinic.report.model import SCHEMA, read_report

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
