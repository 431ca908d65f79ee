"""Whether two spellings are one id, one person's name or one group's."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Literal

# What Moodle takes out of a file's name, after it has written & as &amp;.
_NOT_IN_FILE_NAMES = re.compile(r"""&?(amp|lt|gt|quot);|[\s_&<>"`|':\\/*?]""")


def id_key(value: str) -> str:
    """Spreadsheets drop a number's leading zeros."""
    value = value.strip().casefold()
    return value.lstrip("0") or "0" if value.isdecimal() else value


def is_same_name(given: str, listed: str, loosely: bool) -> bool:
    """A site may reorder a name, run it together, add to it, or drop its accented letters."""
    for form in ("NFKD", "NFC"):
        mine, theirs = _words(given, form), _words(listed, form)
        rest, found = "".join(mine), []
        for word in sorted(theirs, key=len, reverse=True):
            found += [word] * (word in rest)
            rest = rest.replace(word, " ", 1)
        if not (mine and theirs):
            return form == "NFKD"
        if len(found) == len(theirs) or (len(mine) > 1 and {*mine} <= {*theirs}):
            return True
        if loosely and any(len(word) > 1 for word in found):
            return True
    return False


def groups_named(name: str, groups: Collection[str]) -> list[str]:
    """Those that a site would write so in a file's name."""
    for key in (_as_in_moodle, _as_in_canvas):
        if found := [each for each in groups if key(each) == key(name)]:
            return found
    return []


@cache
def _as_in_moodle(name: str) -> str:
    return _NOT_IN_FILE_NAMES.sub("", unicodedata.normalize("NFKC", name).casefold())


@cache
def _as_in_canvas(name: str) -> str:
    return "".join(filter(str.isalnum, _as_in_moodle(name)))


def _words(name: str, form: Literal["NFKD", "NFC"]) -> list[str]:
    letters = r"[\W_]" if form == "NFKD" else r"[^a-z0-9]"
    words = re.split(r"[\s,]+", unicodedata.normalize(form, name).casefold())
    return [plain for each in words if (plain := re.sub(letters, "", each))]
