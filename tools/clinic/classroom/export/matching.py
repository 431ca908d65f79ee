"""Which row of a gradebook is whose. A doubtful match is no match."""

from collections import defaultdict

from clinic.classroom.export.book import Book, id_key
from clinic.classroom.records import Person


class Directory:
    """Finds a person's rows, as places in `book.entries`."""

    def __init__(self, book: Book) -> None:
        self._site = book.site
        self._by_site_id: dict[str, set[int]] = defaultdict(set)
        self._by_other_id: dict[str, set[int]] = defaultdict(set)
        for place, entry in enumerate(book.entries):
            self._by_site_id[id_key(entry.ids[0])].add(place)
            for value in filter(None, entry.ids[1:]):
                self._by_other_id[id_key(value)].add(place)

    def places_of(self, person: Person) -> set[int]:
        key = id_key(person.id)
        if person.site == self._site:
            return self._by_site_id[key]
        by_email = self._by_other_id[id_key(person.email)]
        # One site's numbers mean nothing on another, and would match by chance.
        if person.site in ("canvas", "moodle"):
            return by_email
        if person.site == "gradescope":
            return by_email | self._by_other_id[key]
        return by_email | self._by_other_id[key] | self._by_site_id[key]
