"""A program is not run in the folder where it was built, which a run path may name."""

import struct
from contextlib import suppress
from pathlib import Path

_ELF_64 = b"\x7fELF\2\1"
_DYNAMIC = 6
# Type, offset, size and link.
_SECTION = struct.Struct("<4xI16xQQI20x")


def relocate(binary: Path, built_in: Path, way_up: str) -> None:
    """So that -rpath $(CURDIR) does here what it does by hand. Only the loader's strings change."""
    content, old = bytearray(binary.read_bytes()), bytes(built_in)
    if not content.startswith(_ELF_64) or old not in content:
        return
    new = f"$ORIGIN/{way_up}".encode().ljust(len(old), b"/")
    with suppress(struct.error, IndexError):
        start, count = struct.unpack_from("<40xQ12xH", content)
        sections = list(_SECTION.iter_unpack(content[start : start + count * _SECTION.size]))
        for link in [link for kind, _, _, link in sections if kind == _DYNAMIC][:1]:
            _, offset, size, _ = sections[link]
            strings = slice(offset, offset + size)
            content[strings] = content[strings].replace(old, new)
            binary.write_bytes(content)
