"""The subcommand for someone who is stuck: explain."""

import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path

from clinic.errors import InputError
from clinic.explain.diagnose import Explanation, diagnose
from clinic.explain.passages import printable
from clinic.explain.relay import relay
from clinic.explain.render import render, render_source
from clinic.explain.source import MAX_BYTES, open_log, spool
from clinic.gallery.catalogue import Gallery
from clinic.gallery.signs import read_causes
from clinic.messages import say
from clinic.paths import LESSONS
from clinic.stored import to_json

_SOURCES = (".cu", ".cuh", ".cpp", ".cc", ".cxx", ".c")


def explain() -> None:
    """Find the cause of a failure from its log, its source or a description in plain words."""
    words = sys.argv[sys.argv.index("explain") + 1 :]
    end = words.index("--") if "--" in words else len(words)
    options, command = _parser().parse_intermixed_args(words[:end]), words[end + 1 :]
    files, folder, json = options.files, options.lessons, options.json
    if words[end:] == ["--"] or len(files) > (0 if command else 1):
        raise InputError(
            "explain takes one log or source file, or a command after --, as in "
            "`clinic explain -- make`. "
            'To describe the problem instead: echo "what goes wrong" | clinic explain'
        )
    is_source = bool(files) and Path(files[0]).suffix in _SOURCES
    if options.toolkit is not None and (not is_source or options.toolkit == "all"):
        raise InputError(
            "--toolkit names the one toolkit that compiles a source file, as in "
            "`clinic explain main.cu --toolkit 12.9`."
        )
    if is_source:
        _explain_source(Path(files[0]), options.toolkit, folder, json)
        return
    if command:
        sys.exit(_explain_command(command, folder, json))
    causes = read_causes(Gallery(folder or LESSONS))
    if files in ([], ["-"]) and sys.stdin and sys.stdin.isatty():
        say("Paste the log, or say what goes wrong. Then press Ctrl-D on an empty line.")
    with open_log(files[0] if files else "-") as log:
        _print(diagnose(log, causes), folder, json)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="clinic explain",
        usage="clinic explain [--json] [--lessons DIR] [--toolkit VERSION] "
        "[FILE | - | -- COMMAND...]",
        description=explain.__doc__,
        epilog="After --, the command is run, and its output and exit status are passed through.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help="A log, or a source file, which is compiled and never run. Default: standard input.",
    )
    add("--toolkit", metavar="VERSION", help="The toolkit that compiles a source file.")
    add(
        "--lessons",
        type=Path,
        metavar="DIR",
        help="A folder of your own lessons, laid out like lessons/.",
    )
    add("--json", action="store_true", help="Print one JSON document.")
    return parser


def _explain_source(source: Path, toolkit: str | None, folder: Path | None, json: bool) -> None:
    from clinic.explain.compiling import explain_source  # A log needs none of the toolchain.

    output, explanation = explain_source(source, read_causes(Gallery(folder or LESSONS)), toolkit)
    if output:
        say(printable(output))
    text = render_source(explanation, str(source), output, _show_options(folder))
    _write(to_json(explanation) if json else f"{text}\n".encode())


def _explain_command(command: list[str], folder: Path | None, json: bool) -> int:
    causes = read_causes(Gallery(folder or LESSONS))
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


def _print(explanation: Explanation, folder: Path | None, json: bool) -> None:
    _write(to_json(explanation) if json else f"{_text(explanation, folder)}\n".encode())


def _write(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.flush()


def _text(explanation: Explanation, folder: Path | None) -> str:
    return render(explanation, _show_options(folder))


def _show_options(folder: Path | None) -> str:
    return f" --lessons {shlex.quote(str(folder))}" if folder else ""
