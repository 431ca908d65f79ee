"""Names that look like CUDA's and that no toolkit has, and what was meant by them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_lowercase

from msgspec import Struct

from clinic.explain.facts import Facts
from clinic.explain.removed import hand_kept, table
from clinic.stored import read_stored

FORMAT = 1
SPELLING_FACTS = ("name-misspelt", "name-unknown")
TABLE = Path(__file__).with_name("current_names.json")
# A program's own names, such as CudaError, often differ from CUDA's by their first letter alone.
_LIKE_CUDAS = re.compile(r"(?:cu|CU|nvrtc|NVRTC|atomic|_)\w{2,80}")
# Elsewhere, real names are a letter apart, as cublasSgemv and cublasSgemm are. So are short ones.
_SAFE_TO_GUESS = re.compile(r"(?=\w{9})(?:cuda(?!Egl)|atomic(?!\w+f$)|_)\w+")
# The table has all of these. It lacks Windows's names, CUDA 11's texture calls and a few headers.
_FULLY_LISTED = re.compile(
    r"(?!\w+(?:D3D|WGL|Xt|Profiler|ChannelDesc|Internal|CDP|ind(?:Texture|Surface)|Reference))"
    r"(?:cuda|cublas|cufft|atomic)[A-Z]\w+"
)
_BUILT_INS = {x.lower(): x for x in ("threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize")}
_UNDERSCORED = {
    **{x: f"__{x}__" for x in ("global", "device", "host", "shared", "constant", "managed")},
    **{x: f"__{x}" for x in ("syncthreads", "syncwarp")},
}


class CurrentNames(Struct):
    format: int
    toolkit: str
    names: list[str]


@cache
def current_names() -> CurrentNames:
    return read_stored(TABLE, CurrentNames, FORMAT, "Reinstall the clinic.")


@cache
def _by_letters() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in current_names().names:
        names.setdefault(name.lower(), []).append(name)
    return names


def spelling_facts(name: str) -> Facts:
    if built_in := _built_in_like(name) or _underscored_like(name):
        return Facts({"name-misspelt": None}, {"replacement": built_in})
    if not _LIKE_CUDAS.fullmatch(name) or _is_real(name):
        return Facts()
    if len(meant := near_misses(name)) == 1:
        return Facts({"name-misspelt": None}, {"replacement": meant.pop()})
    if _FULLY_LISTED.fullmatch(name):
        return Facts({"name-unknown": None}, {"newest": current_names().toolkit.rpartition(".")[0]})
    return Facts()


def near_misses(name: str) -> set[str]:
    """The other names that differ in capitals alone, or failing that by one slip."""
    slips = _slips(name) if _SAFE_TO_GUESS.fullmatch(name) else ()
    for spellings in ([name], [f"{name}_t", name.removesuffix("_t")], slips):
        found = {each for x in spellings for each in _by_letters().get(x.lower(), ())} - {name}
        # A name in capitals is a program's own macro, or one of another API.
        if meant := {x for x in found if x[0] == name[0] and x.isupper() == name.isupper()}:
            return meant
    return set()


def _built_in_like(name: str) -> str | None:
    """Underscores and capitals throughout, as in WARP_SIZE, mark a program's own name."""
    if not re.fullmatch(r"[a-z][A-Za-z]{5,9}", name) or name in _BUILT_INS.values():
        return None
    return next(filter(None, (_BUILT_INS.get(x.lower()) for x in (name, *_slips(name)))), None)


def _underscored_like(name: str) -> str | None:
    """A name with no underscore in front is an ordinary word, so no slip is allowed in it."""
    if not re.fullmatch(r"_*[A-Za-z]{3,12}_*", name) or name in _UNDERSCORED.values():
        return None
    word = name.strip("_").lower()
    slips = _slips(word) if re.fullmatch(r"__\w+|_\w+_", name) else ()
    return next(filter(None, map(_UNDERSCORED.get, (word, *slips))), None)


def _is_real(name: str) -> bool:
    return (
        name in _by_letters().get(name.lower(), ())
        or name in table().names
        or any(re.fullmatch(each.pattern, name) for each in hand_kept().earlier)
    )


def _slips(name: str) -> Iterator[str]:
    """A digit is a size or a version, so another one makes another name. H2D is not 2D either."""
    for at in range(len(name) + 1):
        before, letter, after = name[:at], name[at : at + 1], name[at + 1 :]
        yield from (before + each + letter + after for each in ascii_lowercase + "_")
        if not letter.isdigit() and not (letter.isupper() and after[:1].isdigit()):
            yield from (before + each + after for each in ("", *ascii_lowercase))
            yield before + after[:1] + letter + after[1:]
