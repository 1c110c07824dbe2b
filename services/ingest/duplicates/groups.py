"""Sorts documents into duplicate groups as they arrive, without comparing all pairs."""

from collections import defaultdict
from collections.abc import Hashable

from .evidence import CONTRADICTION, ENOUGH, evidence
from .fingerprint import Fingerprint

# A key that this many documents hold tells none of them apart, and is not looked up.
CROWDED = 32


class Groups[GroupId: Hashable]:
    """A newcomer joins at most one group. Groups never merge, so a person's split stands."""

    def __init__(self) -> None:
        # Tuples, because the garbage collector would walk a million lists again and again.
        self._holders: dict[int, tuple[GroupId, ...]] = {}
        self._members: defaultdict[GroupId, list[Fingerprint]] = defaultdict(list)

    def restore(self, fingerprint: Fingerprint, group: GroupId) -> None:
        """Bring back a document whose group is already settled."""
        self._file(fingerprint, fingerprint.keys(), group)

    def add(self, fingerprint: Fingerprint, own_id: GroupId) -> GroupId:
        """The group that the document joins, or `own_id` if it starts one."""
        keys = fingerprint.keys()
        holders = (self._holders.get(key, ()) for key in sorted(keys))
        candidates = dict.fromkeys(
            g for groups in holders if len(groups) <= CROWDED for g in groups
        )
        fits = {group: self._fit(fingerprint, group) for group in candidates}
        best = max(fits, key=fits.__getitem__, default=own_id)
        group = best if fits.get(best, 0) >= ENOUGH else own_id
        self._file(fingerprint, keys, group)
        return group

    def _fit(self, fingerprint: Fingerprint, group: GroupId) -> float:
        """Any member can refuse, or a sparse record would chain two different works together."""
        weights = [evidence(fingerprint, member) for member in self._members[group][:CROWDED]]
        return max(weights) if min(weights) > CONTRADICTION else 0

    def _file(self, fingerprint: Fingerprint, keys: set[int], group: GroupId) -> None:
        if fingerprint not in self._members[group][:CROWDED]:
            self._members[group].append(fingerprint)
        for key in keys:
            holders = self._holders.get(key, ())
            if len(holders) <= CROWDED and group not in holders:
                self._holders[key] = (*holders, group)
