"""Whose each submission is, by a roster: one student's, a group's, or in doubt."""

from collections import Counter, defaultdict
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from clinic.classroom.identity import groups_named, id_key, is_same_name
from clinic.classroom.records import Person, Roster

# A larger group with one upload is more likely a tutorial, graded early.
MAX_TEAM = 6
GIVE_GROUPS = "For group work, grade with a --roster that has a group column."
ANONYMOUS = (
    "the submissions were downloaded during Canvas's anonymous grading, so they name no student. "
    "Turn that off or post the assignment's grades, download them again, and grade that download. "
    "Or enter the scores of `clinic class export --csv` in SpeedGrader."
)


class Claim(Struct, frozen=True):
    # As the roster has them. There are none for a stranger, or if there is a doubt.
    members: tuple[Person, ...] = ()
    is_shared: bool = False
    doubt: str = ""


class Owners:
    def __init__(self, roster: Roster, submitters: Collection[Person] = ()) -> None:
        self._roster, self._submitters = roster, submitters
        self._listed = {id_key(each.email): each for each in roster.people if each.email}
        self._listed |= {id_key(each.id): each for each in roster.people}
        self.groups: dict[str, list[Person]] = defaultdict(list)
        for person in (each for each in roster.people if each.group):
            self.groups[person.group].append(person)
        listed = filter(None, map(self._row, submitters))
        self.uploaders = Counter(each.group for each in listed if each.group)
        self._names = Counter(each.name for each in submitters if each.site == "moodle")

    def identify(self, person: Person) -> Person:
        """A group gets an id of its own: Moodle's number for it may be a student's as well."""
        if person.is_group:
            return person
        if person.site == "canvas" and self._named(person) and self.claim(person).is_shared:
            group = self.claim(person).members[0].group
            return replace(person, id=f"group-{group}", name=group, group=group)
        if person.site == "moodle" and (self._named(person) or self._is_lost_group(person)):
            return replace(person, id=f"group-{person.id}", group=person.name)
        return person

    def claim(self, person: Person) -> Claim:
        row, groups = self._row(person), self._named(person)
        if groups and person.site == "canvas" and not person.is_group:
            if row is None or row.group not in groups:
                return Claim(doubt=f"student {person.id} is not in the group {groups[0]}")
            groups = [row.group]
        if groups[1:] or (groups and self._names[person.name] > 1):
            return Claim(doubt=f"several groups could be {person.name}")
        if groups:
            return Claim(tuple(self.groups[groups[0]]), is_shared=True)
        if self._roster.people and (person.is_group or self._is_lost_group(person)):
            return Claim(doubt=f"no group is named {person.name}")
        if row and not self._agrees(person, row):
            return Claim(doubt=f"the name is {person.name}, and {person.id} is {row.name}")
        # Where most groups have several uploads, they are tutorials and not teams.
        are_teams = 2 * list(self.uploaders.values()).count(1) > len(self.uploaders)
        is_small = row and len(self.groups.get(row.group, ())) <= MAX_TEAM
        if row and self.uploaders[row.group] == 1 and are_teams and is_small:
            return Claim(tuple(self.groups[row.group]), is_shared=True)
        return Claim((row,) if row else ())

    def _row(self, person: Person) -> Person | None:
        row = self._listed.get(id_key(person.id))
        return row or (self._listed.get(id_key(person.email)) if person.email else None)

    def _named(self, person: Person) -> list[str]:
        if person.site == "canvas" and person.is_group and person.name in self.groups:
            return [person.name]
        is_named = person.name and person.site in ("canvas", "moodle")
        return groups_named(person.name, self.groups) if is_named else []

    def _is_lost_group(self, person: Person) -> bool:
        """A worksheet has groups only for group work. Before 4.1 each member had a folder."""
        if not (person.site == self._roster.site == "moodle" and self.groups):
            return False
        return not ((row := self._row(person)) and self._agrees(person, row))

    def _agrees(self, person: Person, row: Person) -> bool:
        if not self._roster.has_header or id_key(person.email) == id_key(row.email) != "":
            return True
        pseudonym = self._roster.pseudonym
        if pseudonym and is_same_name(person.name, pseudonym, loosely=False):
            return True
        # Blind marking gives everyone one name, maybe in another language than the worksheet's.
        if len(self._names) == 1 < self._names[person.name]:
            return True
        return is_same_name(person.name, row.name, loosely=person.site != self._roster.site)
