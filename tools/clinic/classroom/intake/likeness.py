"""How like a handed-out file a student's file is."""

import re
from functools import lru_cache
from itertools import pairwise

ALIKE = 0.5
_COMPARED_BYTES = 1 << 15


def likeness(one: bytes, other: bytes) -> float:
    """From 0 to 1: the share of neighbouring pairs of words that they have in common."""
    first, second = _pairs(one[:_COMPARED_BYTES]), _pairs(other[:_COMPARED_BYTES])
    return 2 * len(first & second) / (len(first) + len(second) or 1)


@lru_cache(maxsize=64)
def _pairs(content: bytes) -> frozenset[tuple[bytes, bytes]]:
    return frozenset(pairwise(re.findall(rb"\w+", content)))
