"""Tar files, which may be anyone's work: bundles, submissions, and what a sandbox sends back."""

import os
import tarfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal, NamedTuple

_MAX_HEADER_BYTES = 8192
Kind = Literal["file", "folder", "symbolic link", "hard link", "special file"]
TarError = tarfile.TarError


class Member(NamedTuple):
    name: str
    kind: Kind
    # Gives no more than that many bytes.
    read: Callable[[int], bytes]
    size: int = 0
    is_executable: bool = False
    modified: float = 0

    @property
    def is_plain(self) -> bool:
        """A file that stays inside the folder in which it is unpacked."""
        path = PurePosixPath(self.name)
        return self.kind == "file" and not path.is_absolute() and ".." not in path.parts

    def unpack(self, folder: Path) -> None:
        assert self.is_plain
        path = folder / self.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.read(self.size))
        path.chmod(0o755 if self.is_executable else 0o644)
        os.utime(path, (self.modified, self.modified))


class _Header(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, buf: Any, encoding: str, errors: str) -> "_Header":
        try:
            header = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError:
            # tarfile would take a cut or spoilt header for the end.
            if buf != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError("it is cut short") from None
            raise
        # Older Pythons take quadratic time over a long extended header.
        if header.size < 0 or (not header.isreg() and header.size > _MAX_HEADER_BYTES):
            raise tarfile.ReadError("a header is too long")
        return header


def read_tar(stream: IO[bytes]) -> Iterator[Member]:
    def read(info: tarfile.TarInfo, limit: int) -> bytes:
        stream.seek(info.offset_data)
        return stream.read(max(min(limit, info.size), 0))

    with tarfile.TarFile(fileobj=stream, tarinfo=_Header, encoding="utf-8") as archive:
        for info in archive:
            details = (info.size, bool(info.mode & 0o100), info.mtime)
            yield Member(info.name, _kind(info), partial(read, info), *details)


def write_tar(stream: IO[bytes], members: Iterable[tuple[str, bytes | Path]]) -> None:
    """A path is added as it is, with its links and all that is below it."""
    with tarfile.open(fileobj=stream, mode="w|") as archive:
        for name, content in members:
            if isinstance(content, Path):
                archive.add(content, name)
            else:
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, BytesIO(content))


def _kind(info: tarfile.TarInfo) -> Kind:
    if info.issym() or info.islnk():
        return "symbolic link" if info.issym() else "hard link"
    if info.isdir():
        return "folder"
    return "file" if info.isreg() and not info.issparse() else "special file"
