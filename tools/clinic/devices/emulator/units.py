"""How the emulator's files are compiled together, which takes half as long as one by one."""

from dataclasses import dataclass
from fnmatch import fnmatch

from clinic.files import Files


@dataclass(frozen=True)
class Unit:
    name: str
    optimization: str
    # A file goes to the first unit that has a pattern for it. Its own names must not clash there.
    patterns: str
    needs_toolkit: bool = False

    @property
    def source(self) -> str:
        return f"{self.name}.cpp"


_ONCE_A_CALL = "runtime/* libraries/*_api.* libraries/operands.* counts/*_counts.*"
_SELDOM_RUN = (
    "ptx/* */decoder.* */program.* */builtins.* */printing.* */contraction.* */dataflow.* "
    "*/texture.* */async_copy.* */matrix.* */loose_ends.* */barriers.* */addresses.* */shuffles.* "
    "*/async_copies.* */bulk_copy.* */cluster_ops.* */mbarrier.* */shared_lifetimes.*"
)
# The slowest to compile come early, so that the cores finish together.
UNITS = (
    # It runs once a call, and each call keeps its frame, by which a failed one is named.
    Unit("calls", "-O0", _ONCE_A_CALL, needs_toolkit=True),
    Unit("reading", "-O1", _SELDOM_RUN),
    Unit("integers", "-O2", "*/integer.* */conversion.* */comparison.* */move.*"),
    Unit("floats", "-O2", "*/floating.* */bytewise.* libraries/*"),
    Unit("loads", "-O2", "*/memory_ops.*"),
    Unit("warps", "-O2", "*"),
)


def unit_sources(files: Files) -> Files:
    sources = dict.fromkeys((each.source for each in UNITS), b"")
    for name in sorted(each for each in files if each.endswith(".cpp")):
        unit = next(x for x in UNITS if any(fnmatch(name, each) for each in x.patterns.split()))
        sources[unit.source] += f'#include "{name}"\n'.encode()
    return sources
