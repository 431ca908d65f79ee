"""Putting the site into a folder that may hold other things."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from clinic.errors import InputError
from clinic.files import Files, digest, write_atomically
from clinic.stored import read_stored

LEDGER = ".clinic-site.json"
_MAX_NAMED = 5


class _Ledger(Struct):
    format: Literal[1]
    # The hashes that each file may have: two, if a run was cut short while replacing it.
    files: dict[str, list[str]]


def publish(site: Files, folder: Path) -> None:
    """Replaces or removes only what an earlier run wrote and nobody has changed since."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the site.")
    earlier = _read_ledger(folder)
    hashes = {name: [digest(content)] for name, content in site.items()}
    ours = {name: earlier.get(name, []) + hashes.get(name, []) for name in earlier | hashes}
    found = {name: _hash_of(folder, name) for name in ours}
    if foreign := [name for name in site if found[name] not in (None, *ours[name])]:
        more = f" and {len(foreign) - _MAX_NAMED} more" * (len(foreign) > _MAX_NAMED)
        raise InputError(
            f"the site would replace {', '.join(foreign[:_MAX_NAMED])}{more} in {folder}, which "
            "clinic did not write, or which changed since. Nothing was written. Move what you "
            "want to keep and delete the rest, or name another folder."
        )
    _write_ledger(folder, ours)
    for name in ours:
        if name in site and found[name] not in hashes[name]:
            write_atomically(folder / name, site[name])
        elif name not in site and found[name] in ours[name]:
            (folder / name).unlink()
    _write_ledger(folder, hashes)


def _hash_of(folder: Path, name: str) -> str | None:
    """None if the place is free, and "" if something other than a plain file is in the way."""
    path = folder / name
    parents = (folder / each for each in Path(name).parents[:-1])
    if any(each.is_symlink() or each.is_file() for each in parents):
        return ""
    if path.is_symlink() or path.is_dir():
        return ""
    return digest(path.read_bytes()) if path.exists() else None


def _read_ledger(folder: Path) -> dict[str, list[str]]:
    path = folder / LEDGER
    if not path.exists():
        return {}
    files = read_stored(path, _Ledger, 1, "Delete it, or name another folder.").files
    return {
        name: [each for each in hashes if each]
        for name, hashes in files.items()
        if not Path(name).is_absolute() and ".." not in Path(name).parts
    }


def _write_ledger(folder: Path, files: dict[str, list[str]]) -> None:
    write_atomically(folder / LEDGER, msgspec.json.encode(_Ledger(1, files)))
