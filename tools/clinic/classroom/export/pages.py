"""Rendering a page that needs no other file and runs no script."""

from pathlib import Path

from clinic.classroom.export.wording import failing_step, label, points_text, standing
from clinic.files import write_atomically
from clinic.report.html import templates_in
from clinic.report.terminal import printable

_TEMPLATES = templates_in(
    Path(__file__).with_name("templates"),
    points=points_text,
    label=label,
    standing=standing,
    failing_step=failing_step,
)


def write_page(path: Path, template: str, **values: object) -> None:
    page = _TEMPLATES.get_template(template).render(values)
    write_atomically(path, printable(page).encode())
