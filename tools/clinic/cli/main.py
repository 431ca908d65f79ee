"""The `clinic` command. A subcommand imports what it needs when it runs, so all start fast."""

import os
import signal
import sys
from contextlib import suppress
from io import TextIOWrapper
from types import FrameType

import typer

from clinic.cli import (
    author,
    browse,
    build,
    class_export,
    class_grade,
    classroom,
    explain,
    learn,
    machine,
    reports,
    site,
    verify,
)
from clinic.cli.options import say
from clinic.errors import ClinicError, MachineError, stop_if_disk_is_full

app = typer.Typer(
    help="Broken CUDA programs beside their fixes, and the proof of both.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(browse.list_lessons)
app.command()(browse.show)
app.command()(learn.start)
app.command()(learn.watch)
app.command()(learn.check)
app.command()(learn.hint)
app.command()(learn.solution)
app.command()(learn.reset)
app.command()(learn.submit)
app.command()(explain.explain)
app.command()(verify.verify)
app.command()(build.build)
app.command()(reports.report)
app.command()(reports.compare)
app.command()(site.site)
app.add_typer(classroom.classroom, name="class")
classroom.classroom.command()(classroom.assign)
classroom.classroom.command()(class_grade.grade)
classroom.classroom.command(hidden=True)(class_grade.work)
classroom.classroom.command()(classroom.override)
classroom.classroom.command()(classroom.extend)
classroom.classroom.command()(classroom.drop)
app.command()(machine.doctor)
app.add_typer(machine.toolkit, name="toolkit")
app.command()(author.new)
app.command()(author.lint)
app.command()(author.refresh)
classroom.classroom.command()(class_export.export)


class _Interrupted(SystemExit):
    pass


def _interrupt(number: int, _frame: FrameType | None) -> None:
    # A second signal must not cut short the clearing up after the first.
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, lambda *_: None)
    raise _Interrupted(128 + number)


def _run() -> None:
    try:
        if sys.argv[1:2] == ["explain"]:
            # Past Typer, which drops the -- before a command.
            explain.explain()
        else:
            app(prog_name="clinic")
    except OSError as error:
        stop_if_disk_is_full(str(error), error.filename)
        place = f"{error.filename}: " if error.filename else ""
        advice = "Fix that, and run the command again."
        raise MachineError(f"{place}{error.strerror or error}. {advice}") from error


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, _interrupt)
    try:
        _run()
    except _Interrupted:
        with suppress(OSError):  # After a hang-up there is no terminal.
            say("clinic: interrupted. Finished builds are kept.")
        raise
    except ClinicError as error:
        say(f"clinic: {error}")
        sys.exit(error.exit_status)
    except Exception as error:
        if os.environ.get("CLINIC_DEBUG"):
            raise
        say(f"clinic: internal error: {error!r}. Please report it; CLINIC_DEBUG=1 shows where.")
        sys.exit(3)
