"""Proof that a build used its own toolkit, on a machine where others are in reach."""

import re
from functools import cache
from pathlib import Path

from clinic.toolchain.query import ask
from clinic.toolchain.toolkit import Toolkit

_CUDA_HEADER = re.compile(
    r"(?<!\S)/[^\s\0]{1,1000}/(?:cuda_runtime_api|cuda|cublas_v2|cufft|curand|cusolverDn)\.h\b"
)
# Takes a program's name. The whole listing can be megabytes long.
LIST_FUNCTIONS = (
    *("sh", "-c", 'nm --print-size --defined-only "$1" | grep -E " (cuda[A-Z]|libcudart_)"'),
    "sh",
)
_RUNTIME_FUNCTION = re.compile(
    r"^\w+ (\w+) [Tt] (cuda[A-Z]\w+|libcudart_static_\w+)$", re.MULTILINE
)


def foreign_headers(toolkit: Toolkit, dependencies: str) -> tuple[str, ...]:
    """`dependencies` is the compilers' own list of the headers that they read."""
    return tuple(
        header
        for header in sorted(set(_CUDA_HEADER.findall(dependencies)))
        if Path(header).resolve() != (toolkit.include / Path(header).name).resolve()
    )


def foreign_runtime(toolkit: Toolkit, listing: str) -> tuple[str, ...]:
    """`listing` is what LIST_FUNCTIONS printed for the program."""
    # A static runtime has no version string, but each release's functions have their own sizes.
    linked = frozenset(_RUNTIME_FUNCTION.findall(listing))
    own = _own_functions(toolkit.lib / "libcudart_static.a")
    names = {name for _, name in own}
    differs = any(name in names or name.startswith("libcudart") for _, name in linked - own)
    return ("libcudart_static.a",) if own and differs else ()


@cache
def _own_functions(library: Path) -> frozenset[tuple[str, str]]:
    return frozenset(_RUNTIME_FUNCTION.findall(ask(*LIST_FUNCTIONS, library) or ""))
