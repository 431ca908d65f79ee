"""Source as coloured lines."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import PurePath

from markupsafe import Markup, escape
from msgspec import Struct
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String, is_token_subtype

from clinic.files import as_text

_LANGUAGES = {
    "cuda": ("cuda", "cpp", "c++", "c", ".cu", ".cuh", ".cpp", ".hpp", ".c", ".h"),
    "make": ("make", "makefile", "Makefile", ".mk"),
    "cmake": ("cmake", "CMakeLists.txt", ".cmake"),
    "bash": ("sh", "bash", ".sh"),
}
_COLOURS = (
    (Comment.Preproc, "k"),
    (Comment.PreprocFile, "s"),
    (Comment, "c"),
    (Keyword, "k"),
    (String, "s"),
    (Number, "n"),
    (Name.Builtin, "n"),
    (Name.Variable, "n"),
)
_WORD = re.compile(r"\w+|[ \t]+|\$[(^@<]|.", re.DOTALL)

# A colour's class, and the text.
Word = tuple[str, str]
Words = tuple[Word, ...]


class Line(Struct, frozen=True):
    number: int
    html: Markup


def listing(name: str, content: bytes) -> list[Line]:
    lines = lines_of_file(name, content)
    return numbered(lines, range(len(lines)))


def highlighted_block(text: str, language: str, _attributes: str) -> str:
    return "\n".join(_html(line) for line in _lines(text, _language(language)))


def numbered(lines: Sequence[Words], which: range, marked: Collection[int] = ()) -> list[Line]:
    result, start = [], 0
    for index in which:
        result.append(Line(index + 1, _html(lines[index], {each - start for each in marked})))
        start += len(lines[index])
    return result


def _html(line: Words, marked: Collection[int] = ()) -> Markup:
    html = ""
    for is_marked, run in groupby(enumerate(line), key=lambda each: each[0] in marked):
        part = ""
        for colour, words in groupby((word for _, word in run), key=lambda word: word[0]):
            text = str(escape(text_of(tuple(words))))
            part += f'<span class="{colour}">{text}</span>' if colour else text
        html += f"<mark>{part}</mark>" if is_marked else part
    return Markup(html)


def text_of(line: Words) -> str:
    return "".join(text for _, text in line)


def lines_of_file(name: str, content: bytes) -> tuple[Words, ...]:
    return _lines(as_text(content), _language(PurePath(name).name, PurePath(name).suffix))


def _language(*names: str) -> str:
    return next((key for key, known in _LANGUAGES.items() if set(names) & set(known)), "text")


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False)


# Twins share most of their files.
@lru_cache(maxsize=64)
def _lines(text: str, language: str) -> tuple[Words, ...]:
    lines: list[list[Word]] = [[]]
    for kind, value in _lexer(language).get_tokens(text) if text else ():
        colour = next((name for family, name in _COLOURS if is_token_subtype(kind, family)), "")
        for word in _WORD.findall(value):
            if word == "\n":
                lines.append([])
            else:
                lines[-1].append((colour, word))
    return tuple(map(tuple, lines[:-1]))
