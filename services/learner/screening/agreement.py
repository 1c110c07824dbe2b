"""How well two reviewers agree."""

from collections import Counter
from collections.abc import Sequence


def cohens_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Agreement beyond chance (Cohen 1960). It is undefined when chance alone explains it all."""
    first = Counter(one for one, _ in pairs)
    second = Counter(other for _, other in pairs)
    everything = len(pairs) ** 2
    by_chance = sum(count * second[decision] for decision, count in first.items())
    observed = len(pairs) * sum(one == other for one, other in pairs)
    return (observed - by_chance) / (everything - by_chance) if by_chance < everything else None
