"""Findings as plain text."""

import re
import shlex
from collections.abc import Iterator, Sequence
from textwrap import fill

from clinic.explain.diagnose import POINTER_TO_FIX, Explanation, Finding
from clinic.explain.families import CAVEAT
from clinic.explain.passages import printable
from clinic.messages import counted

_WIDTH = 100
_MAX_IN_FULL = 3
_COMPILER_ERROR = re.compile(r"\S.*[:)] (?:fatal |catastrophic )?error(?: #[\w-]+)?: ")
_NOTHING = {
    "empty": "There was nothing to read. Compilers write their errors to standard error, so use: "
    "make 2>&1 | clinic explain",
    "log": "No known CUDA bug matches this log. It may be an ordinary C++ mistake or "
    "otherwise unrelated to CUDA, or the first error may be above the part that you gave. "
    "For a bug with no message, describe it: "
    'echo "inverse fft is too large" | clinic explain',
    "words": (
        "No known CUDA bug matches this description. Say what goes wrong and in which call, or "
        "give the log itself. `clinic list` shows every lesson."
    ),
}


def render(explanation: Explanation, show_options: str = "") -> str:
    """`show_options` is what `clinic show` needs to find the same gallery."""
    if not explanation.findings:
        return _NOTHING[explanation.read_as]
    bugs: dict[int, list[Finding]] = {}
    for finding in explanation.findings:
        bugs.setdefault(finding.fault, []).append(finding)
    is_a_log = explanation.read_as == "log"
    parts = ["\n".join(_bug_lines(rivals, show_options, is_a_log)) for rivals in bugs.values()]
    heading = [f"{len(parts)} separate bugs."] if len(parts) > 1 else []
    return printable("\n\n".join((*heading, *parts, *_pointer_to_fix(explanation.findings))))


def render_source(
    explanation: Explanation, source: str, output: str, show_options: str = ""
) -> str:
    """`output` is the compiler's."""
    parts = [render(explanation, show_options)] if explanation.findings else []
    name = shlex.quote(source)
    if not explanation.compiles and not parts:
        parts.append(
            f"{name} does not compile, and no known CUDA bug matches the errors. They may be "
            "ordinary C++ mistakes: start with the first. If it needs "
            "flags or headers from your build, use: clinic explain -- make"
        )
    elif explanation.compiles:
        verdict = "compiles" if parts else "compiles, and shows no known bug"
        check = "To run it with no GPU, and check for memory errors, races and slow lines:"
        whole = "FILE.cu" if source.endswith(".cuh") else name
        parts.append(f"{name} {verdict}. It was not run.\n{check} clinic emulate {whole}")
    elif left := _unexplained_errors(explanation.findings, output):
        parts.append(
            f"This leaves {counted(len(left), 'error')} unexplained, starting with:\n{left[0]}"
        )
    return printable("\n\n".join(parts))


def _unexplained_errors(findings: Sequence[Finding], output: str) -> list[str]:
    explained = {line for each in findings for line in (each.line, *each.folded_lines)}
    lines = enumerate(output.split("\n"), 1)
    return [text for line, text in lines if line not in explained and _COMPILER_ERROR.match(text)]


def _bug_lines(rivals: Sequence[Finding], show_options: str, is_a_log: bool) -> Iterator[str]:
    first = rivals[0]
    if first.line is None:
        nearest = "No known error message was found. Going by keywords, the nearest causes are:"
        yield first.evidence if first.file else nearest
    else:
        yield f"line {first.line}: " * is_a_log + first.evidence
        if count := len(first.folded_lines):
            yield f"  (also explains {counted(count, 'other line')})"
        if first.advice.startswith(CAVEAT):
            yield "  This message is not a known one. If you typed it, check the spelling."
        elif len(rivals) > 1:
            order = "come first" if first.known_causes == len(rivals) else f"{len(rivals)} follow"
            yield f"  This message has {first.known_causes} known causes. The likeliest {order}."
    if first.file:
        yield f"  Look at {first.file}, line {first.source_line}."
    if first.tell_apart:
        yield f"  To tell them apart: {first.tell_apart}"
    for finding in rivals[:_MAX_IN_FULL]:
        yield ""
        yield f"  {f'{finding.rank}. ' * (len(rivals) > 1)}{finding.id}"
        yield _field("Cause:", finding.cause)
        yield from _advice_lines(finding)
        label = "Lesson:" if finding.kind == "lesson" else "Note:"
        yield f"    {label:<8}clinic show {finding.id}{show_options}"
    if rest := rivals[_MAX_IN_FULL:]:
        yield ""
        yield f"  Or: {', '.join(each.id for each in rest)}"


def _pointer_to_fix(findings: Sequence[Finding]) -> Iterator[str]:
    """Once for all the findings, with the command on a line of its own."""
    fixable = [x for x in findings if x.rank <= _MAX_IN_FULL and POINTER_TO_FIX in x.advice]
    if fixable:
        quoted = fixable[0].advice.partition(POINTER_TO_FIX)[2]
        command, _, condition = quoted[1:-1].rpartition("`")
        names = ", ".join(dict.fromkeys(each.id for each in fixable))
        yield f"To get a patch for {names}, run this{condition}:\n  {command}"


def _advice_lines(finding: Finding) -> Iterator[str]:
    """A corrected command is never wrapped, so that it can be copied."""
    advice = finding.advice.partition(POINTER_TO_FIX)[0]
    if not finding.command:
        yield _field("Change:", advice)
        return
    before, _, after = advice.partition(f": {finding.command}")
    yield _field("Change:", f"{before}:")
    yield f"{'':12}{finding.command}"
    if after:
        yield _field("", after.strip())


def _field(label: str, text: str) -> str:
    return fill(
        text,
        _WIDTH,
        initial_indent=f"    {label:<8}",
        subsequent_indent=" " * 12,
        break_long_words=False,
        break_on_hyphens=False,
    )
