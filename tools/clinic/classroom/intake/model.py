"""What reading a submission gives, and what its steps pass to one another."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from clinic.classroom.records import Gap, Origin
from clinic.files import digest
from clinic.gallery.handout import comparable

_MAX_LISTED = 5
# In advice, it stands for what a path must begin with to be this student's in this download.
HOME = "\0"


class TaskFiles(Struct, frozen=True):
    # The whole program to build, or None if there is a gap.
    files: dict[str, bytes] | None
    adjustments: tuple[str, ...] = ()
    gap: Gap | None = None
    remark: str = ""
    advice: str = ""


class Submission(Struct, frozen=True):
    # Those that concern the submission as a whole.
    adjustments: tuple[str, ...]
    tasks: dict[str, TaskFiles]
    origin: Origin = Origin()


@dataclass(frozen=True)
class Found:
    """A file of a submission that may be part of a program."""

    # From the top of the submission. An archive counts as a folder.
    path: str
    content: bytes
    # Of a file that had a byte order mark. Its content is now plain UTF-8.
    encoding: str = ""

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two copies of a file, however they were saved."""
        return digest(comparable({"": self.content}))

    def is_among(self, files: Iterable["Found"]) -> bool:
        return any(each.fingerprint == self.fingerprint for each in files)


class UnclearError(Exception):
    """Only the instructor can settle this. The student may read the cause, but not the advice."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause}.")
        self.advice = advice

    def as_gap(self) -> TaskFiles:
        return TaskFiles(None, gap="unclear", remark=str(self), advice=self.advice)


def refusal(cause: str) -> UnclearError:
    ask = "Ask the student for the zip that `clinic submit` writes"
    return UnclearError(cause, f"{ask}, and save it as {HOME}work.zip, in place of their files.")


def listed(names: Iterable[str]) -> str:
    ordered = sorted(names)
    more = len(ordered) - _MAX_LISTED
    return ", ".join(ordered[:_MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
