"""Finished builds, failed ones too, by the hash of all that went into them."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from clinic.builds.eviction import count_new, hold
from clinic.results import Limit


class BuildRecord(msgspec.Struct, frozen=True):
    succeeded: bool
    log: str
    # The lines of the log that are commands.
    commands: tuple[str, ...]
    products: tuple[str, ...]
    # Headers or a runtime that came from another toolkit.
    foreign: tuple[str, ...] = ()
    stopped: Limit | None = None


@dataclass(frozen=True)
class Build:
    record: BuildRecord
    # Holds the products. It is the cache's, and stays until `eviction.release`: copy what you run.
    folder: Path

    def contains(self, text: bytes) -> bool:
        return any(text in (self.folder / name).read_bytes() for name in self.record.products)


class BuildCache:
    """An entry appears by one rename, so it is whole or absent, whoever else is at work."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._locks: dict[str, threading.Lock] = {}

    def get(self, key: str, build: Callable[[Path], BuildRecord]) -> Build:
        """The entry for `key`. If there is none, `build` puts its products in the folder given."""
        entry = self._folder / key
        with self._locks.setdefault(key, threading.Lock()):
            hold(entry)
            if found := _read(entry):
                return found
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".partial-", dir=self._folder) as name:
                partial = Path(name, "entry")
                (partial / "products").mkdir(parents=True)
                record = build(partial / "products")
                (partial / "build.json").write_bytes(msgspec.json.encode(record))
                return _publish(partial, entry) or Build(record, entry / "products")


def _publish(partial: Path, entry: Path) -> Build | None:
    """Returns the entry of another process if that got there first."""
    try:
        partial.rename(entry)
    except OSError:
        if found := _read(entry):
            return found
        shutil.rmtree(entry, ignore_errors=True)
        partial.rename(entry)
    count_new(entry)
    return None


def _read(entry: Path) -> Build | None:
    try:
        record = msgspec.json.decode((entry / "build.json").read_bytes(), type=BuildRecord)
    except (OSError, msgspec.DecodeError):
        return None
    is_whole = all((entry / "products" / name).exists() for name in record.products)
    return Build(record, entry / "products") if is_whole else None
