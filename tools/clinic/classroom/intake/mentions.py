"""The files that a program's own build files and includes ask for."""

import posixpath
import re
from collections.abc import Iterable

from clinic.classroom.intake.names import CODE, source_name
from clinic.files import as_text
from clinic.gallery.comments import is_build_file

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]{1,255})[">]', re.MULTILINE)
# Comments, paths in common/, and make's `include`, which is also the name of many a folder.
_NOT_THE_PROGRAM = re.compile(r"#.*|\$[({]COMMON[)}]\S*|^-?include\b", re.MULTILINE)
_WORD = re.compile(r"(?:-I)?([\w.+/-]+)")
_QUOTED = re.compile(r'"([^"\n]*)"')


class Mentions:
    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        self._words: set[str] = set()
        self._includes: set[str] = set()
        self._beside_includer: set[str] = set()
        for path, content in files:
            folder, text = posixpath.dirname(path), as_text(content)
            if is_build_file(source_name(path) or ""):
                text = _NOT_THE_PROGRAM.sub("", text)
                words = {*_WORD.findall(text), *_QUOTED.findall(text)}
                self._words |= {posixpath.normpath(word.strip("/")) for word in words}
            else:
                included = set(_INCLUDE.findall(text))
                self._includes |= included
                self._beside_includer |= {
                    posixpath.normpath(posixpath.join(folder, each)) for each in included
                }
        self._folders = self._words | {posixpath.dirname(word) for word in self._words} - {""}
        self._by_last_part = {
            posixpath.basename(each).lower(): each
            for each in sorted(self._words | self._includes)
            if not each.startswith(("/", "..")) and "/.." not in each
        }

    def has_folder(self, folder: str) -> bool:
        return folder in self._folders

    def has(self, path: str) -> bool:
        """Whether the file is asked for as it is, and where it is."""
        if self._in_a_build_file(path) or path in self._beside_includer:
            return True
        steps = path.split("/")
        splits = (("/".join(steps[:at]) or ".", "/".join(steps[at:])) for at in range(len(steps)))
        return any(
            self.has_folder(folder)
            and (
                rest in self._includes
                or self._in_a_build_file(rest)
                or (folder != "." and is_build_file(rest))
            )
            for folder, rest in splits
        )

    def spelling_of(self, lower_case_name: str) -> str | None:
        """How a file of that name is asked for, if it is."""
        stem, suffix = posixpath.splitext(lower_case_name)
        if suffix in CODE and (target := self._by_last_part.get(f"{stem}.o")):
            return target[: -len(".o")] + suffix
        return self._by_last_part.get(lower_case_name)

    def _in_a_build_file(self, path: str) -> bool:
        stem, suffix = posixpath.splitext(path)
        return path in self._words or (suffix in CODE and f"{stem}.o" in self._words)
