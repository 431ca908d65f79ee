"""Rendering a page that needs no other file and runs no script."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from clinic.classroom.export.wording import (
    failing_step,
    label,
    points_text,
    standing,
)
from clinic.files import write_atomically
from clinic.report.terminal import printable


def write_page(path: Path, template: str, **values: object) -> None:
    page = _environment().get_template(template).render(values)
    write_atomically(path, printable(page).encode())


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        points=points_text,
        label=label,
        standing=standing,
        failing_step=failing_step,
    )
    return environment
