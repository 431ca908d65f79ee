"""Putting the site into a folder that may hold other things."""

from pathlib import Path

from clinic.errors import InputError
from clinic.files import Files, digest, write_atomically
from clinic.ledger import read_ledger, write_ledger

LEDGER = ".clinic-site.json"
_MAX_NAMED = 5


def publish(site: Files, folder: Path) -> None:
    """Replaces or removes only what an earlier run wrote and nobody has changed since."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the site.")
    earlier = read_ledger(folder / LEDGER)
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
    write_ledger(folder / LEDGER, ours)
    for name in ours:
        if name in site and found[name] not in hashes[name]:
            write_atomically(folder / name, site[name])
        elif name not in site and found[name] in ours[name]:
            (folder / name).unlink()
    write_ledger(folder / LEDGER, hashes)


def _hash_of(folder: Path, name: str) -> str | None:
    """None if the place is free, and "" if something other than a plain file is in the way."""
    path = folder / name
    parents = (folder / each for each in Path(name).parents[:-1])
    if any(each.is_symlink() or each.is_file() for each in parents):
        return ""
    if path.is_symlink() or path.is_dir():
        return ""
    return digest(path.read_bytes()) if path.exists() else None
