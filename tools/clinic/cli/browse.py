"""The subcommands that read the gallery: list and show."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

import typer

from clinic.cli.options import Json, LessonId, LessonsFolder, Names, open_gallery, print_json
from clinic.files import as_text
from clinic.gallery.catalogue import plain_name
from clinic.gallery.lesson import BROKEN, FIXED, Lesson

if TYPE_CHECKING:
    from clinic.report.records import Recorded

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def list_lessons(names: Names = None, folder: LessonsFolder = None, json: Json = False) -> None:
    """List the lessons, in teaching order."""
    from clinic.report.model import SCHEMA
    from clinic.report.records import Records

    gallery = open_gallery(folder)
    lessons, records = gallery.lessons(names or ()), Records(gallery)
    notes = [] if names else gallery.notes()
    if json:
        entries = [_entry(lesson, records.of(lesson)) for lesson in lessons]
        print_json(
            {
                "schema": SCHEMA,
                "lessons": entries,
                "notes": [{"id": each.id, "title": each.title} for each in notes],
            }
        )
        return
    width = max(len(each.id) for group in (lessons, notes) for each in group) + 2
    for name, chapter in gallery.chapters.items():
        members = [lesson for lesson in lessons if lesson.chapter == name]
        if members:
            print(f"{name}: {chapter.title}" if chapter.title != name else name)
            for lesson in members:
                mark = _record_mark(records.of(lesson))
                print(f"  {lesson.id:<{width}}{lesson.stage:<11}{lesson.manifest.title}{mark}")
            print()
    if notes:
        print("notes: Causes with no program to verify")
        for note in notes:
            print(f"  {note.id:<{width}}{'':<11}{note.title}")
        print()
    command = gallery.command("show", "ID")
    print(f"{len(lessons)} lesson{'s' * (len(lessons) != 1)}. `{command}` opens one.")


def _entry(lesson: Lesson, records: "list[Recorded]") -> dict[str, object]:
    return {
        "id": lesson.id,
        "chapter": lesson.chapter,
        "kind": lesson.manifest.kind,
        "title": lesson.manifest.title,
        "stage": lesson.stage,
        "recorded": [
            {"toolkit": each.run.toolkit, "gpu": each.run.gpu, BROKEN: None, FIXED: None}
            | {variant: result.verdict for variant, result in each.results.items()}
            | {"stale": each.stale}
            for each in records
        ],
    }


def _record_mark(records: "list[Recorded]") -> str:
    if not records:
        return "  (no GPU record)"
    return "  (GPU record is stale)" if all(each.stale for each in records) else ""


def show(name: LessonId, folder: LessonsFolder = None) -> None:
    """Show a lesson's page, its fix as a diff, and its recorded results."""
    from rich.markdown import Markdown

    from clinic.gallery.diff import diff_lines
    from clinic.report.pages import page_with_diagnostics
    from clinic.report.records import Records
    from clinic.report.terminal import plain_console, printable

    console = plain_console()

    def print_page(page: str) -> None:
        page = printable(re.sub(r"<!--.*?-->\r?\n", "", page))
        if console.is_terminal:
            console.print(Markdown(page, code_theme="ansi_dark"), soft_wrap=False)
        else:
            print(page.rstrip())

    gallery = open_gallery(folder)
    for note in gallery.notes():
        if note.id == plain_name(name):
            print_page(as_text((note.folder / "README.md").read_bytes()))
            console.print("\nThis is a note: no program verifies it.")
            return
    lesson, records = gallery.lesson(name), Records(gallery)
    print_page(page_with_diagnostics(lesson, records))
    for old, new in pairwise(lesson.variants):
        console.print(f"\ndiff -ru {old} {new}", style="bold")
        diff = printable("\n".join(diff_lines(lesson, old, new)))
        # Not through Rich, which would turn a build file's tabs into spaces.
        for line in diff.split("\n"):
            typer.secho(line, fg=_DIFF_COLOURS.get(line[:1]))
    console.print("\nRecorded, not run now:", style="bold")
    for recorded in records.of(lesson):
        console.print(f"  {recorded.where}{' (stale: the lesson has changed)' * recorded.stale}")
        for variant in filter(recorded.results.__contains__, lesson.variants):
            result = recorded.results[variant]
            console.print(printable(f"    {variant:<8}{result.verdict}: {result.reason}"))
    if not records.of(lesson):
        console.print("  nothing yet")
    command = gallery.command("verify", lesson.id)
    console.print(f"\nThe files are in {lesson.folder}. `{command}` tries them here.")
