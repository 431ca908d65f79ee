"""What a diagnostic says, without what changes from one run or machine to the next."""

import re

from clinic.report.model import Entry

_TELLING = re.compile(r"(?i)error|fatal|undefined|multiple definition|failed|invalid|^check: ")
_NOISE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # The checker's detail is made of random values; its kind is the message.
        (r"^(check: (?!crashed|failed)[\w-]+):.*", r"\1"),
        (r"^=+ ", ""),
        # Where it was said, and of which line.
        (r"^.*?(?=undefined reference to|multiple definition of)", ""),
        (r"; .* first defined here", ""),
        (r"^(ptxas) \S+, line \d+;", r"\1"),
        (r"^\S+?(\(\d+\)|(:\d+)+): ", ""),
        (r"(?<![\w)])[.~]{0,2}(/[\w.+@~$,-]+)*/(?=[\w.+-]+)", ""),
        (r"tmpxft_[\w-]+", "tmpxft"),
        (r"\b(THRUST|CUB)_\d+\w*_NS::|\b_V_\d+\w*::", ""),
        (r"(__cudaRegisterLinkedBinary|__fatbinwrap|__nv_static|_GLOBAL__N)_\w+", r"\1_..."),
        (r"\+?0x[0-9a-fA-F]+", ""),
        (r"\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,}\b", "..."),
        (r"\[\d+ hazards?\]|\b(thread|block):? [(\[]\d+, ?\d+, ?\d+[)\]],?", ""),
        (r"[\u2018\u2019`]", "'"),
        (r"\s+", " "),
    )
]


def headline(result: Entry) -> str:
    """The line that showed the bug, or else the first that reports something."""
    lines = result.diagnostic.splitlines()
    if result.evidence and result.evidence in lines and result.stage != "output":
        return result.evidence
    if result.stage == "output":
        return "".join(lines[-1:])
    return next(filter(_TELLING.search, lines), "".join(lines[:1]))


def wording(result: Entry) -> str:
    text = headline(result)
    for pattern, replacement in _NOISE:
        text = pattern.sub(replacement, text)
    return text.strip()
