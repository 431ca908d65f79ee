"""Taking what names the bug out of a lesson's checker, and out of what that checker printed."""

import re
import shutil
from functools import cache

from msgspec.structs import replace

from clinic.errors import MachineError
from clinic.files import as_text, checker_support
from clinic.gallery.lesson import Lesson
from clinic.gallery.manifest import Expectation
from clinic.paths import COMMON
from clinic.toolchain.query import ask

PLAIN_DETAIL = "the result is not the one that was asked for"
_COMMENT_OR_LITERAL = re.compile(
    r"(?P<comment>//(?:\\\n|[^\n])*|/\*.*?\*/)|^[ \t]*#[ \t]*(?:include|pragma)[^\n]*?(?=\n|/[/*])"
    r"""|(?<!\w)(?:(?:u8|[uUL])?(?:R"(?P<end>[^(\s]*)\(.*?\)(?P=end)"|'(?:\\.|[^'\\\n])+'))"""
    r'|(?:\b(?:u8|[uUL]))?"(?:\\.|[^"\\\n])*"\w*',
    re.DOTALL | re.MULTILINE,
)
# The patterns below see code in which each literal is @ and a number.
_NUMBER_OR_NAME = re.compile(r"@\d+|\b\d[\w.']*|\b([A-Za-z]\w*)")
_NESTED = r"[^(){}]"
for _ in range(6):
    _NESTED = rf"(?:[^(){{}}]|[({{]{_NESTED}*[)}}])"
_VALUE = rf"(?:(?![;,]){_NESTED})*"
_FAULT = re.compile(
    rf"\b(?P<start>(?P<type>Fault\s*(?:\w+\s*)?(?:=\s*)?|Finding\s*\{{\s*)\{{|return[\s{{]*\{{)"
    rf"(?P<kind>{_VALUE}),{_VALUE}(?=,?\s*\}})"
)
_SET = re.compile(rf"((?:\.|->)\s*(kind|detail)\s*\+?=(?!=))({_VALUE})")
_MISTAKES = re.compile(r"(?:\bexpect\s*<|\bcompare\s*\(|[Mm]istake)[^;]*")
# Words of the language that a library's headers may happen not to use.
_KEYWORDS = (
    "alignas alignof and asm bitand bitor break case catch compl continue default define defined "
    "do elif endif error fallthrough final goto ifdef ifndef likely maybe_unused mutable "
    "nodiscard noreturn not or override switch thread_local throw try undef unlikely volatile xor"
)


