"""What reasoning across lines adds to one message."""

from dataclasses import dataclass, field

from clinic.gallery.signs import Fact


@dataclass(frozen=True)
class Facts:
    # Each fact that a sign's `when` may name, with the corrected command if there is one.
    holding: dict[Fact, str | None] = field(default_factory=dict)
    # What a `fix` may name in braces.
    terms: dict[str, str] = field(default_factory=dict)

    def __or__(self, other: "Facts") -> "Facts":
        return Facts(self.holding | other.holding, self.terms | other.terms)
