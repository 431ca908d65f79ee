"""Finding the comments in a lesson's files."""

import re

from clinic.files import as_text

# What is never closed ends with its line or its file, so that no text takes quadratic time.
_STRING = r'"(?:\\.|[^"\\\n])*"?'
_CHARACTER = r"'(?:\\.|[^'\\\n])'"
_C_COMMENT = re.compile(rf"{_STRING}|{_CHARACTER}|(//[^\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_HASH_COMMENT = re.compile(rf"{_STRING}|\\#|(#[^\n]*)")


def is_build_file(name: str) -> bool:
    return name.endswith(("Makefile", ".mk", "CMakeLists.txt", ".cmake"))


def comments(name: str, content: bytes) -> list[tuple[int, str]]:
    """Each comment, with the number of its first line."""
    text = as_text(content)
    syntax = _HASH_COMMENT if is_build_file(name) else _C_COMMENT
    return [
        (text.count("\n", 0, match.start()) + 1, match[1].rstrip())
        for match in syntax.finditer(text)
        if match[1]
    ]


def blank_out(name: str, content: bytes, literals: bool = False) -> str:
    """The text without its comments, and perhaps its literals. Lines keep their numbers."""
    syntax = _HASH_COMMENT if is_build_file(name) else _C_COMMENT
    return syntax.sub(
        lambda match: "\n" * match[0].count("\n") if literals or match[1] else match[0],
        as_text(content),
    )
