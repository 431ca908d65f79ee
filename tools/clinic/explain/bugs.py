"""From a log's messages to its bugs: causes ranked, repeats and follow-on errors folded."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from clinic.explain.emulated import finds_bad_address
from clinic.explain.places import Place
from clinic.explain.scan import Candidate, Hit
from clinic.explain.spelling import SPELLING_FACTS
from clinic.gallery.signs import CERTAIN, shared_messages

# Below this, a message says so little that it is listed after any other bug.
_TELLING = 50
_WARNING = re.compile(r"\bwarning\b(?!.*\b(error|race)\b)", re.IGNORECASE)


class Bug(Struct):
    line: int
    evidence: str
    matched: str
    # Best first, with one for each cause.
    candidates: list[Candidate]
    place: Place | None
    folded_lines: set[int] = set()

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def is_warning(self) -> bool:
        return _WARNING.search(self.evidence) is not None

    @property
    def tell_apart(self) -> str | None:
        if len(self.candidates) == 1:
            return None
        messages = (shared_messages().get(each.sign.message or "") for each in self.candidates)
        commands = (
            self.best.cause.entry.tell_apart,
            *(each.tell_apart for each in messages if each),
            *(each.cause.entry.tell_apart for each in self.candidates),
        )
        return next(filter(None, commands), None)


def find_bugs(hits: Iterable[Hit]) -> list[Bug]:
    """The surest first, and otherwise in the log's order."""
    bugs = sorted(
        map(_bug, _same_message(hits)),
        key=lambda each: (each.is_warning, each.best.sign.weight < _TELLING, each.line),
    )
    roots: list[Bug] = []
    for bug in bugs:
        if root := next((each for each in roots if _explains(each, bug)), None):
            _fold(root, bug)
            continue
        # A later line may say what an earlier one left open.
        followers = [each for each in roots if _explains(bug, each)]
        roots.insert(roots.index(followers[0]) if followers else len(roots), bug)
        for follower in followers:
            roots.remove(follower)
            _fold(bug, follower)
    return roots


def _same_message(hits: Iterable[Hit]) -> list[list[Hit]]:
    groups: list[list[Hit]] = []
    for hit in sorted(hits, key=lambda each: each.line):
        if groups and hit.line <= max(each.last_line for each in groups[-1]):
            groups[-1].append(hit)
        else:
            groups.append([hit])
    return groups


def _names_a_status(hit: Hit) -> bool:
    messages = (shared_messages().get(each.sign.message or "") for each in hit.candidates)
    return not hit.is_a_bare_number and any(each and each.numbers for each in messages)


def _bug(hits: Sequence[Hit]) -> Bug:
    # CUDA 10.1 renumbered the statuses, so a name or a text is surer than the number beside it.
    if any(map(_names_a_status, hits)):
        hits = [each for each in hits if not each.is_a_bare_number]
    ranked = sorted(
        ((candidate, hit) for hit in hits for candidate in hit.candidates),
        key=lambda pair: (-pair[0].sign.weight, -len(pair[1].evidence), pair[0].cause.id),
    )
    best, hit = ranked[0]
    by_cause: dict[str, Candidate] = {}
    for candidate, _ in ranked:
        if best.sign.weight < CERTAIN or candidate.sign.weight == best.sign.weight:
            by_cause.setdefault(candidate.cause.id, candidate)
    return Bug(hit.line, hit.evidence, hit.matched, list(by_cause.values()), hit.place)


def _explains(root: Bug, other: Bug) -> bool:
    ours, theirs = root.best, other.best
    if root.is_warning and not other.is_warning and ours.sign.weight < CERTAIN:
        return False
    if theirs.sign.message == "illegal-address" and finds_bad_address(root.evidence):
        return True
    if ours.cause is theirs.cause:
        # Each removed or misspelt name has a replacement of its own.
        if ours.sign.when in SPELLING_FACTS and theirs.sign.when in SPELLING_FACTS:
            return ours.facts.terms["name"] == theirs.facts.terms["name"]
        if ours.sign.when == theirs.sign.when == "name-removed":
            return ours.facts.terms["removed"] == theirs.facts.terms["removed"]
        same_library = ours.facts.terms.get("library") == theirs.facts.terms.get("library")
        separate = not same_library and "library-too-early" not in ours.facts.holding
        both_name_one = all("library" in each.facts.terms for each in (ours, theirs))
        return ours.sign.weight >= theirs.sign.weight and not (separate and both_name_one)
    if {theirs.cause.id, theirs.sign.message} & set(ours.cause.entry.follow_ons):
        is_as_sure = ours.sign.weight >= theirs.sign.weight or theirs.sign.weight < CERTAIN
        return ours.sign.weight >= _TELLING and is_as_sure
    is_surer = ours.sign.weight > theirs.sign.weight
    return is_surer and any(each.cause is ours.cause for each in other.candidates)


def _fold(root: Bug, follower: Bug) -> None:
    root.folded_lines |= {follower.line, *follower.folded_lines} - {root.line}
