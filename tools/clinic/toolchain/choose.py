"""Which toolkits a run uses, fetching one if the machine has none."""

from collections.abc import Sequence

from clinic.messages import say
from clinic.toolchain.toolkit import Toolkit, default_toolkit, find_toolkits, named_toolkits
from clinic.toolchain.tools import Toolchain, assemble_toolchain


def choose_toolkits(names: Sequence[str]) -> list[Toolkit]:
    if names:
        return list(dict.fromkeys(each for name in names for each in named_toolkits(name)))
    if toolkit := default_toolkit():
        return [toolkit]

    from clinic.toolchain.install import install_toolkit

    if too_old := find_toolkits():
        say(f"The nvcc here is {too_old[0].version}, and the lessons need 12.0 or later.")
    else:
        say("There is no nvcc on this machine, so the clinic will fetch a toolkit of its own.")
    return [install_toolkit(None, maths=True)]


def choose_toolchains(toolkits: Sequence[str], compilers: Sequence[str]) -> list[Toolchain]:
    """Each toolkit with each host compiler."""
    return [
        assemble_toolchain(toolkit, compiler)
        for toolkit in choose_toolkits(toolkits)
        for compiler in dict.fromkeys(compilers) or [None]
    ]


def one_toolchain(toolkit: str | None, compiler: str | None) -> Toolchain:
    return assemble_toolchain(choose_toolkits([toolkit] if toolkit else [])[0], compiler or None)
