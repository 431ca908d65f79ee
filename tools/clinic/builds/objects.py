"""Compiling a file once for all the programs that compile it in the same way.

A broken program and its fix share most of their files, and so does one save with the next.
An object is handed on only where the Makefile is plain enough to be sure; otherwise it is compiled.
"""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from clinic.builds.eviction import count_new, hold
from clinic.files import Files, digest, write_atomically
from clinic.gallery.comments import is_build_file

_COMPILE = re.compile(r"(nvcc|g\+\+|gcc|cc) [\w =,./+:-]*-d?c [\w./-]+ -o (?P<object>[\w-]+\.o)")
_LINK = re.compile(r"(nvcc|g\+\+|gcc|cc|ar) [^;&|<>`]*")
# A build file with one of these can change a compile without changing its command.
_UNSEEN_EFFECT = re.compile(
    rb"\bexport\b|\bSHELL\b|\$[({](shell|file)|!=|\b(PATH|TMPDIR)\s*[:+?]?="
)


def shareable_objects(files: Files, commands: Sequence[str]) -> dict[str, tuple[str, str]]:
    """For each object that can be shared: its command, and a hash of that and of what it reads."""
    build_files = (content for name, content in files.items() if is_build_file(name))
    if any(map(_UNSEEN_EFFECT.search, build_files)) or not all(map(_LINK.fullmatch, commands)):
        return {}
    return {
        match["object"]: (match[0], digest(match[0], _files_named(files, match[0].encode())))
        for match in filter(None, map(_COMPILE.fullmatch, commands))
        if sum(f"-o {match['object']}" in command for command in commands) == 1
    }


def _files_named(files: Files, command: bytes) -> Files:
    """The files that the command names, those that they name, and every header to be safe."""
    named = {
        name: files[name]
        for name in files
        if not name.endswith((".cu", ".cpp", ".c")) and not is_build_file(name)
    }
    while True:
        text = b"\n".join((command, *named.values()))
        more = {k: v for k, v in files.items() if k not in named and Path(k).name.encode() in text}
        if not more:
            return named
        named |= more


class ObjectStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def fetch(self, key: str, target: Path) -> bool:
        hold(self._folder / key)
        if not (self._folder / key).is_file():
            return False
        shutil.copyfile(self._folder / key, target)
        return True

    def offer(self, key: str, source: Path) -> None:
        if source.is_file() and not (self._folder / key).exists():
            write_atomically(self._folder / key, source.read_bytes())
            count_new(self._folder / key)
