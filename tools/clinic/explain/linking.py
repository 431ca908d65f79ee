"""Reading a link command: is the library of an undefined symbol absent, or in the wrong place?"""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from clinic.explain.facts import Facts
from clinic.explain.passages import Passage

_LIBRARIES = {
    "cudadevrt": r"__fatbinwrap\w*cuda_device_runtime",
    "cudart": r"_*cuda(?!RegisterLinkedBinary)[A-Z]",
    "cublasLt": r"cublasLt",
    "cublas": r"cublas[A-Z]",
    "cufft": r"cufft[A-Z]",
    "curand": r"curand[A-Z]",
    "cusolver": r"cusolver[A-Z]",
    "cusparse": r"cusparse[A-Z]",
    "cudnn": r"cudnn[A-Z]",
    "nvrtc": r"nvrtc[A-Z]",
    "nccl": r"nccl[A-Z]",
    "nvidia-ml": r"nvml[A-Z]",
    "cuda": r"cu[A-Z][A-Za-z]",
}
_STATIC_RUNTIME_NEEDS = ("-ldl", "-lrt", "-lpthread")
_MAX_COMMAND = 100_000
_OUTPUT_FLAG = re.compile(r" -(?:o |l\w)")
_DRIVER = re.compile(
    r"(?:\S*/)?(?:[\w.]+-){0,4}"
    r"(?P<tool>nvcc|[gc]\+\+|g?cc|clang(?:\+\+)?|gfortran|ld|mpi(?:cc|cxx|c\+\+|f90))(?:-[\d.]+)?"
)
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)+""")
_INPUT = re.compile(r"[^-].*\.(?:o|a|obj|c|cc|cpp|cxx|cu|f90)")
_NOT_A_LINK = {"-c", "-dc", "--compile", "--device-c", "-E", "-S", "-M", "-ptx", "-dlink"}
_FILE = re.compile(r"([\w.+-]{1,200}\.(?:a|o|so))(?=[:()])")


class LinkCommand(Struct, frozen=True):
    line: int
    tool: str
    words: tuple[str, ...]


def link_commands(passage: Passage) -> Iterator[LinkCommand]:
    lines = passage.text.split("\n")
    for index, line in enumerate(lines):
        if " -c " in line and "&&" not in line:
            continue
        if len(line) > _MAX_COMMAND or (index and lines[index - 1].endswith("\\")):
            continue
        for following in lines[index + 1 : index + 200] if line.endswith("\\") else ():
            line = f"{line[:-1]} {following}"
            if not following.endswith("\\"):
                break
        if _OUTPUT_FLAG.search(line):
            for part in line.split("&&"):
                if command := parse_link_command(part, passage.numbers[index]):
                    yield command


def parse_link_command(text: str, line: int) -> LinkCommand | None:
    words = _WORD.findall(text)
    # A few words may come first: a prompt, ccache, "libtool: link:".
    for start, word in enumerate(words[:5]):
        if len(word) < 300 and (driver := _DRIVER.fullmatch(word.strip("\"'"))):
            rest = tuple(words[start:])
            # "ld:" is a message's, which a line that only looked wrapped has brought along.
            if _NOT_A_LINK & set(rest) or any(each.endswith(":") for each in rest):
                return None
            return LinkCommand(line, driver["tool"], rest)
    return None


def link_facts(symbol: str, near: str, commands: Sequence[LinkCommand]) -> Facts:
    """`near` is the message and the lines above it, which name the file that wants the symbol."""
    plain = symbol.removeprefix("__imp_")
    library = next((name for name, start in _LIBRARIES.items() if re.match(start, plain)), None)
    if library is None:
        return Facts()
    terms = {"library": library}
    if not commands:
        return Facts({"no-link-command": None}, terms)
    wanting = next(iter(_FILE.findall(near)), "")
    # In a parallel build, the last command is not always the one that failed.
    command = next((each for each in reversed(commands) if _places(each, wanting)), commands[-1])
    words = command.words
    named = re.compile(rf"(?:-l|(?:.*/|-l:)?lib){library}(?:_static)?(?:\.a|\.so[.\d]*)?")
    places = [index for index, word in enumerate(words) if named.fullmatch(word.strip("\"'"))]
    if command.tool == "nvcc" and library in ("cudart", "cudadevrt"):
        return Facts({"library-linked": None}, terms)
    if not places:
        if any(word.startswith("@") for word in words):  # The rest is in a response file.
            return Facts({"no-link-command": None}, terms)
        return Facts({"library-absent": _with_library(command, library)}, terms)
    inputs = _places(command, wanting) or [
        index
        for index, word in enumerate(words)
        if _INPUT.fullmatch(word) and words[index - 1] != "-o" and index not in places
    ]
    # nvcc hands its objects to the linker before any -l, wherever they stand.
    reordered = command.tool == "nvcc" and not wanting.endswith(".a")
    if inputs and places[-1] < inputs[-1] and not reordered:
        return Facts({"library-too-early": _with_library_last(words, places)}, terms)
    return Facts({"library-linked": None}, terms)


def _places(command: LinkCommand, file: str) -> list[int]:
    flag = f"-l{PurePosixPath(file).stem.removeprefix('lib')}"
    return [
        index
        for index, word in enumerate(command.words)
        if file and (word == flag or word.rpartition("/")[2] == file)
    ]


def _with_library(command: LinkCommand, library: str) -> str:
    stubs = "/stubs" if library in ("cuda", "nvidia-ml") else ""
    known = any(
        re.match(rf"-L.*(cuda|x86_64-linux/).*{stubs}", word, re.I) for word in command.words
    )
    folder = [] if known or command.tool == "nvcc" else [f'-L"$CUDA_HOME/lib64{stubs}"']
    runtime = [word for word in command.words if library == "cudadevrt" and "-lcudart" in word]
    return " ".join((*command.words, *folder, f"-l{library}", *runtime))


def _with_library_last(words: Sequence[str], places: Sequence[int]) -> str:
    """Every -l before the last object has the same bug, so they move together, in order."""
    last = max(
        index for index, word in enumerate(words) if index in places or _INPUT.fullmatch(word)
    )
    moved = [
        index
        for index, word in enumerate(words)
        if index in places or word in _STATIC_RUNTIME_NEEDS or (word[:2] == "-l" and index < last)
    ]
    kept = [word for index, word in enumerate(words) if index not in moved]
    return " ".join((*kept, *(words[index] for index in moved)))
