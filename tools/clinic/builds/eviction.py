"""Keeping the cache under its cap: the least recently used entries go first.

A process locks one byte of one file for each entry that it uses, so that no other removes it. It
appends the size of each new entry to a tally, and the cache is scanned only when that is too high.
"""

import atexit
import fcntl
import os
import re
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from clinic.errors import InputError
from clinic.files import digest
from clinic.paths import cache_folder

# The whole gallery takes about 400 MB for each toolkit.
DEFAULT_CAP_MB = 5000
# Trimming goes this far below the cap, so that the next scan is a long way off.
_TRIMMED_SHARE = 0.9
# CLINIC_CACHE may name a folder that also holds other things.
_FOLDERS = ("builds", "objects", "logs")
_ENTRY = re.compile(r"[0-9a-f]{32}|[a-z0-9-]+-[0-9a-f]{8}\.log|(?P<partial>\.partial-\w{8})")
_ABANDONED_SECONDS = 24 * 3600
_TALLY = "sizes"
# In the tally, this marks the sum that a scan found.
_SCANNED = b"+"

# By cache. Closing any descriptor of a file drops all of a process's locks on it, so there is one.
_lock_files: dict[Path, int] = {}
_opening = threading.Lock()


def cap_bytes() -> int:
    value = os.environ.get("CLINIC_CACHE_MB", "").strip() or str(DEFAULT_CAP_MB)
    if not value.isdecimal():
        raise InputError(f"CLINIC_CACHE_MB is {value!r}. Set it to whole megabytes, as in 2000.")
    return int(value) * 10**6


def hold(entry: Path) -> None:
    """Marks it as just used, and keeps it until `release`. It need not exist yet."""
    cache = entry.parent.parent
    if cache != cache_folder():
        return
    cap_bytes()
    # A cache that is read-only, or has no locks, loses no entry either.
    with suppress(OSError):
        with _opening:
            if cache not in _lock_files:
                cache.mkdir(parents=True, exist_ok=True)
                _lock_files[cache] = os.open(cache / "entries.lock", os.O_RDWR | os.O_CREAT, 0o666)
        fcntl.lockf(_lock_files[cache], fcntl.LOCK_SH, 1, _byte_of(entry))
        # The file system's own clock is too coarse to tell entries apart.
        os.utime(entry, ns=(time.time_ns(),) * 2)


def count_new(entry: Path) -> None:
    hold(entry)
    if (cache := entry.parent.parent) in _lock_files:
        with suppress(OSError), (cache / _TALLY).open("ab") as tally:
            tally.write(b"%d\n" % _size(entry))


@atexit.register
def release() -> None:
    """Lets go of all entries, and trims the cache. Call it only while no build is in use."""
    while _lock_files:
        cache, lock_file = _lock_files.popitem()
        with suppress(OSError), open(lock_file, "rb"):  # noqa: PTH123
            fcntl.lockf(lock_file, fcntl.LOCK_UN)
            with (cache / _TALLY).open("a+b", buffering=0) as tally:
                tally.seek(0)
                sizes = tally.read()
                if _SCANNED not in sizes or sum(map(int, re.findall(rb"\d+", sizes))) > cap_bytes():
                    tally.truncate(0)
                    tally.write(b"%s%d\n" % (_SCANNED, _trim(cache, lock_file)))


def _trim(cache: Path, lock_file: int) -> int:
    """Returns the size that is left."""
    entries = sorted(_entries(cache))
    total = sum(size for _, size, _ in entries)
    for _, size, entry in entries:
        if total <= cap_bytes() * _TRIMMED_SHARE:
            break
        with suppress(OSError):  # Another process holds it.
            fcntl.lockf(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _byte_of(entry))
            if entry.is_dir():
                shutil.rmtree(entry)
            entry.unlink(missing_ok=True)
            total -= size
    return total


def _entries(cache: Path) -> Iterator[tuple[float, int, Path]]:
    for entry in (each for name in _FOLDERS for each in (cache / name).glob("*")):
        with suppress(OSError):  # Another process has removed it.
            if match := _ENTRY.fullmatch(entry.name):
                used = entry.stat().st_mtime
                if not match["partial"] or used < time.time() - _ABANDONED_SECONDS:
                    yield used, _size(entry), entry


def _size(entry: Path) -> int:
    # A small file takes a whole block.
    return sum(max(each.lstat().st_size, 4096) for each in (entry, *entry.rglob("*")))


def _byte_of(entry: Path) -> int:
    return int(digest(entry.name)[:12], 16)
