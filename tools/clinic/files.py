"""A folder's contents as a value: read, hashed and written."""

import hashlib
import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clinic.errors import InputError
from clinic.paths import COMMON

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

Files = Mapping[str, bytes]

# UTF-16 is known by its byte order mark. Any bytes at all are Latin-1.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]

# What a build by hand, or an editor, leaves in a lesson's folder.
_LITTER = re.compile(r"app|checker|build|\..*|.*(\.(o|a|so|so\..*|ptx|cubin|fatbin)|~)")


def is_litter(name: str) -> bool:
    return _LITTER.fullmatch(name) is not None


def read_files(folder: Path, prefix: str = "") -> dict[str, bytes]:
    """The files below `folder` by relative name, without what builds and editors leave."""
    files: dict[str, bytes] = {}
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_litter(entry.name) and not (entry.name == "checker" and entry.is_dir()):
            continue
        if entry.is_dir():
            files.update(read_files(Path(entry.path), f"{prefix}{entry.name}/"))
        else:
            files[prefix + entry.name] = Path(entry.path).read_bytes()
    return files


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which takes the place of `path` only if all goes well."""
    # A rename would put a file in the place of a device, a pipe or a link.
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a plain file. Name one that is, or a new one.")
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}")
    try:
        yield partial
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def decoded(content: bytes) -> "CharsetMatch":
    """The one place where users' bytes become text. It also tells the `encoding` and the `bom`."""
    from charset_normalizer import from_bytes

    # With a sample of one byte it weighs nothing, and takes the first encoding that fits.
    return from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )[0]


def as_text(content: bytes) -> str:
    # Most files are ASCII, and the detector is slow to import and to run.
    return content.decode() if content.isascii() else str(decoded(content))


def digest(*parts: str | bytes | Files) -> str:
    """A hash in which no two different lists of parts run together."""
    hasher = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = digest(*(each for name in sorted(part) for each in (name, part[name])))
        content = os.fsencode(part)
        hasher.update(b"%d:" % len(content))
        hasher.update(content)
    return hasher.hexdigest()[:32]


@cache
def program_support(common: Path = COMMON) -> Files:
    """What a lesson's build file reads from common/."""
    build_files = {
        name: (common / name).read_bytes() for name in ("lesson.mk", "lesson.cmake", "checker.mk")
    }
    return build_files | read_files(common / "include", "include/")


@cache
def checker_support(common: Path = COMMON) -> Files:
    """What every checker is built from, beside its own source."""
    shared = {f"checkers/{path.name}": path.read_bytes() for path in common.glob("checkers/*.hpp")}
    return shared | read_files(common / "checker", "checker/")


def write_zip(path: Path, files: Files) -> None:
    import zipfile

    with replacing(path) as partial, zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
