"""Asking nm what the user's objects define, under a name like the one that the linker wants."""

import os
import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from clinic.explain.facts import Facts
from clinic.explain.linking import LinkCommand
from clinic.toolchain.query import ask

_MAX_OBJECTS = 500
_MAX_FOLDERS = 2000
_DEFINITION = re.compile(r"^(.+?):[0-9a-f]+ [TW] (.+)$", re.MULTILINE)


def symbol_facts(symbol: str, commands: Sequence[LinkCommand], folder: Path) -> Facts:
    named = tuple(word for each in commands[-1:] for word in each.words)
    definitions = _definitions(folder, named).get(_bare_name(symbol), [])
    if not definitions or any(defined == symbol for _, defined in definitions):
        return Facts()
    file, defined = definitions[0]
    terms = {"object": file, "defined": defined}
    # Only a C++ name has its parameters in it.
    if ("(" in defined) != ("(" in symbol):
        return Facts({"defined-in-other-language": None}, terms)
    return Facts({"defined-with-other-signature": None}, terms)


def _bare_name(symbol: str) -> str:
    return symbol.partition("(")[0].partition("[abi:")[0]


@cache
def _definitions(folder: Path, named: tuple[str, ...]) -> dict[str, list[tuple[str, str]]]:
    """Of the link command's objects or, if make has hidden or moved it, of all below `folder`."""
    objects = [folder / word for word in named if word.endswith((".o", ".a"))]
    if not objects or not all(map(os.path.isfile, objects)):
        objects = [
            Path(place, name)
            for place, _, names in islice(os.walk(folder), _MAX_FOLDERS)
            for name in sorted(names)
            if name.endswith((".o", ".a"))
        ]
    definitions: dict[str, list[tuple[str, str]]] = {}
    for each in filter(Path.is_file, objects[:_MAX_OBJECTS]):
        listing = ask("nm", "--print-file-name", "--demangle", "--defined-only", each) or ""
        for _, defined in _DEFINITION.findall(listing):
            place = os.path.relpath(each, folder)
            definitions.setdefault(_bare_name(defined), []).append((place, defined))
    return definitions
