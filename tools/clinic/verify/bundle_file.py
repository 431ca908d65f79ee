"""The container of a bundle: a tar file under xz, written whole or not at all."""

import io
import lzma
import tarfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from clinic.errors import InputError
from clinic.files import replacing

INDEX = "cuda-clinic-bundle.json"
MAX_UNPACKED_BYTES = 8 << 30
# Nearly every program holds the same megabyte of static runtime. The dictionary spans several.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 2, "dict_size": 16 << 20}]


def pack(path: Path, index: bytes, members: Iterable[tuple[str, bytes]]) -> None:
    with (
        replacing(path) as partial,
        lzma.open(partial, "wb", filters=_FILTERS) as compressed,
        tarfile.open(fileobj=compressed, mode="w|") as archive,
    ):
        _add(archive, INDEX, index)
        for name, content in members:
            _add(archive, name, content)


def _add(archive: tarfile.TarFile, name: str, content: bytes) -> None:
    member = tarfile.TarInfo(name)
    member.size = len(content)
    archive.addfile(member, io.BytesIO(content))


def unpack(path: Path, folder: Path) -> bytes:
    """Returns the index."""
    if not path.is_file():
        raise InputError(f"there is no file {path}. `clinic verify --bundle FILE` makes a bundle.")
    foreign = InputError(f"{path} is not a clinic bundle. `clinic verify --bundle FILE` makes one.")
    unpacked = 0
    try:
        with lzma.open(path) as compressed, tarfile.open(fileobj=compressed, mode="r|") as archive:
            for number, member in enumerate(archive):
                name = PurePosixPath(member.name)
                unpacked += member.size
                source = archive.extractfile(member) if member.isfile() else None
                escapes = name.is_absolute() or ".." in name.parts
                if source is None or escapes or (number == 0) != (member.name == INDEX):
                    raise foreign
                if unpacked > MAX_UNPACKED_BYTES:
                    raise InputError(
                        f"{path} holds more than 8 GB. Bundle fewer toolkits at a time."
                    )
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(source.read())
            compressed.read()  # The checksum is at the very end.
    except (EOFError, lzma.LZMAError, tarfile.TarError) as error:
        if not (folder / INDEX).exists() and not isinstance(error, EOFError):
            raise foreign from None
        raise InputError(f"{path} is cut short or damaged. Copy it again.") from None
    if not (folder / INDEX).exists():
        raise foreign
    return (folder / INDEX).read_bytes()
