"""Which row of a gradebook is whose. A doubtful match is no match."""

from collections import defaultdict

from clinic.classroom.export.book import Book, id_key
from clinic.classroom.results import Person


class Directory:
    """Finds a person's rows, as places in `book.entries`."""

    def __init__(self, book: Book) -> None:
        self._site = book.site
        self._by_site_id: dict[str, set[int]] = defaultdict(set)
        self._by_any_id: dict[str, set[int]] = defaultdict(set)
        for place, entry in enumerate(book.entries):
            self._by_site_id[id_key(entry.ids[0])].add(place)
            for value in entry.ids:
                self._by_any_id[id_key(value)].add(place)

    def places_of(self, person: Person) -> set[int]:
        if person.site == self._site:
            return self._by_site_id[id_key(person.id)]
        # One site's numbers mean nothing on the other, and would match by chance.
        values = (
            (person.email,) if person.site in ("canvas", "moodle") else (person.id, person.email)
        )
        return {place for value in values if value for place in self._by_any_id[id_key(value)]}
