"""Options and output that several subcommands share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from clinic.gallery.catalogue import Gallery
from clinic.paths import LESSONS

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[ID|CHAPTER]...", help="Lessons or chapters. Default: all.", show_default=False
    ),
]
LessonId = Annotated[str, typer.Argument(metavar="ID", help="A lesson's id.")]
LessonsFolder = Annotated[
    Path | None,
    typer.Option("--lessons", metavar="DIR", help="Your own gallery, laid out as lessons/ is."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
OneToolkit = Annotated[
    str | None, typer.Option("--toolkit", metavar="VERSION|PATH", help="Default: the nvcc on PATH.")
]
HostCompiler = Annotated[
    str | None, typer.Option("--host-compiler", metavar="CXX", help="Default: g++.")
]
Arch = Annotated[
    str | None,
    typer.Option(metavar="sm_NN", help="Build for this. Default: the GPU's own, or sm_75."),
]


def open_gallery(folder: Path | None) -> Gallery:
    return Gallery(folder or LESSONS)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_json(document: object) -> None:
    from clinic.stored import to_json

    sys.stdout.buffer.write(to_json(document))
    sys.stdout.flush()
