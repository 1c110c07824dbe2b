"""A review's append-only record of decisions, and where each document stands by it.

This is the one place that knows who may see what in a blind review.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

TEAM = ""  # the point of view of someone who has screened nothing


@dataclass(frozen=True, slots=True)
class Entry:
    """A decision, or the undoing of one."""

    id: int
    document_id: str
    user_id: str
    decision: str = ""  # relevant, irrelevant or maybe
    origin: str = "screened"  # or imported, or resolved
    undoes: int = 0
    note: str = ""
    exclusion_reason: str = ""
    # The sentences marked as reasons: their positions at the time, and their texts.
    reasons: Sequence[tuple[int, str]] = ()
    # The method that served the document. Empty if the reviewer chose it.
    method: str = ""
    # If it was served by certainty: the last change to the collection that the ranker knew of.
    ranked_up_to: int = 0
    decided_at: float = 0


class Standing(NamedTuple):
    """Where a document stands, from one person's point of view."""

    decision: str  # as in an entry, or conflict
    entries: list[Entry]  # those that the person may see; the last one carries most weight
    awaits_second: bool = False

    @property
    def is_label(self) -> bool:
        return self.decision in ("relevant", "irrelevant")

    @property
    def exclusion_reason(self) -> str:
        """One reason for each document, as PRISMA counts them: the weightiest that was given."""
        if self.decision != "irrelevant":
            return ""
        return next((e.exclusion_reason for e in reversed(self.entries) if e.exclusion_reason), "")


class Ledger:
    """`group_of` names the document that stands for a duplicate, and none for a deleted one."""

    def __init__(self, blind: bool, group_of: Callable[[str], str | None]) -> None:
        self.blind = blind
        self.entries: dict[int, Entry] = {}
        self.undone: set[int] = set()
        self._touched: list[str] = []
        self._mentioned: set[str] = set()
        self._group_of = group_of
        self._in_force: dict[str, list[Entry]] = {}

    @property
    def last_id(self) -> int:
        return next(reversed(self.entries), 0)

    def add(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        self._mentioned.add(entry.document_id)
        if entry.undoes:
            self.undone.add(entry.undoes)
        self._apply(entry)

    def regroup(self, moved: Iterable[str]) -> None:
        """Follows documents that were deleted, or joined to or split from their duplicates."""
        if self._mentioned.isdisjoint(moved):
            return
        before, place = self._in_force, len(self._touched)
        self._in_force = {}
        for entry in self.entries.values():
            self._apply(entry)
        after = self._in_force
        self._touched[place:] = [id_ for id_ in before | after if before.get(id_) != after.get(id_)]

    def touched_since(self, place: int) -> tuple[list[str], int]:
        """The documents whose standing may have changed, and the place to ask from next time."""
        return list(dict.fromkeys(self._touched[place:])), len(self._touched)

    def standing(self, document_id: str, user_id: str) -> Standing | None:
        entries = self._counted(document_id)
        votes = list(self.votes(document_id).values())
        if self.blind and len(votes) == 1:
            return Standing(votes[0].decision, votes, True) if votes[0].user_id == user_id else None
        if self.blind and votes:
            return _of_pair(votes, [entry for entry in entries if entry.origin == "resolved"])
        # A person's word outweighs a file's, and the latest word outweighs the others.
        votes = votes or [entry for entry in entries if entry.origin == "imported"][-1:]
        return Standing(votes[-1].decision, votes) if votes else None

    def votes(self, document_id: str) -> Mapping[str, Entry]:
        """Each reviewer's present decision, the latest last."""
        votes: dict[str, Entry] = {}
        for entry in self._counted(document_id):
            if entry.origin == "screened":
                votes.pop(entry.user_id, None)
                votes[entry.user_id] = entry
        return votes

    def first_reading(self, document_id: str, user_id: str) -> Entry:
        """The earliest decision on a document; in a blind review, this person's own if any."""
        entries = self._counted(document_id)
        own = (entry for entry in entries if self.blind and entry.user_id == user_id != TEAM)
        return next(own, entries[0])

    def copy_voted_on(self, document_id: str) -> str:
        """Of a group of duplicates, the one whose blind votes count: that which has most."""
        entries = self._in_force.get(document_id, [])
        votes = dict.fromkeys((e.document_id, e.user_id) for e in entries if e.origin == "screened")
        voters = Counter(copy for copy, _ in votes)
        return max(voters, key=voters.__getitem__, default=document_id)

    def blind_pairs(self) -> Iterator[tuple[Entry, Entry]]:
        """The first two decisions that ever stood together on each document.

        From then on each could be seen by the other, so neither a change nor an undo counts.
        """
        lone: defaultdict[str, list[Entry]] = defaultdict(list)
        paired: set[str] = set()
        for entry in self.entries.values() if self.blind else ():
            earlier = lone[entry.document_id]
            if entry.document_id in paired or not self._group_of(entry.document_id):
                continue
            if entry.undoes:
                earlier[:] = [vote for vote in earlier if vote.id != entry.undoes]
            elif entry.origin == "screened" and earlier and earlier[-1].user_id != entry.user_id:
                paired.add(entry.document_id)
                yield earlier[-1], entry
            elif entry.origin == "screened":
                earlier.append(entry)

    def screened_by(self) -> Counter[str]:
        """How many documents each person has screened."""
        return Counter(user_id for id_ in self._in_force for user_id in self.votes(id_))

    def latest_by(self, user_id: str) -> Entry | None:
        """The decision that this person's undo would take back."""
        for entry in reversed(self.entries.values()):
            in_force = not entry.undoes and entry.id not in self.undone
            if entry.user_id == user_id and in_force and self._group_of(entry.document_id):
                return entry
        return None

    def _apply(self, entry: Entry) -> None:
        document_id = self._group_of(entry.document_id)
        if document_id is None:
            return
        entries = [kept for kept in self._in_force.get(document_id, []) if kept.id != entry.undoes]
        if not entry.undoes:
            entries.append(entry)
        self._in_force[document_id] = entries
        if not entries:
            del self._in_force[document_id]
        self._touched.append(document_id)

    def _counted(self, document_id: str) -> list[Entry]:
        """Joining two duplicates must not make a blind pair, and so show each vote to the other."""
        entries = self._in_force.get(document_id, [])
        if not self.blind:
            return entries
        copy = self.copy_voted_on(document_id)
        return [e for e in entries if e.document_id == copy or e.origin == "imported"]


def _of_pair(votes: list[Entry], resolutions: list[Entry]) -> Standing:
    if resolutions:
        return Standing(resolutions[-1].decision, [*votes, resolutions[-1]])
    agreed = len({vote.decision for vote in votes}) == 1
    return Standing(votes[0].decision if agreed else "conflict", votes)
