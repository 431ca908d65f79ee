"""JSON files that the clinic keeps for its users. Each says which format it has."""

from pathlib import Path
from typing import TypeVar

import msgspec

from clinic.errors import InputError
from clinic.files import as_text, write_atomically

_T = TypeVar("_T")


class _Versioned(msgspec.Struct):
    format: int = 0
    # What reports call it.
    schema: int = 0


def to_json(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def store(path: Path, document: object) -> None:
    write_atomically(path, to_json(document))


def read_stored(path: Path, model: type[_T], newest_format: int, if_damaged: str) -> _T:
    return parse_stored(path.read_bytes(), path, model, newest_format, if_damaged)


def parse_stored(
    content: bytes, name: object, model: type[_T], newest_format: int, if_damaged: str
) -> _T:
    """`model` reads every format up to the newest: a field that was added has a default."""
    text = as_text(content)
    try:
        heading = msgspec.json.decode(text, type=_Versioned)
        found = heading.format or heading.schema
        if found > newest_format:
            field = "format" if heading.format else "schema"
            raise InputError(
                f"{name} has {field} {found}, and this clinic reads {newest_format}. "
                "Update the clinic."
            )
        if found < 1:
            raise msgspec.DecodeError("it does not say which format it has")
        return msgspec.json.decode(text, type=model)
    except msgspec.DecodeError as error:
        raise InputError(f"{name} is damaged ({error}). {if_damaged}") from None
