"""Replacing files in a folder: all of them or none, whatever stops it.

The folder itself stays, for the sake of a shell or an editor that is in it. So the new files are
written elsewhere first, and the renames that put them in place are listed before any is made.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from clinic.files import Files, write_atomically, write_files


class Swap:
    def __init__(self, stage: Path) -> None:
        self._stage, self._journal = stage, stage / "renames"
        self._lock = FileLock(stage.with_suffix(".lock"))

    @contextmanager
    def replacing(self, folder: Path, old: Sequence[str], new: Files, kept: Path) -> Iterator[None]:
        """Moves the `old` entries to `kept`. It is undone if the body fails."""
        staged = self._stage / "new"
        # One file may lie in a subfolder that stays. Else a subfolder comes as a whole.
        names = new if len(new) == 1 else sorted({name.partition("/")[0] for name in new})
        moves = [(folder / name, kept / name) for name in old]
        moves += [(staged / name, folder / name) for name in names]
        with self._lock:
            self.finish()
            try:
                write_files(staged, new)
                paths = (os.path.relpath(path, self._stage) for move in moves for path in move)
                write_atomically(self._journal, b"\0".join(map(os.fsencode, paths)))
                _rename(moves)
                yield
            except BaseException:
                if self._journal.exists():
                    _rename([(target, source) for source, target in reversed(moves)])
                    with suppress(OSError):
                        kept.rmdir()
                self._clear()
                raise
            self._clear()

    def finish(self) -> None:
        """Completes a swap whose process was killed."""
        if not self._stage.exists():
            return
        with self._lock:
            if self._journal.exists():
                names = self._journal.read_bytes().split(b"\0")
                paths = [Path(os.path.normpath(self._stage / os.fsdecode(each))) for each in names]
                _rename(list(zip(paths[::2], paths[1::2], strict=True)))
            self._clear()

    def _clear(self) -> None:
        self._journal.unlink(missing_ok=True)
        shutil.rmtree(self._stage, ignore_errors=True)


def _rename(moves: Sequence[tuple[Path, Path]]) -> None:
    """Passes over those that are made already, and so never overwrites."""
    for source, target in moves:
        if os.path.lexists(source) and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
