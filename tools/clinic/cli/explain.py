"""The subcommand for someone who is stuck: explain."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from clinic.cli.options import open_gallery, say
from clinic.errors import InputError

if TYPE_CHECKING:
    from argparse import ArgumentParser

    from clinic.explain.diagnose import Explanation


def explain() -> None:
    """Find the cause of a failure from its log, or from a description in plain words."""
    from clinic.explain.diagnose import diagnose
    from clinic.explain.source import open_log
    from clinic.gallery.signs import read_causes

    words = sys.argv[sys.argv.index("explain") + 1 :]
    end = words.index("--") if "--" in words else len(words)
    options, command = _parser().parse_intermixed_args(words[:end]), words[end + 1 :]
    files, folder, json = options.files, options.lessons, options.json
    if words[end:] == ["--"] or len(files) > (0 if command else 1):
        raise InputError(
            "explain takes one log, or a command after --, as in `clinic explain -- make`. "
            'For plain words: echo "what goes wrong" | clinic explain'
        )
    if command:
        sys.exit(_explain_command(command, folder, json))
    causes = read_causes(open_gallery(folder))
    if files in ([], ["-"]) and sys.stdin and sys.stdin.isatty():
        say("Paste the log, or say what goes wrong. Then press Ctrl-D on an empty line.")
    with open_log(files[0] if files else "-") as log:
        _print(diagnose(log, causes), folder, json)


def _parser() -> "ArgumentParser":
    from argparse import ArgumentParser

    parser = ArgumentParser(
        prog="clinic explain",
        usage="clinic explain [--json] [--lessons DIR] [FILE | - | -- COMMAND...]",
        description=explain.__doc__,
        epilog="After --, the command is run, and its output and exit status are passed through.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="A log. Default: standard input.")
    add("--lessons", type=Path, metavar="DIR", help="Your own gallery, laid out as lessons/ is.")
    add("--json", action="store_true", help="Print one JSON document.")
    return parser


def _explain_command(command: list[str], folder: Path | None, json: bool) -> int:
    from clinic.explain.diagnose import diagnose
    from clinic.explain.relay import relay
    from clinic.explain.source import MAX_BYTES, spool
    from clinic.gallery.signs import read_causes

    causes = read_causes(open_gallery(folder))
    with spool() as log:
        status = relay(command, log, (sys.stderr if json else sys.stdout).fileno())
        if log.tell() > MAX_BYTES:
            say(f"clinic: only the first {MAX_BYTES >> 20} MB of the output are explained.")
        log.seek(0)
        explanation = diagnose(log, causes, Path.cwd(), shlex.join(command))
    if json:
        _print(explanation, folder, json)
    elif explanation.findings or (status != 0 and explanation.read_as != "empty"):
        say(f"\nclinic explain:\n{_text(explanation, folder)}")
    elif status != 0:
        say(f"clinic: the command exited with {status}, and printed nothing to explain.")
    return status


def _print(explanation: "Explanation", folder: Path | None, json: bool) -> None:
    import msgspec

    # Not through report/, whose imports would take as long as the answer.
    if json:
        content = msgspec.json.format(msgspec.json.encode(explanation), indent=1)
    else:
        content = _text(explanation, folder).encode()
    sys.stdout.buffer.write(content + b"\n")
    sys.stdout.flush()


def _text(explanation: "Explanation", folder: Path | None) -> str:
    from clinic.explain.render import render

    return render(explanation, f" --lessons {shlex.quote(str(folder))}" if folder else "")
