"""What is wrong with a repair's files as files. Each finding is one line that names the cause."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from clinic.files import Files, as_text
from clinic.gallery.comments import blank_out
from clinic.gallery.handout import comparable, is_source

# In the order in which make, and then the harness, prefers them.
_BUILD_FILES = ("GNUmakefile", "makefile", "Makefile", "CMakeLists.txt")
_RULE = re.compile(r"[^\s=][^=:]*:[^=]*")
_DIRECTIVE = re.compile(r" *(ifn?eq|ifn?def|else|endif|-?include)\b| *[\w.]+ *[:+?]?=")


def refusals(files: Files, original: Files, locked: Sequence[str]) -> Iterator[str]:
    """Reasons not to build at all."""
    for name, content in files.items():
        if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in content:
            yield f"{name} is saved as UTF-16, or is not text; save it as UTF-8"
    build_file = next(filter(original.__contains__, _BUILD_FILES), _BUILD_FILES[-1])
    for name in (build_file, *locked):
        if name not in files:
            yield f"{name} is missing; put it back"
    for name in _BUILD_FILES[: _BUILD_FILES.index(build_file)]:
        if name in files:
            yield f"{name} would be used in place of this lesson's {build_file}; remove it"
    now, before = comparable(files), comparable(original)
    for name in locked:
        if now.get(name) != before.get(name):
            yield f"{name} has been changed, and in this lesson it must stay as it is; put it back"


def causes(files: Files, original: Files, diagnostic: str) -> Iterator[str]:
    """Why a build may have failed, where the tools' own message would not tell."""
    for name in original:
        unmade = f"No rule to make target '{PurePath(name).with_suffix('.o')}'"
        if name not in files and (PurePath(name).name in diagnostic or unmade in diagnostic):
            yield f"{name} is missing; if you renamed it, change what names it, or else put it back"
    for name in filter(is_source, files):
        # In a comment or a string it does no harm.
        code = blank_out(name, files[name], literals=True)
        if (place := code.find("\N{NO-BREAK SPACE}")) >= 0:
            line = code.count("\n", 0, place) + 1
            yield f"{name}:{line} has a non-breaking space, as pasted text often does; retype it"
        if name.endswith(("Makefile", ".mk")):
            for line in _commands_without_tab(as_text(files[name])):
                yield f"{name}:{line} begins with spaces, and make needs a tab before a command"


def is_reported_missing(name: str, diagnostic: str) -> bool:
    wordings = (f"{name}: No such file", f"'{name}' file not found", f"make target '{name}'")
    return any(each in diagnostic for each in wordings)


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
