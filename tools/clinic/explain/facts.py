"""What reasoning across lines adds to one message."""

from msgspec import Struct

from clinic.gallery.signs import Fact


class Facts(Struct, frozen=True):
    # Each fact that a sign's `when` may name, with the corrected command if there is one.
    holding: dict[Fact, str | None] = {}
    # What a `fix` may name in braces.
    terms: dict[str, str] = {}

    def __or__(self, other: "Facts") -> "Facts":
        return Facts(self.holding | other.holding, self.terms | other.terms)
