"""HTML templates, and a report as one page that needs no other file and no script."""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from clinic.report.grid import column_title, rows_of
from clinic.report.model import Report
from clinic.report.summary import describe_run, summary_lines


def templates_in(folder: Path, **filters: Callable[..., object]) -> Environment:
    """Whatever a template is given is escaped, and a name that it is not given is an error."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(filters)
    return environment


def to_html(report: Report) -> bytes:
    template = templates_in(Path(__file__).parent).get_template("report.html")
    columns = [
        {
            "title": column_title(run, report.runs),
            "description": describe_run(run),
            "summary": summary_lines(run.results),
        }
        for run in report.runs
    ]
    return template.render(columns=columns, rows=rows_of(report.runs)).encode()