class Mask:
    """The lesson's own kinds of wrong answer get numbers, and so do the checker's own names.

    A message that goes with such a kind describes the mistake, so it gives way to a plain one.
    """

    def __init__(self, lesson: Lesson) -> None:
        self._literals: list[str] = []
        code = _COMMENT_OR_LITERAL.sub(self._set_aside, as_text(lesson.checker_source()))
        self._plain = self._literal(f'"{PLAIN_DETAIL}"')
        self._kinds = self._own_kinds(lesson, code)
        # Kinds whose whole message is the lesson's, and words that it adds to the library's.
        self._reworded: set[str] = set()
        self._added: list[str] = []
        self._code = _SET.sub(self._without_addition, _FAULT.sub(self._with_plain_detail, code))

    def checker(self) -> bytes:
        """It passes and fails the same programs, for the same seed."""
        includes = {each.strip() for each in self._literals if re.match(r"\s*#\s*include", each)}
        kept, names = _library_words(tuple(sorted(includes))), dict[str, str]()
        # A macro with # or ## in it makes text of names.
        quotes_names = re.search(r"\S[ \t]*#|\\\n\s*#", self._code)

        def renamed(name: re.Match[str]) -> str:
            if not name[1] or name[1] in kept or quotes_names:
                return name[0]
            return names.setdefault(name[1], f"v{len(names)}_")

        masked = {f'"{old}"': f'"{new}"' for old, new in self._kinds.items()}
        literals = [masked.get(each, each) for each in self._literals]
        code = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)[ \t]+$", "", self._code)).lstrip("\n")
        return re.sub(
            r"@(\d+)", lambda at: literals[int(at[1])], _NUMBER_OR_NAME.sub(renamed, code)
        ).encode()

    def expectation(self, expected: Expectation) -> Expectation:
        if expected.kind in self._kinds or (expected.kind and self._added):
            return replace(
                expected, kind=self._kinds.get(expected.kind, expected.kind), pattern=None
            )
        return expected

    def texts(self, *texts: str) -> list[str]:
        """All the texts of one result together: a reason quotes the message without its kind."""
        changes = dict.fromkeys(self._added, "")
        for kind, detail in re.findall(
            r"(?m)^check: (\S+): (.+?)(?: \([^()]*\))?$", "\n".join(texts)
        ):
            if kind in self._reworded:
                changes[detail] = PLAIN_DETAIL
        patterns = {re.escape(old): new for old, new in changes.items()}
        for old, new in self._kinds.items():
            patterns[rf"(?:(?<=: )|(?<=kind )){re.escape(old)}(?![\w-])"] = new
        for pattern, new in patterns.items():
            texts = tuple(re.sub(pattern, new, text) for text in texts)
        return list(texts)

    def _set_aside(self, token: re.Match[str]) -> str:
        return " " if token["comment"] else self._literal(token[0])

    def _literal(self, text: str) -> str:
        self._literals.append(text)
        return f"@{len(self._literals) - 1}"

    def _strings(self, code: str, place: str = r"@(\d+)") -> list[str]:
        found = (self._literals[int(number)] for number in re.findall(place, code))
        return [each[1:-1] for each in found if each.startswith('"')]

    def _own_kinds(self, lesson: Lesson, code: str) -> dict[str, str]:
        kinds = {each.kind for expected in lesson.expectations.values() for each in expected}
        kinds.update(self._strings("".join(_MISTAKES.findall(code)), r"\{\s*@(\d+)\s*,"))
        kinds.update(self._strings("".join(m["kind"] for m in _FAULT.finditer(code) if m["type"])))
        kinds.update(self._strings("".join(m[3] for m in _SET.finditer(code) if m[2] == "kind")))
        # A string that the library has is a built-in kind; one that a program has names an array.
        others = [
            *checker_support().values(),
            *(content for variant in lesson.variants for content in lesson.files(variant).values()),
        ]
        own = (
            each
            for each in dict.fromkeys(self._strings(code))
            if each in kinds and not any(f'"{each}"'.encode() in other for other in others)
        )
        return {kind: f"wrong-answer-{number}" for number, kind in enumerate(own, 1)}

    def _with_plain_detail(self, fault: re.Match[str]) -> str:
        named = self._strings(fault["kind"])
        # A kind that comes from a variable may be any.
        own = self._kinds.keys() & (self._kinds if fault["type"] and not named else named)
        self._reworded |= own
        return f"{fault['start']}{fault['kind']}, {self._plain}" if own else fault[0]

    def _without_addition(self, statement: re.Match[str]) -> str:
        if statement[2] == "kind":
            return statement[0]
        self._added += [each for each in self._strings(statement[3]) if len(each.split()) > 1]
        return statement[1] + (' ""' if statement[1].endswith("+=") else f" {self._plain}")


@cache
def _library_words(includes: tuple[str, ...]) -> frozenset[str]:
    """A name that is in none of its headers must be the checker's own, so it is safe to change."""
    folders = (f"-I{COMMON / each}" for each in ("include", "checker", "checkers"))
    cxx = shutil.which("g++") or shutil.which("clang++") or "c++"
    options = ("-std=c++17", "-E", "-P", "-dD", *folders, "-xc++", "-")
    text = ask(cxx, *options, given="\n".join((*includes, "")))
    if text is None:
        raise MachineError(f"{cxx} cannot read a checker's {', '.join(includes)}. Correct that.")
    return frozenset(re.findall(r"\w+", f"{text} {_KEYWORDS}"))
