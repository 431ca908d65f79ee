"""What reading a submission gives, and what its steps pass to one another."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from clinic.classroom.records import Gap, Person
from clinic.files import digest
from clinic.gallery.handout import comparable

_MAX_LISTED = 5


@dataclass(frozen=True)
class TaskFiles:
    # The whole program to build, or None if there is a gap.
    files: dict[str, bytes] | None
    adjustments: tuple[str, ...] = ()
    gap: Gap | None = None
    remark: str = ""


@dataclass(frozen=True)
class Submission:
    person: Person
    # Those that concern the submission as a whole.
    adjustments: tuple[str, ...]
    tasks: dict[str, TaskFiles]


@dataclass(frozen=True)
class Found:
    """A file of a submission that may be part of a program."""

    # From the top of the submission. An archive counts as a folder.
    path: str
    content: bytes

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two copies of a file, however they were saved."""
        return digest(comparable({"": self.content}))


class UnclearError(Exception):
    """Only the instructor can settle this. The message names the cause and the next step."""


def refusal(cause: str) -> UnclearError:
    return UnclearError(f"{cause}. Ask the student for the zip that `clinic submit` writes.")


def listed(names: Iterable[str]) -> str:
    ordered = sorted(names)
    more = len(ordered) - _MAX_LISTED
    return ", ".join(ordered[:_MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
