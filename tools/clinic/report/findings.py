"""A finding, laid out as a compiler lays out an error."""

from pathlib import Path

from clinic.files import as_text
from clinic.results import Finding, Place


def describe(finding: Finding) -> str:
    lines = [f"error: {finding.kind}: {finding.message}"]
    for number, place in enumerate(finding.places):
        what = "note: and the other is here" if number else lines.pop()
        lines += [f"{_name(Path(place.file))}:{place.line}: {what}", *_quoted(place)]
    return "\n".join((*lines, f"  Learn more: clinic show {finding.lesson}"))


def _name(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file


def _quoted(place: Place) -> list[str]:
    file = Path(place.file)
    lines = as_text(file.read_bytes()).split("\n") if file.is_file() else []
    return [f"{place.line:5} | {each.rstrip()}" for each in lines[place.line - 1 : place.line]]
