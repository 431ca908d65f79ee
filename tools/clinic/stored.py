"""JSON files that the clinic keeps for its users. Each says which format it has."""

from pathlib import Path
from typing import TypeVar

import msgspec

from clinic.errors import InputError
from clinic.files import as_text, write_atomically

_T = TypeVar("_T")


class _Versioned(msgspec.Struct):
    format: int


def to_json(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def store(path: Path, document: object) -> None:
    write_atomically(path, to_json(document))


def read_stored(path: Path, model: type[_T], known_format: int, if_damaged: str) -> _T:
    text = as_text(path.read_bytes())
    try:
        found = msgspec.json.decode(text, type=_Versioned).format
        if found != known_format:
            raise InputError(
                f"{path} has format {found}, and this clinic reads {known_format}. "
                "Update the clinic."
            )
        return msgspec.json.decode(text, type=model)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}). {if_damaged}") from None
