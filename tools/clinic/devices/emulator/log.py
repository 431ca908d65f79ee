"""The emulator's log, of one program or of many, as findings with their lines and lessons."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from clinic.devices.emulator.profile import Count, Kernel, Line, Profile, Request, Step
from clinic.errors import MachineError
from clinic.gallery.comments import blank_out
from clinic.results import Finding, FindingKind, Place

# For a file as the compiler named it: its name for the reader, and its lines.
Source = Callable[[str], tuple[str, Sequence[str]]]
LOG_VARIABLE = "CLINIC_EMULATOR_LOG"
COUNTS_VARIABLE = "CLINIC_EMULATOR_COUNTS"
# By the emulator's causes.
LESSONS = {
    "overrun": "missing-bounds-check",
    "transfer-overrun": "bytes-not-elements",
    "dynamic-shared-overrun": "dynamic-shared-size",
    "host-pointer": "host-pointer-in-kernel",
    "device-pointer": "device-pointer-on-host",
    "read-only": "symbol-address",
    "stack-overflow": "stack-overflow",
    "use-after-free": "shallow-copy-destructor",
    "misaligned": "misaligned-access",
    "misaligned-tile": "tensor-core-alignment",
    "uninitialized": "uninitialized-device-memory",
    "before-async-copy": "cp-async-no-wait",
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
    "skipped-barrier": "divergent-barrier",
    "wrong-mask": "shuffle-mask",
    "endless": "watchdog-timeout",
    "refused-launch": "unchecked-launch",
    "leak": "device-memory-leak",
}


NOT_BUILT_FOR_IT = "device code that was not built for the emulator"
# What NVIDIA's own runtime first asks of a driver.
_OF_ANOTHER_RUNTIME = ("cuGetProcAddress", "cuGetExportTable")


class _Event(Struct):
    event: Literal[
        "started",
        "launched",
        "target",
        "imitates",
        "unsupported",
        "failed-call",
        "finding",
        "kernel",
        "line",
        "step",
        "host-line",
        "program",
    ]
    text: str
    kind: FindingKind = "other"
    cause: str = ""
    places: tuple[Place, ...] = ()
    counts: dict[str, Count] = {}
    samples: list[Request] = []
    stream: int = 0
    depth: int = 0
    after: int = 0
    bytes: int = 0


class Emulation(Struct, frozen=True):
    has_started: bool
    has_launched: bool
    # What the program needs and the emulator lacks.
    unsupported: str | None
    findings: tuple[Finding, ...]
    failed_calls: tuple[Finding, ...]
    # The limits and habits of hardware that came into play.
    imitates: tuple[str, ...]
    # The architectures that the program has code for: 75 for sm_75.
    targets: frozenset[int]
    profile: Profile


def read_log(log: str, source: Source) -> Emulation:
    try:
        events = msgspec.json.Decoder(_Event).decode_lines(log)
    except msgspec.DecodeError as error:
        raise MachineError(f"the emulator's log is damaged: {error}.") from None

    def texts(event: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.text for each in events if each.event == event))

    # An unrolled loop is many instructions on one line.
    findings: dict[tuple[FindingKind, frozenset[Place]], Finding] = {}
    failed_calls: dict[Finding, None] = {}
    for each in events:
        if each.event == "finding":
            known = [place for place in each.places if place.line]
            if each.cause == "skipped-barrier" and not any(
                _is_gone_round(x, source) for x in known
            ):
                continue
            places = tuple(dict.fromkeys(_quoted(place, source) for place in known))
            finding = Finding(each.kind, each.text, places=places, lesson=LESSONS.get(each.cause))
            findings.setdefault((each.kind, frozenset(places)), finding)
        elif each.event == "failed-call":
            message = f"{each.cause} returns {each.text}"
            failed_calls[Finding("failed-call", message, error=each.text, call=each.cause)] = None
    return Emulation(
        has_started=bool(events),
        has_launched=bool(texts("launched")),
        unsupported=next(map(_in_words, texts("unsupported")), None),
        findings=_without_echoes([*findings.values()]),
        failed_calls=tuple(failed_calls),
        imitates=texts("imitates"),
        targets=frozenset(int(each) for each in texts("target") if each.isdecimal()) - {0},
        profile=_profile(events, cache(source)),
    )


def _profile(events: list[_Event], source: Source) -> Profile:
    profile, steps = Profile(), []
    for each in events:
        place = _quoted(each.places[0], source) if each.places else Place("", 0)
        if each.event == "kernel":
            profile.kernels.setdefault(each.text, Kernel(each.text)).add(each.counts)
        elif each.event == "line":
            kernel = profile.kernels.setdefault(each.text, Kernel(each.text))
            kernel.add_line(place, each.counts, each.samples)
        elif each.event == "host-line":
            profile.host_lines.setdefault(place, Line(place)).counts.update(each.counts)
        elif each.event == "step":
            steps.append(Step(each.text, each.stream, each.depth, each.after, each.bytes))
        elif each.event == "program":
            profile.program.update(each.counts)
            profile.steps = profile.steps or steps.copy()
    return profile


def _quoted(place: Place, source: Source) -> Place:
    name, lines = source(place.file)
    return Place(name, place.line, "".join(lines[place.line - 1 : place.line]))


def _is_gone_round(barrier: Place, source: Source) -> bool:
    """Whether threads that are not at this barrier cannot have returned before it."""
    code = blank_out("kernel.cu", "\n".join(source(barrier.file)[1]).encode())
    before = "\n".join(code.split("\n")[: barrier.line])
    _, is_in_kernel, start = before.rpartition("__global__")
    # A return further on may be in a loop that comes back to the barrier.
    kernel = start + re.split(r"(?m)^\}", code[len(before) :], maxsplit=1)[0]
    may_hide_one = re.search(r"#\s*define\b(.*\\\n)*.*\breturn\b", code)
    return bool(is_in_kernel) and not (
        may_hide_one or re.search(r"\b(return|asm|__device__)\b", kernel)
    )


def _without_echoes(findings: list[Finding]) -> tuple[Finding, ...]:
    """A read that comes too early finds nothing written. The missing order is the cause."""
    unordered = (each for each in findings if each.kind in ("race", "missing-sync"))
    early = {place for each in unordered for place in each.places}
    return tuple(x for x in findings if x.kind != "uninitialized" or early.isdisjoint(x.places))


def _in_words(lacking: str) -> str:
    is_foreign = lacking.startswith(_OF_ANOTHER_RUNTIME)
    return f"{NOT_BUILT_FOR_IT}: it has NVIDIA's own runtime" if is_foreign else lacking
