"""Reading what the learner has written, from a folder in which tools and editors also write."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from clinic.errors import InputError
from clinic.files import Files, digest, is_litter
from clinic.gallery.handout import MAX_FILES, MAX_SOURCE_BYTES, comparable, is_source

# What `cmake .` leaves beside the sources, and Emacs's unsaved text.
_GENERATED = re.compile(r"CMakeFiles|CMakeCache\.txt|cmake_install\.cmake|build\.ninja|#.*#")


def read_work(folder: Path) -> dict[str, bytes]:
    files = {}
    for count, path in enumerate(_paths(folder)):
        if count == MAX_FILES:
            raise InputError(f"{folder.name} has more than {MAX_FILES} files; move the others out")
        name = str(path.relative_to(folder))
        # An editor's temporary file may be gone by now.
        with suppress(FileNotFoundError):
            if path.stat().st_size <= MAX_SOURCE_BYTES:
                files[name] = path.read_bytes()
            elif is_source(name):
                raise InputError(
                    f"{name} is over the limit of {MAX_SOURCE_BYTES >> 20} MB; shorten it"
                )
    if files.get("Makefile", b"").startswith(b"# CMAKE generated file"):
        del files["Makefile"]
    return files


def work_hash(files: Files) -> str:
    return digest(comparable({name: text for name, text in files.items() if is_source(name)}))


def snapshot(folder: Path) -> object:
    """Differs after any save. It is asked for again and again, because that works everywhere: WSL
    sends no events for Windows drives. Times alone can be too coarse, so contents count too."""
    try:
        files = {name: text for name, text in read_work(folder).items() if is_source(name)}
        return {name: (text, (folder / name).stat().st_mtime_ns) for name, text in files.items()}
    except (InputError, OSError) as error:
        return str(error)


def _paths(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if _is_work(name) and not Path(parent, name, "CMakeCache.txt").exists()
        ]
        paths = (Path(parent, name) for name in sorted(names) if _is_work(name))
        yield from filter(Path.is_file, paths)


def _is_work(name: str) -> bool:
    return not is_litter(name) and not _GENERATED.fullmatch(name)
