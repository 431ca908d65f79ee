"""A download as a tree of entries, be it a folder or a zip."""

import re
from calendar import timegm
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from msgspec import Struct

from clinic.classroom.intake.archives import kind_of, zip_member, zip_name
from clinic.classroom.intake.model import refusal
from clinic.classroom.intake.names import is_ignored_folder, printable
from clinic.tar import Member

# An absolute name keeps its first separator, so that it matches no student.
_FIRST_STEP = re.compile(r"(?:\.[/\\])*([/\\]*[^/\\]*)[/\\]*")


class OnDisk(Struct, frozen=True):
    parent: Path
    stored_name: str

    @property
    def name(self) -> str:
        return printable(self.stored_name)

    @property
    def path(self) -> Path:
        return self.parent / self.stored_name

    @property
    def is_folder(self) -> bool:
        return kind_of(self.path.lstat().st_mode) == "folder"

    def children(self) -> list["OnDisk"]:
        path = self.path
        return [OnDisk(path, name) for name in sorted(each.name for each in path.iterdir())]

    def members(self, name: str) -> Iterator[Member]:
        """All that is at or below this entry, as if the entry had that name."""
        kind = kind_of(self.path.lstat().st_mode)
        yield Member(name, kind, self._read)
        if kind == "folder" and not is_ignored_folder(name.rpartition("/")[2]):
            for child in self.children():
                yield from child.members(f"{name}/{child.stored_name}".removeprefix("/"))

    def times(self) -> Iterator[float]:
        """When each file was written."""
        if not self.is_folder:
            yield self.path.lstat().st_mtime
        elif not is_ignored_folder(self.name):
            for child in self.children():
                yield from child.times()

    def _read(self, most: int) -> bytes:
        status = self.path.lstat()
        if status.st_nlink > 1:
            raise refusal(f"{self.name} is a hard link, and links are refused")
        with self.path.open("rb") as opened:
            return opened.read(min(most, status.st_size))


class InZip(Struct, frozen=True):
    archive: ZipFile
    name: str
    infos: list[ZipInfo]
    depth: int = 0

    @property
    def is_folder(self) -> bool:
        return any(self._below(info) or info.is_dir() for info in self.infos)

    def children(self) -> list["InZip"]:
        groups = defaultdict(list)
        for info in self.infos:
            if name := _split(self._below(info))[0]:
                groups[name].append(info)
        return [
            InZip(self.archive, printable(name), groups[name], self.depth + 1)
            for name in sorted(groups)
        ]

    def members(self, name: str) -> Iterator[Member]:
        for info in self.infos:
            yield zip_member(self.archive, info, "/".join(filter(None, (name, self._below(info)))))

    def times(self) -> Iterator[float]:
        """A site's zip has the time of the download, in some zone."""
        # 1980 is what an archiver writes for no time.
        return (timegm(info.date_time) for info in self.infos if info.date_time[0] > 1980)

    def _below(self, info: ZipInfo) -> str:
        rest = zip_name(info)
        for _ in range(self.depth):
            rest = _split(rest)[1]
        return rest


Entry = OnDisk | InZip


def _split(path: str) -> tuple[str, str]:
    _, first, rest = _FIRST_STEP.split(path, maxsplit=1)
    return first, rest
