"""Reading a build's log: which command failed, at which stage, and with which errors."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace

from clinic.builds.cache import BuildRecord
from clinic.results import BUILD_STAGES, Failure, Outcome, Stage

_ERROR = re.compile(
    r"\b(error|fatal)( #[\w-]+)? *:|^CMake Error|undefined reference to|multiple definition of"
    r"|\bld(\.\w+)?: cannot find|can not be used when making"
)
# These only say again that there were errors.
_SUMMARY = re.compile(
    r"^collect2: error|linker command failed|^ptxas fatal *: Ptx assembly aborted"
    r"|^nvlink fatal *: merge_elf failed|^CMake Generate step failed"
)
# Unlike a program that the build runs, the tools say where an error is, or who they are.
_BY_A_TOOL = re.compile(
    r"(\(\d+\)|:\d+): (\w+ )?error|^(nvcc|nvlink|ptxas|cc1\w*|g\+\+|gcc|cc|c\+\+|clang\S*|ar)\b"
    r".*(error|fatal)|\bld(\.\w+)?: |undefined reference|^CMake Error"
    r"|\*\*\* .*Stop\.$|No rule to make",
    re.MULTILINE,
)
OUT_OF_MEMORY = re.compile(
    r"Cannot allocate memory|Killed signal"
    r"|died due to signal 9|Error 137|^Killed$|\] Killed|Resource temporarily unavailable",
    re.MULTILINE,
)
_INTERRUPTED = re.compile(r"\b(Terminated|Hangup|Interrupt)$|signal (1|2|15)\b|Error 143", re.M)
_WARNING = re.compile(r"\bwarning( #[\w-]+)? *:|^CMake (Deprecation )?Warning")
_MAKE_FAILED = re.compile(r"^make(\[\d+\])?: \*\*\*")
_NINJA_STATUS = re.compile(r"^\[\d+/\d+\] (.*)")
_CHATTER = re.compile(r"^ninja: (build stopped|Entering)|^make.*not remade because of errors|^-- ")
_COMPILES = re.compile(r"\s(-c|-dc|-ptx|-cubin|-fatbin|--compile|--device-c)(\s|$)")
_LINKER_SPOKE = re.compile(r"^nvlink |^collect2|\bld(\.\w+)?: |undefined reference", re.MULTILINE)


@dataclass
class _Step:
    command: str
    lines: list[str] = field(default_factory=list)
    failed: bool = False


def read_outcome(record: BuildRecord) -> Outcome:
    if not record.succeeded:
        failure = read_failure(record.log, record.commands)
        if record.stopped:
            failure = replace(failure, stopped=record.stopped, is_unexplained=False)
        return Outcome(BUILD_STAGES[: BUILD_STAGES.index(failure.stage)], failure, log=record.log)
    if "app" not in record.products:
        text = "the build succeeded but made no file named app"
        return Outcome(
            BUILD_STAGES[:2], Failure("link", "make", text, (text,), text), log=record.log
        )
    warnings = read_warnings(record.log, record.commands)
    return Outcome(BUILD_STAGES, warnings=warnings, foreign=record.foreign, log=record.log)


def read_failure(log: str, commands: Collection[str]) -> Failure:
    """`commands` are the lines that the build echoes: patterns must never match those."""
    steps = _split_steps(log, commands)
    failed = [step for step in steps if step.failed] or steps[-1:]
    text = "\n".join(line for step in failed for line in step.lines).strip("\n")
    errors = tuple(error for step in failed for error in _split_errors(step.lines))
    return Failure(
        _stage(failed[0]),
        failed[0].command,
        text,
        errors,
        headline=errors[0].strip().partition("\n")[0][:300] or "no message",
        is_suspect=bool(OUT_OF_MEMORY.search(text) or _INTERRUPTED.search(text)),
        is_unexplained=not _BY_A_TOOL.search(text),
    )


def read_warnings(log: str, commands: Collection[str]) -> tuple[str, ...]:
    lines = (line for step in _split_steps(log, commands) for line in step.lines)
    return tuple(filter(_WARNING.search, lines))


def _split_steps(log: str, commands: Collection[str]) -> list[_Step]:
    steps, commands = [_Step("make")], set(commands)
    lines = iter(log.splitlines())
    for line in lines:
        step = steps[-1]
        if status := _NINJA_STATUS.match(line):
            steps.append(_Step(status[1].removeprefix(": && ").removesuffix(" && :")))
        elif line.startswith("FAILED: "):
            step.failed = True
            next(lines, None)  # Ninja repeats the command here.
        elif step.command.endswith("\\"):
            step.command = f"{step.command[:-1].rstrip()} {line.strip()}"
        elif line in commands:
            steps.append(_Step(line))
        elif not _CHATTER.search(line):
            step.lines.append(line)
            step.failed = step.failed or _MAKE_FAILED.match(line) is not None
    return steps


def _split_errors(lines: list[str]) -> list[str]:
    starts = [
        i for i, line in enumerate(lines) if _ERROR.search(line) and not _SUMMARY.search(line)
    ]
    starts = starts or [0]
    return ["\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _stage(step: _Step) -> Stage:
    if step.command == "make" or step.command.startswith("cmake -"):
        return "configure"
    if not _COMPILES.search(step.command) and _LINKER_SPOKE.search("\n".join(step.lines)):
        return "link"
    return "compile"
