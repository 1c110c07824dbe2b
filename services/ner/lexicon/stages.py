"""The words that narrow a period or culture: `late Gravettian`, `Bronzo antico I`, `La Tène B2`."""

import re

from .entity import Match

STAGED_TYPES = ("period", "culture")

_BEFORE = (
    r"\b(?i:early|middle|late|final|initial|later|earlier|evolved|classic|tard[oa]"
    r"|(?:früh|spät|älter|jünger|mittler)e[nrsm]?|vroege?|laat|midden)[ -]"
)
_AFTER = (
    r" (?:antic[oa]|medi[oa]|recente|finale?|iniziale|evoluto|ancien|moyen|récent"
    r"|(?:I{1,3}|IV|V)(?![’'.]\w)(?= [a-z(]|[,.;)]|$))\b|(?:(?<=Tène)|(?<=Hallstatt)) [A-D][1-3]?\b"
)
_ENDS_IN_A_STAGE = re.compile(f"{_BEFORE}$")
_A_STAGE_FOLLOWS = re.compile(_AFTER)
_STAGES = re.compile(f"^{_BEFORE}|(?:{_AFTER})$")
_LONGEST_STAGE = 12


def with_stage(match: Match, text: str) -> Match:
    if match.type not in STAGED_TYPES:
        return match
    before = _ENDS_IN_A_STAGE.search(text, max(0, match.start - _LONGEST_STAGE), match.start)
    after = _A_STAGE_FOLLOWS.match(text, match.end)
    return Match(
        before.start() if before else match.start, after.end() if after else match.end, match.type
    )


def without_stages(name: str) -> list[str]:
    """The name with a stage fewer at either end, and then at both."""
    pieces = [name[: m.start()] + name[m.end() :] for m in _STAGES.finditer(name)]
    return [*reversed(pieces), _STAGES.sub("", name)]
