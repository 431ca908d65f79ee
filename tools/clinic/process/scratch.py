"""Scratch folders with names that nvcc and make can take."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clinic.paths import cache_folder
from clinic.toolchain.environment import is_plain


@contextmanager
def scratch_folder(shared: bool = False) -> Iterator[Path]:
    """A `shared` one, for running only, is in the user's cache, which a cluster's nodes see."""
    parent = Path(tempfile.gettempdir()).resolve()
    if shared:
        parent = cache_folder() / "runs"
        parent.mkdir(parents=True, exist_ok=True)
    elif not is_plain(parent):
        parent = Path("/tmp")
    with tempfile.TemporaryDirectory(
        prefix="clinic-", dir=parent, ignore_cleanup_errors=True
    ) as name:
        yield Path(name)
