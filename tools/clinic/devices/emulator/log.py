"""The emulator's log as findings, each with its source lines and its lesson."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from clinic.files import as_text
from clinic.results import Finding, FindingKind, Place
from clinic.toolchain.query import ask

LOG_VARIABLE = "CLINIC_EMULATOR_LOG"
# By the emulator's causes.
LESSONS = {
    "overrun": "missing-bounds-check",
    "dynamic-shared-overrun": "dynamic-shared-size",
    "host-pointer": "host-pointer-in-kernel",
    "device-pointer": "device-pointer-on-host",
    "read-only": "symbol-address",
    "stack-overflow": "stack-overflow",
    "use-after-free": "shallow-copy-destructor",
    "misaligned": "misaligned-access",
    "uninitialized": "uninitialized-device-memory",
    "lockstep": "implicit-warp-sync",
    "shared-race": "missing-syncthreads",
    "block-race": "missing-syncthreads",
    "lost-update": "lost-update",
    "grid-race": "inter-block-sync",
    "between-streams": "stream-race",
    "host-before-copy": "async-copy-early-read",
    "host-before-kernel": "managed-no-sync",
    "lost-printf": "printf-no-sync",
    "divergent-barrier": "divergent-barrier",
    "wrong-mask": "shuffle-mask",
    "endless": "watchdog-timeout",
    "refused-launch": "unchecked-launch",
    "leak": "device-memory-leak",
}


class _Site(Struct):
    file: str = ""
    line: int = 0
    # In the host's code: return addresses, from the innermost call outwards.
    calls: list[int] = []


class _Entry(Struct):
    kind: FindingKind | Literal["unsupported"]
    message: str
    cause: str = ""
    sites: list[_Site] = []


class Emulation(Struct, frozen=True):
    # What the program needs and the emulator lacks.
    unsupported: str | None
    findings: tuple[Finding, ...]


def read_log(log: bytes, program: Path) -> Emulation:
    unsupported = None
    findings: dict[tuple[FindingKind, frozenset[Place]], Finding] = {}
    for entry in msgspec.json.Decoder(_Entry).decode_lines(as_text(log)):
        if entry.kind == "unsupported":
            unsupported = entry.message
            continue
        found = (_host_place(x.calls, program) or Place(x.file, x.line) for x in entry.sites)
        places = tuple(dict.fromkeys(each for each in found if each.line))
        # An unrolled loop is many instructions on one line.
        finding = Finding(entry.kind, entry.message, places=places, lesson=LESSONS[entry.cause])
        findings.setdefault((entry.kind, frozenset(places)), finding)
    return Emulation(unsupported, tuple(findings.values()))


def _host_place(calls: Sequence[int], program: Path) -> Place | None:
    """The innermost call in the user's own code."""
    if not calls:
        return None
    # A return address is just after its call.
    listing = ask("addr2line", "-f", "-i", "-e", program, *(hex(each - 1) for each in calls))
    frames = re.findall(r"(?m)^(.*)\n(.*):(\d+|\?).*\n", listing or "")
    # nvcc launches through a stub, by way of a function that has the kernel's own name and line.
    stubs = [number for number, each in enumerate(frames) if "__device_stub_" in each[0]]
    for _, file, line in frames[stubs[-1] + 2 if stubs else 0 :]:
        is_library = file.startswith((f"{program.parent}/", "/usr/include/"))
        if line not in "0?" and not is_library and "/include/cccl/" not in file:
            return Place(file, int(line))
    return None
