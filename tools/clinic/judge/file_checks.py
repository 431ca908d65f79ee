"""What is wrong with a repair's files as files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from clinic.files import Files, as_text
from clinic.gallery.comments import blank_out
from clinic.gallery.handout import comparable, is_source
from clinic.results import BadFile, Result

# In the order in which make, and then the harness, prefers them.
_BUILD_FILES = ("GNUmakefile", "makefile", "Makefile", "CMakeLists.txt")
_RULE = re.compile(r"[^\s=][^=:]*:[^=]*")
_DIRECTIVE = re.compile(r" *(ifn?eq|ifn?def|else|endif|-?include)\b| *[\w.]+ *[:+?]?=")


def refuse(files: Files, original: Files, locked: Sequence[str]) -> Result | None:
    """The result of files that are not to be built at all."""
    return next((Result("fix-fails", each) for each in _refusals(files, original, locked)), None)


def unreadable(error: Exception) -> Result:
    return Result("fix-fails", BadFile("unreadable", str(error)))


def _refusals(files: Files, original: Files, locked: Sequence[str]) -> Iterator[BadFile]:
    yield from (BadFile("not-text", name) for name, content in files.items() if b"\0" in content)
    build_file = next(filter(original.__contains__, _BUILD_FILES), _BUILD_FILES[-1])
    yield from (BadFile("missing", name) for name in (build_file, *locked) if name not in files)
    preferred = _BUILD_FILES[: _BUILD_FILES.index(build_file)]
    yield from (BadFile("overrules", name) for name in preferred if name in files)
    now, before = comparable(files), comparable(original)
    yield from (BadFile("locked", name) for name in locked if now.get(name) != before.get(name))


def explain_build_failure(
    files: Files, original: Files, left_out: Sequence[str], diagnostic: str
) -> Iterator[BadFile]:
    """Why a build may have failed, where the tools' own message would not tell."""
    for name in left_out:
        wordings = (f"{name}: No such file", f"'{name}' file not found", f"make target '{name}'")
        if any(each in diagnostic for each in wordings):
            yield BadFile("left-out", name)
    for name in original:
        unmade = f"No rule to make target '{PurePath(name).with_suffix('.o')}'"
        if name not in files and (PurePath(name).name in diagnostic or unmade in diagnostic):
            yield BadFile("renamed", name)
    for name in filter(is_source, files):
        # In a comment or a string it does no harm.
        code = blank_out(name, files[name], literals=True)
        if (place := code.find("\N{NO-BREAK SPACE}")) >= 0:
            yield BadFile("no-break-space", name, code.count("\n", 0, place) + 1)
        if name.endswith(("Makefile", ".mk")):
            for line in _commands_without_tab(as_text(files[name])):
                yield BadFile("no-tab", name, line)


def _commands_without_tab(build_file: str) -> Iterator[int]:
    in_rule = continued = False
    for number, line in enumerate(build_file.split("\n"), 1):
        code = line.partition("#")[0].rstrip()
        if code and not continued and code[0] != "\t":
            if code[0] != " ":
                in_rule = _RULE.fullmatch(code) is not None
            elif in_rule and not _DIRECTIVE.match(code):
                yield number
        continued = line.endswith("\\")
