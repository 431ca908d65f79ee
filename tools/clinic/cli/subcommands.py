"""Every subcommand. Only the module of the one that is asked for is imported, so all start fast."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

from typer import Exit, Option, Typer

from clinic import __version__
from clinic.cli.argument_help import Command
from clinic.cli.nvcc_flags import EmulateCommand

# Each with its help, in the order in which --help lists them.
SUBCOMMANDS = {
    "list": "List the lessons, in teaching order.",
    "show": "Show a lesson's page, its fix as a diff, and its recorded results.",
    "start": "Make a workspace of broken programs to fix, or add lessons to one.",
    "watch": "Work through the lessons: each save is checked.",
    "check": "Check your changes. Exits with 0 if solved, 1 if unsolved, 3 if unchecked.",
    "hint": "Show one more hint.",
    "solution": "Explain a lesson, and show the reference fix beside your files.",
    "reset": "Restore a lesson's original files, keeping a copy of yours.",
    "submit": "Pack your work on a handout into one zip, to upload to the course site.",
    "export": "Write a lesson as a program that needs only the CUDA Toolkit.",
    "explain": "Find the cause of a failure from its log, or from a description in plain words.",
    "emulate": (
        "Build .cu files and run them with no GPU, checking for race conditions and memory errors."
    ),
    "matrix": "Build and test a copy of your own project with each toolkit.",
    "fix": "Patch a copy of your own project until it builds, and print the patch.",
    "verify": "Check that each broken program fails as stated, and that each fix is right.",
    "build": "Build one program as `verify` does, print its commands, and put it in DIR.",
    "report": "Show saved reports side by side, or write them in another form.",
    "compare": "Say what changed between two reports. Exits with 1 if a verdict newly fails.",
    "site": "Write the lessons as static web pages that work offline.",
    "doctor": (
        "Report the toolkit, compiler, driver, GPU and sanitizer, and how to fix any mismatch."
    ),
    "new": "Start a lesson from a working template.",
    "lint": (
        "Reject a lesson with a missing part, an oversized diff or a comment that gives it away."
    ),
    "refresh": "Write the code, output and figures into the lessons' pages, and update the index.",
    "draw": "Draw the lessons' figures, from the emulator's trace of their programs.",
    "class assign": "Verify the tasks of an assignment, and write its handout.",
    "class grade": "Grade submissions. Exits with 3 if any submission could not be graded.",
    "class work": "One job of a Slurm array.",
    "class override": "Set a task's score yourself. It survives every regrade.",
    "class extend": "Give a student and their group a later deadline. It survives every regrade.",
    "class drop": "Remove students from a course. `grade --regrade ID` brings one back.",
    "class export": (
        "Export the grades. With no option: a CSV, feedback and a summary, in COURSE/export."
    ),
    "toolkit list": (
        "List the toolkits on PATH, in the usual system folders and in the clinic's own."
    ),
    "toolkit install": (
        "Install a toolkit from conda-forge into your data folder. It needs no root."
    ),
    "toolkit exec": "Run a command with a toolkit as its CUDA_HOME.",
    "toolkit remove": "Remove a toolkit that the clinic installed.",
}
_GROUPS = {
    "class": "Set an assignment, grade it, and export the grades.",
    "toolkit": "Find, install, use and remove CUDA toolkits.",
}
# The module of each that has none of its own name.
_MODULES = {
    "learn": ("start", "watch", "check", "solution", "reset", "submit"),
    "reports": ("report", "compare"),
    "machine": ("doctor", "toolkit list", "toolkit install", "toolkit remove"),
    "project": ("matrix", "fix", "toolkit exec"),
    "author": ("new", "lint", "refresh"),
    "classroom": ("class assign", "class override", "class extend", "class drop"),
    "class_grade": ("class grade", "class work"),
    "class_export": ("class export",),
}


def make_app(arguments: Sequence[str]) -> Typer:
    """Subcommands that `arguments` do not name are there only to be listed."""
    app = Typer(
        help="Learn CUDA by fixing broken programs, with or without a GPU.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_own_options)
    groups = {name: Typer(help=text, no_args_is_help=True) for name, text in _GROUPS.items()}
    for name, group in groups.items():
        app.add_typer(group, name=name)
    words = [each for each in arguments if not each.startswith("-")]
    for name, text in SUBCOMMANDS.items():
        path = name.split()
        function = _function(name) if words[: len(path)] == path else lambda: None
        group = groups.get(path[0], app)
        parser = EmulateCommand if name == "emulate" else Command
        group.command(
            path[-1], cls=parser, help=text, short_help=text, hidden=name == "class work"
        )(function)
    return app


def _print_version(is_asked_for: bool) -> None:
    if is_asked_for:
        print(f"clinic {__version__}")
        raise Exit


def _own_options(
    version: Annotated[
        bool, Option("--version", help="Print the version and exit.", callback=_print_version)
    ] = False,
) -> None:
    """Their callbacks do the work."""


def _function(name: str) -> Any:
    """It is named after the last word, but one named `list` would hide Python's own."""
    module = next((each for each, names in _MODULES.items() if name in names), name)
    function = name.split()[-1].replace("list", "list_all")
    return getattr(import_module(f"clinic.cli.{module}"), function)
