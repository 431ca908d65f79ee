"""Which of a student's attempts is the newest, in whatever order the downloads are graded."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from clinic.classroom.records import Attempt

# "same" is the standing attempt again, or that attempt as the instructor has fixed it.
Place = Literal["older", "same", "newer"]
# The files of one download are not all written in the same second.
_SECONDS_TO_SAVE = 60


def merge(
    attempts: Sequence[Attempt], new: Attempt, replaced: Callable[[], Iterable[Attempt]]
) -> tuple[list[Attempt], Place]:
    """The newest is last. `replaced` gives what the course once had for this student."""

    def was_seen() -> bool:
        return any(_is_alike(new, each) for each in (*attempts[:-1], *replaced()))

    if not attempts or attempts[-1].is_empty:
        return [new], "newer"
    *earlier, standing = attempts
    if new.is_empty:
        return [*attempts], "same"
    place = _place(new, standing, was_seen)
    if new.person.site != "gradescope":
        new = _without_stale_time(new, attempts, place)
    if place == "older":
        return with_earlier(attempts, new, was_seen), place
    if place == "newer":
        return [*attempts, new], place
    origin = replace(
        standing.origin if _saved_after(standing, new) > 0 else new.origin,
        uploads=standing.origin.uploads or new.origin.uploads,
        submitted=new.origin.submitted or standing.origin.submitted,
    )
    return [*earlier, replace(new, origin=origin)], place


def with_earlier(
    attempts: Sequence[Attempt], old: Attempt, was_seen: Callable[[], bool] = bool
) -> list[Attempt]:
    *earlier, standing = attempts
    if old.is_empty or _is_one_upload(old, standing):
        return [*attempts]
    for at, each in enumerate(earlier):
        if _is_one_upload(old, each):
            origin = replace(each.origin, submitted=old.origin.submitted or each.origin.submitted)
            earlier[at] = replace(each if was_seen() else old, origin=origin)
            return [*earlier, standing]
    at = sum(_submitted_after(old, each) > 0 or _has_later_ids(old, each) for each in earlier)
    return [*earlier[:at], old, *earlier[at:], standing]


def _place(new: Attempt, standing: Attempt, was_seen: Callable[[], bool]) -> Place:
    """From the surest sign to the weakest."""
    site, later, saved = new.person.site, _submitted_after(new, standing), 0
    has_ids = bool(new.origin.uploads and standing.origin.uploads)
    is_same_work, is_zip = _work(new) == _work(standing), not new.origin.folder
    if site == "gradescope" and later:
        return "newer" if later > 0 else "older"
    if has_ids and not {*new.origin.uploads} <= {*standing.origin.uploads}:
        return "newer" if _has_later_ids(new, standing) else "older"
    # For the same work, another time in the instructor's own roster is a correction.
    if later < 0 and (site == "moodle" or not is_same_work):
        return "older"
    if _is_alike(new, standing):
        return "newer" if later and site == "moodle" else "same"
    if not is_same_work and new.person.late != standing.person.late:
        return "newer" if new.person.late else "older"
    # A fix by hand may have removed the newest file.
    is_in_place = not is_zip and new.origin.folder == standing.origin.folder
    if is_zip or all(each.gap != "unclear" for each in standing.tasks):
        saved = _saved_after(new, standing)
    if saved < 0 and (not is_in_place or was_seen()):
        return "older"
    # With no ids, a later zip that has earlier work means that the student went back to it.
    is_later_zip = is_zip and saved > 0 and (is_same_work or not has_ids)
    if not (is_in_place or is_later_zip) and was_seen():
        return "older"
    is_timed = bool(new.origin.submitted and standing.origin.submitted)
    return "same" if has_ids or (is_timed and not later and not is_zip) else "newer"


def _without_stale_time(new: Attempt, attempts: Sequence[Attempt], place: Place) -> Attempt:
    """A roster is a file of its own, and may give the time of another attempt."""
    later = _submitted_after(new, attempts[-1])
    if place == "same":
        is_stale = any(each.origin.submitted == new.origin.submitted for each in attempts[:-1])
    elif place == "older":
        is_stale = later >= 0
    else:
        is_stale = later <= 0 and attempts[-1].origin.submitted is not None
    return replace(new, origin=replace(new.origin, submitted=None)) if is_stale else new


def _work(attempt: Attempt) -> list[object]:
    return [each.source_hash or (each.gap, each.remark) for each in attempt.tasks]


def _is_alike(one: Attempt, other: Attempt) -> bool:
    return _work(one) == _work(other) and one.person.late == other.person.late


def _is_one_upload(one: Attempt, other: Attempt) -> bool:
    if _submitted_after(one, other):
        return False
    if not (one.origin.uploads and other.origin.uploads):
        return _is_alike(one, other)
    is_as_late = one.person.late == other.person.late or _work(one) == _work(other)
    return is_as_late and {*one.origin.uploads} <= {*other.origin.uploads}


def _has_later_ids(one: Attempt, other: Attempt) -> bool:
    return max(one.origin.uploads, default=0) > max(other.origin.uploads, default=0)


def _submitted_after(one: Attempt, other: Attempt) -> int:
    """1, -1, or 0 if the times are equal or cannot be compared."""
    first, second = one.origin.submitted, other.origin.submitted
    if not (first and second) or bool(first.tzinfo) != bool(second.tzinfo):
        return 0
    return (first > second) - (first < second)


def _saved_after(one: Attempt, other: Attempt) -> int:
    """Likewise. A zip's times have no zone, so they say nothing beside a folder's."""
    first, second = one.origin, other.origin
    if not (first.saved and second.saved) or bool(first.folder) != bool(second.folder):
        return 0
    gap = first.saved - second.saved
    return (gap > _SECONDS_TO_SAVE) - (gap < -_SECONDS_TO_SAVE)
