"""What the name of a file or a folder says."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from clinic.files import is_litter
from clinic.gallery.handout import RESERVED_FILE, RESERVED_FOLDER, is_source

_ARCHIVE = re.compile(
    r"(.+?)(\.tar)?\.(zip|tar|gz|tgz|xz|txz|bz2|tbz2?|rar|7z|zst)(\.txt)?", re.IGNORECASE
)
_TASK = r"task[ _#-]*0*(\d{1,4})(?!\d)"
_NAMES_A_TASK = re.compile(rf"(?<![a-z]){_TASK}", re.IGNORECASE)
# Canvas numbers seven uploads of one name, and gives the later ones a UUID.
_UUID = re.compile(r"-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
# What browsers, file managers, course sites, editors and students add to a file's name.
_ADDITIONS = (
    re.compile(r"\.txt$"),
    _UUID,
    re.compile(r"([ +]?\(\d+\)|[- ]\d+|( -)? copy)(?=\.|$)"),
    re.compile(rf"^({_TASK}[ _-]+|copy of )"),
)
_MAX_ADDITIONS = 8
_BUILD_FILES = {"makefile": "Makefile", "cmakelists": "CMakeLists.txt"}
_SYSTEM_LITTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
CODE = (".c", ".cc", ".cpp", ".cxx", ".cu")
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl")


def printable(text: str) -> str:
    """With control characters and bytes that are not UTF-8 escaped, as in a URL."""
    if text.isprintable():
        return text
    return "".join(
        each
        if each.isprintable() or unicodedata.category(each) == "Zs"
        else quote(each, errors="surrogateescape")
        for each in text
    )


def archive_stem(name: str) -> str | None:
    """None if the name is not an archive's."""
    match = _ARCHIVE.fullmatch(name)
    return match[1] if match else None


def task_named_in(name: str) -> str | None:
    numbers = {int(number) for number in _NAMES_A_TASK.findall(_UUID.sub("", name))}
    return f"task-{numbers.pop()}" if len(numbers) == 1 else None


def task_folder(path: str) -> tuple[str, str] | None:
    """The task that the innermost of a file's folders names, and that folder."""
    folder = posixpath.dirname(path)
    while folder:
        if task := task_named_in(posixpath.basename(folder)):
            return task, folder
        folder = posixpath.dirname(folder)
    return None


def is_task_folder(name: str) -> bool:
    return re.fullmatch(_TASK, archive_stem(name) or name, re.IGNORECASE) is not None


def is_system_litter(name: str) -> bool:
    return name != ".." and _SYSTEM_LITTER.fullmatch(name) is not None


def is_ignored_folder(name: str) -> bool:
    return is_system_litter(name) or RESERVED_FOLDER.fullmatch(name) is not None


def is_ignored(path: str) -> bool:
    *folders, name = path.split("/")
    return (
        any(map(is_ignored_folder, folders))
        or is_system_litter(name)
        or is_litter(name.lower())
        or RESERVED_FILE.fullmatch(name) is not None
    )


def spellings(path: str) -> Iterator[str]:
    """What the file may have been called, in lower case, from the least changed to the most."""
    name = posixpath.basename(path).lower()
    for _ in range(_MAX_ADDITIONS):
        yield _BUILD_FILES.get(name, name).lower()
        shorter = (_without_last(addition, name) for addition in _ADDITIONS)
        if (following := next((each for each in shorter if each != name), None)) is None:
            return
        name = following


def source_name(path: str) -> str | None:
    """The nearest name that a source file can have, in lower case unless it is a build file's."""
    proper = (_BUILD_FILES.get(each.removesuffix(".txt"), each) for each in spellings(path))
    return next(filter(is_source, proper), None)


def stem_and_kind(path: str) -> tuple[str, object]:
    """Equal for two files of which one can replace the other, as scale.cu can scale.cpp."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    return stem, next((kind for kind in (CODE, HEADERS) if suffix in kind), suffix)


def _without_last(addition: re.Pattern[str], name: str) -> str:
    matches = list(addition.finditer(name))
    return name[: matches[-1].start()] + name[matches[-1].end() :] if matches else name
