"""What can be told of a program from its text, without its comments."""

import re

from clinic.files import Files
from clinic.gallery.comments import blank_out, is_build_file
from clinic.gallery.handout import is_source

_ASKS_FOR_GPU = re.compile(
    r"nvidia-smi|nvptx-arch|device_?query|\bshell\b.*(\./|\s--?run\b)|\btry_run\b"
    r"|(?<!-march=)(?<!-mtune=)(?<!-mcpu=)\bnative\b",
    re.IGNORECASE,
)
_RELATIVE_LIBRARY = re.compile(r"""rpath[=,]["']?[\w.]|(?<![\w/)}])\./\S*\.so\b""")
_ABSOLUTE_PATH = re.compile(r"""(?:(?<=-[IL])|(?<=[\s"'<=,:(]))(?:/[\w.+@-]+){2,}""")


def asks_for_gpu(files: Files) -> bool:
    """Whether its build asks which GPU there is."""
    return _build_has(files, _ASKS_FOR_GPU)


def needs_own_folder(files: Files) -> bool:
    """Whether it names a shared library's place by a relative path."""
    return _build_has(files, _RELATIVE_LIBRARY)


def _build_has(files: Files, sign: re.Pattern[str]) -> bool:
    return any(sign.search(blank_out(name, files[name])) for name in filter(is_build_file, files))


def absolute_paths(files: Files) -> set[str]:
    """Those in its build files and its #include lines."""
    lines = (
        line
        for name in filter(is_source, files)
        for line in blank_out(name, files[name]).splitlines()
        if is_build_file(name) or re.match(r"\s*#\s*include\b", line)
    )
    return {path for line in lines for path in _ABSOLUTE_PATH.findall(line)}


def tests_status(files: Files, function: str | None) -> int:
    """How often it branches on what the function returns, at once or by way of a variable."""
    code = "\n".join(blank_out(k, v, literals=True) for k, v in files.items() if is_source(k))
    call = rf"\b{function}\s*\("
    # From the start of a condition to somewhere inside its brackets.
    condition = r"\b(?:if|while|switch)\s*\((?:[^;{})]|\([^;{}()]*\)){0,200}?"
    statuses = re.findall(rf"\b(\w+)\s*=\s*{call}", code)
    tested = (re.search(rf"{condition}\b{each}\b", code) for each in statuses[:100])
    return len(re.findall(condition + call, code)) + sum(map(bool, tested))
