"""What happened to a program, with no opinion on whether it should have."""

from dataclasses import dataclass
from typing import Literal

from clinic.stages import Sanitizer, Stage

Lack = Literal["gpu", "sanitizer", "library", "tool"]


@dataclass(frozen=True)
class Failure:
    stage: Stage
    command: str
    # All that the failing command printed.
    text: str
    # The separate errors in it, each with the lines that belong to it.
    errors: tuple[str, ...]
    # The checker's name for a wrong answer.
    kind: str | None = None
    # Set if the harness had to stop it: no expectation covers that.
    stopped: str | None = None


@dataclass(frozen=True)
class Missing:
    what: Lack
    reason: str


@dataclass(frozen=True)
class Seen:
    """What the tracer saw the program do."""

    sought_driver: bool
    launched: bool


@dataclass(frozen=True)
class Outcome:
    """A program goes on until it fails, or the machine lacks something, or all is done."""

    passed: tuple[Stage, ...] = ()
    failure: Failure | None = None
    missing: Missing | None = None
    clean_under: tuple[Sanitizer, ...] = ()
    # None if the tracer was not watching.
    seen: Seen | None = None
    warnings: tuple[str, ...] = ()
    # Headers or a runtime that came from another toolkit than the one being tried.
    foreign: tuple[str, ...] = ()
    log: str = ""

    @property
    def launched(self) -> bool | None:
        return self.seen.launched if self.seen else None
