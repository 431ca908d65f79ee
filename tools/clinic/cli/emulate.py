"""The subcommand emulate."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from clinic.cli.options import HostCompiler, OneToolkit, argument, option
from clinic.devices.emulator.first_build import emulator_library
from clinic.devices.emulator.log import LOG_VARIABLE, Emulation, read_log
from clinic.devices.emulator.program import DoesNotBuild, build_program
from clinic.errors import InputError
from clinic.ledger import output
from clinic.messages import counted, say
from clinic.process.scratch import scratch_folder
from clinic.report.findings import describe
from clinic.report.terminal import plain_console, printable, progress_bar
from clinic.stored import to_json
from clinic.toolchain.choose import one_toolchain
from clinic.verify.schedule import available_cores

_SUFFIXES = (".cu", ".cpp", ".cc", ".cxx", ".c")


def emulate(
    words: Annotated[
        list[str], argument("FILE.cu... [-- ARG...]", "The sources, and the program's arguments.")
    ],
    arch: Annotated[str, option("sm_NN", "Build for this.")] = "sm_90",
    report: Annotated[Path | None, option("FILE", "Also write the findings as JSON.")] = None,
    toolkit: OneToolkit = None,
    host_compiler: HostCompiler = None,
) -> None:
    # Typer drops the --.
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    sources = [Path(each) for each in words[: len(words) - len(arguments)]]
    _check(sources, arch, report)
    toolchain = one_toolchain(toolkit, host_compiler)
    library = emulator_library(toolchain, available_cores(), _first_build)
    with scratch_folder() as scratch:
        try:
            program, warnings = build_program(toolchain, sources, arch, library, scratch)
        except DoesNotBuild as failure:
            say(printable(str(failure)).rstrip())
            raise InputError("it does not build. `clinic explain` may know the cause.") from None
        sys.stderr.write(printable(warnings))
        (log := scratch / "log").touch()
        environment = os.environ | {LOG_VARIABLE: str(log)}
        status = subprocess.run((program, *arguments), env=environment, check=False).returncode
        emulation = read_log(log.read_bytes(), program)
    _conclude(emulation, status)
    if report:
        with output(report, "findings") as file:
            file.write_bytes(to_json(_document(emulation)))
    own_status = 128 - status if status < 0 else status
    raise typer.Exit(3 if emulation.unsupported else 1 if emulation.findings else own_status)


def _check(sources: list[Path], arch: str, report: Path | None) -> None:
    if not sources:
        raise InputError("name the .cu files to build, before any --.")
    for each in sources:
        if each.suffix not in _SUFFIXES:
            raise InputError(f"{each} is not a source file. Put the program's arguments after --.")
        if not each.is_file():
            raise InputError(f"there is no file {each}.")
    if report and report.suffix in _SUFFIXES:
        raise InputError(f"--report {report} names a source file. Give one such as report.json.")
    if not re.fullmatch(r"sm_[5-9]\d", arch):
        raise InputError(f"--arch {arch}: the emulator runs targets up to sm_90, such as sm_75.")


def _first_build(steps: int) -> AbstractContextManager[Callable[[], None]]:
    say("clinic: building the emulator (once).")
    return progress_bar(plain_console(stderr=True), steps)


def _conclude(emulation: Emulation, status: int) -> None:
    for finding in emulation.findings:
        say(printable(describe(finding)))
    if status < 0:
        say(f"clinic: the program was killed: {signal.strsignal(-status)}.")
    if emulation.unsupported:
        say(f"clinic: unsupported: {printable(emulation.unsupported)}. It needs a GPU.")
    else:
        found = counted(len(emulation.findings), "finding")
        say(f"clinic: run on the emulator, not on a GPU: {found}.")


def _document(emulation: Emulation) -> dict[str, object]:
    fields = ("kind", "message", "lesson", "places")
    findings = [{name: getattr(each, name) for name in fields} for each in emulation.findings]
    return {"schema": 1, "unsupported": emulation.unsupported, "findings": findings}
