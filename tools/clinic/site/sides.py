"""Two versions of a program, side by side."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from clinic.files import Files
from clinic.gallery.diff import renames
from clinic.site.code import Line, Words, lines_of_file, numbered, text_of

_CONTEXT = 4
_MIN_FOLDED = 4
# Below this likeness two passages are different code, and marking single words is noise.
_MIN_LIKENESS = 0.5


class Block(Struct, frozen=True):
    old: list[Line]
    new: list[Line]
    changed: bool = False
    folded: bool = False


class ChangedFile(Struct, frozen=True):
    name: str
    new_name: str
    blocks: list[Block]


def changed_files(old: Files, new: Files) -> list[ChangedFile]:
    changed = []
    renamed = renames(old, new)
    for name in sorted({*old, *new} - {*renamed.values()}):
        new_name = renamed.get(name, name)
        before = lines_of_file(name, old.get(name, b""))
        after = lines_of_file(new_name, new.get(new_name, b""))
        if name != new_name or list(map(text_of, before)) != list(map(text_of, after)):
            changed.append(ChangedFile(name, new_name, list(_blocks(before, after))))
    return changed


def _blocks(old: Sequence[Words], new: Sequence[Words]) -> Iterator[Block]:
    matcher = SequenceMatcher(
        None, list(map(text_of, old)), list(map(text_of, new)), autojunk=False
    )
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        left, right = range(old_start, old_end), range(new_start, new_end)
        if tag != "equal":
            gone, come = _changed_words([old[i] for i in left], [new[i] for i in right])
            yield Block(numbered(old, left, gone), numbered(new, right, come), changed=True)
            continue
        start = _CONTEXT if old_start or new_start else 0
        end = len(left) - (_CONTEXT if (old_end, new_end) != (len(old), len(new)) else 0)
        if end - start < _MIN_FOLDED:
            start = end = 0
        for part, folded in ((slice(start), 0), (slice(start, end), 1), (slice(end, None), 0)):
            if left[part]:
                lines = numbered(old, left[part]), numbered(new, right[part])
                yield Block(*lines, folded=bool(folded))


def _changed_words(old: list[Words], new: list[Words]) -> tuple[set[int], set[int]]:
    """The places, counted through all the lines, of the words that only one side has."""
    before, after = (
        [
            (place, text)
            for place, (colour, text) in enumerate(sum(side, ()))
            if _tells(colour, text)
        ]
        for side in (old, new)
    )
    matcher = SequenceMatcher(None, [text for _, text in before], [text for _, text in after])
    gone: set[int] = set()
    come: set[int] = set()
    for tag, a, b, c, d in matcher.get_opcodes() if matcher.ratio() >= _MIN_LIKENESS else ():
        for places, words in ((gone, before[a:b]), (come, after[c:d])):
            if words and tag != "equal":
                places.update(range(words[0][0], words[-1][0] + 1))
    return gone, come


def _tells(colour: str, text: str) -> bool:
    return colour != "c" and not text.isspace()
