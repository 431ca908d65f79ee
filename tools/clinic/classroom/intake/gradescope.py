"""Whose each folder of a Gradescope export is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timezone
from typing import Any

from msgspec.structs import replace

from clinic.classroom.intake.archives import DAMAGE
from clinic.classroom.intake.model import UnclearError
from clinic.classroom.intake.names import printable
from clinic.classroom.intake.sites import Roll, Upload
from clinic.classroom.intake.tree import Entry
from clinic.classroom.records import Person
from clinic.classroom.times import parse_time
from clinic.errors import InputError, MachineError
from clinic.files import as_text

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 256 << 20
_MAX_NESTING = 100
_NULLS = ("~", "null")
_Fields = dict[str, str]
# By folder, and by place in its history. The active attempt has none.
_Attempts = dict[str, dict[str, _Fields]]


def gradescope_roll(entries: Sequence[Entry]) -> Roll | None:
    by_name = {entry.name: entry for entry in entries}
    if (metadata := by_name.pop(METADATA, None)) is None:
        return None
    submitters, attempts = _read_metadata(metadata)
    emails = defaultdict(set)
    for _, fields in submitters:
        emails[fields[":sid"]].add(fields[":email"])
    roll, claimed, teams = Roll(), set(), defaultdict(list)
    for folder, fields in submitters:
        sid, email, name = fields[":sid"], fields[":email"], fields[":name"]
        # Instructors type the student ids in, so two students can have the same one.
        if not (key := sid if sid and len(emails[sid]) == 1 else email or sid):
            continue
        teams[folder].append(Person(key, name, email, "gradescope"))
    for folder, team in teams.items():
        active = attempts[folder].pop("", {})
        history = {f"submission_{each.get(':id')}": each for each in attempts[folder].values()}
        earlier = [_upload(by_name[name], history[name]) for name in history if name in by_name]
        claimed |= {folder, *history}
        group = " + ".join(each.id for each in team) if team[1:] else ""
        for person in team:
            uploads = [_upload(by_name[folder], active)] if folder in by_name else []
            roll.add(replace(person, group=group), *uploads)
            roll.history[person.id] = earlier
    for name, entry in by_name.items():
        if name not in claimed:
            roll.add_stray(entry, f"{METADATA} gives no student id or email for it")
    if not roll.people:
        raise InputError(f"{METADATA} names no student. Export the submissions again.")
    return roll


def _upload(entry: Entry, fields: _Fields) -> Upload:
    number, submitted = re.search(r"\d{1,18}", entry.name), None
    with suppress(ValueError):
        submitted = parse_time(fields.get(":created_at", ""))
        # In YAML a time with no zone is in UTC.
        submitted = submitted.replace(tzinfo=submitted.tzinfo or timezone.utc)
    name = "" if entry.is_folder else entry.name
    return Upload(entry, name, int(number[0]) if number else None, submitted)


def _read_metadata(metadata: Entry) -> tuple[list[tuple[str, _Fields]], _Attempts]:
    """Each submitter with their folder, and each folder's attempts."""
    try:
        import yaml
    except ImportError:
        raise MachineError("a Gradescope export needs PyYAML: `pip install pyyaml`.") from None

    found: dict[tuple[str, str], _Fields] = defaultdict(lambda: defaultdict(str))
    attempts: _Attempts = defaultdict(lambda: defaultdict(dict))
    try:
        member = next(metadata.members(METADATA))
        if member.kind != "file":
            raise ValueError(f"it is a {member.kind}")
        if len(text := member.read(MAX_METADATA_BYTES + 1)) > MAX_METADATA_BYTES:
            raise ValueError(f"it is over the limit of {MAX_METADATA_BYTES >> 20} MB")
        loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
        for place, value in _scalars(yaml.parse(as_text(text), loader)):
            if len(place) == 4 and place[1] == ":submitters":
                found[printable(place[0]), place[2]][place[3]] = printable(value.strip())
            elif len(place) == 2 or (len(place) == 4 and place[1] == ":history"):
                attempts[printable(place[0])]["".join(place[2:3])][place[-1]] = value[:100]
    except (yaml.YAMLError, UnclearError, *DAMAGE) as error:
        reason = printable(" ".join(str(error).split())[:200])
        raise InputError(
            f"{METADATA} cannot be read ({reason}). Export the submissions again."
        ) from None
    return [(folder, fields) for (folder, _), fields in found.items()], attempts


def _scalars(events: Iterator[Any]) -> Iterator[tuple[list[str], str]]:
    """Each value as text, with the keys and positions that lead to it.

    The file holds every run of the autograder, which as objects would fill the memory; and an id
    such as 0123 must not become a number.
    """
    import yaml

    place: list[str] = []
    # For each open collection: whether it is a mapping, and how many nodes it has had.
    collections: list[tuple[bool, int]] = []
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            del place[-1], collections[-1]
        if not isinstance(event, yaml.NodeEvent):
            continue
        value = getattr(event, "value", "")
        if collections:
            is_mapping, count = collections[-1]
            collections[-1] = is_mapping, count + 1
            if not is_mapping:
                place[-1] = str(count)
            elif count % 2 == 0:
                place[-1] = value
            elif isinstance(event, yaml.ScalarEvent) and (event.style or value not in _NULLS):
                yield place, value
        if isinstance(event, yaml.CollectionStartEvent):
            if len(place) == _MAX_NESTING:
                raise ValueError("it is nested too deeply")
            place.append("")
            collections.append((isinstance(event, yaml.MappingStartEvent), 0))
