"""How English, Italian, German, French and Dutch write dates, as regular expressions.

The languages are read together, since scholars mix them: `5300 cal BP` is also Italian.
"""

import re
from functools import cache

BEFORE_CHRIST = (
    r"(?-i:BCE?|B\.\s?C\.(?:\s?E\.)?|B\.C|a\.\s?C\.?|A\.\s?C\.|aC|a\.c\.)|a\.e\.v\.|avanti\s+Cristo"
    r"|before\s+Christ|v(?:\.|or|oor)?\s?Chr(?:istus|\.)?|v\.\s?(?:u\.\s?Z|d\.\s?Z|C)\."
    r"|av(?:\.|ant)?\s?(?:J\.?\s?[-‑–]?\s?C\.?|Jésus-Christ|notre\s+ère|n\.\s?è\.)"
)
AFTER_CHRIST = (
    r"(?-i:AD|CE|A\.\s?D\.?|C\.\s?E\.|d\.\s?C\.?|D\.\s?C\.|dC|d\.c\.)|dopo\s+Cristo"
    r"|n(?:\.|ach|a)?\s?Chr(?:istus|\.)?|n\.\s?C\.|u\.\s?Z\.|de\s+notre\s+ère|de\s+n\.\s?è\."
    r"|ap(?:r?\.|rès|r)?\s?(?:J\.?\s?[-‑–]?\s?C\.?|Jésus-Christ)"
)
BEFORE_PRESENT = r"(?-i:BP|B\.\s?P\.?|bp)|before\s+present|vor\s+heute|v\.\s?h\.|dal\s+presente"
AGO = r"ago|fa|geleden"
AGO_BEFORE = r"vor(?:\s+(?:etwa|rund|ca\.|über|ungefähr))?|il\s+y\s+a(?:\s+environ)?"
YEARS = r"years?|yrs?\.?|anni|Jahren?|ans|années|jaar"
CALIBRATED = r"cal(?:ibrated|ibrati|\.)?|kal\."
UNCALIBRATED = r"uncal(?:ibrated|\.)?|unkal\.|non\s+cal(?:ibrati|\.)?|14C|¹⁴C|C-?14|radiocarbon|RCY"
THOUSANDS = r"(?-i:k(?:yrs?|ya|y|a)?)|thousand|mila|mille"
MILLIONS = r"(?-i:Ma|[Mm]ya|Myr)|million(?:s\s+d[’']|en)?|milion[ei]\s+di|miljoen|Mio\."

CENTURY = (
    r"centur(?:y|ies)|cent\.|secol[oi]|secc?\.|Jahrhundert(?:s|en?)?|Jh(?:dt?)?s?\.?|siècles?"
    r"|eeuw(?:en|se?)?"
)
SHORT_CENTURY = r"[cs]\."  # only before an era: `3rd c. BC`, `IIe s. av. J.-C.`
MILLENNIUM = r"millenn?i(?:um|a|o)?|mill\.|Jahrtausend(?:s|en?)?|Jt(?:sd)?s?\.?|millénaires?"

DASH = r"[-‐‑‒–—−/]"
PLUS_OR_MINUS = r"(?:±|\+/?[-−–])"
UNTIL = r"to|until|and|or|al?|ed?|bis|und|à|au|et|tot|en"
ARTICLE = (
    r"the|of(?:\s+the)?|il|lo|l[’']|del(?:lo|l[’'])?|de[smrn]?|zum|ins|du|le|la"
    r"|van(?:\s+(?:de|het))?|het"
)

# The stems of the ordinals from first to twenty-first.
ORDINALS = (
    "first|prim[oa]|erste[nsmr]?|premier|eerste",
    "second[oa]?|zweite[nsmr]?|deuxième|tweede",
    "third|terzo|dritte[nsmr]?|troisième|derde",
    "fourth|quarto|vierte[nsmr]?|quatrième|vierde",
    "fifth|quinto|fünfte[nsmr]?|cinquième|vijfde",
    "sixth|sesto|sechste[nsmr]?|sixième|zesde",
    "seventh|settimo|siebte[nsmr]?|septième|zevende",
    "eighth|ottavo|achte[nsmr]?|huitième|achtste",
    "ninth|nono|neunte[nsmr]?|neuvième|negende",
    "tenth|decimo|zehnte[nsmr]?|dixième|tiende",
    "eleventh|undicesimo|elfte[nsmr]?|onzième|elfde",
    "twelfth|dodicesimo|zwölfte[nsmr]?|douzième|twaalfde",
    "thirteenth|tredicesimo|dreizehnte[nsmr]?|treizième|dertiende",
    "fourteenth|quattordicesimo|vierzehnte[nsmr]?|quatorzième|veertiende",
    "fifteenth|quindicesimo|fünfzehnte[nsmr]?|quinzième|vijftiende",
    "sixteenth|sedicesimo|sechzehnte[nsmr]?|seizième|zestiende",
    "seventeenth|diciassettesimo|siebzehnte[nsmr]?|dix-septième|zeventiende",
    "eighteenth|diciottesimo|achtzehnte[nsmr]?|dix-huitième|achttiende",
    "nineteenth|diciannovesimo|neunzehnte[nsmr]?|dix-neuvième|negentiende",
    "twentieth|ventesimo|zwanzigste[nsmr]?|vingtième|twintigste",
    "twenty-first|ventunesimo|einundzwanzigste[nsmr]?|vingt-et-unième|eenentwintigste",
)

_FIRST = r"(?:first|1st|prim[oa]|erste[nsmr]?|1\.|premi(?:er|ère)|eerste)\s+"
_SECOND = r"(?:second[oae]?|2nd|zweite[nsmr]?|2\.|deuxième|tweede)\s+"
_THIRD = r"(?:third|3rd|terzo|dritte[nsmr]?|3\.|troisième|derde)\s+"
_LAST = r"(?:last|latter|final|fourth|ultimo|letzte[nsmr]?|dernier|laatste|vierde)\s+"
_HALF = r"(?:half|metà|Hälfte|moitié|helft)"
_QUARTER = r"(?:quarter|quarto|Viertel|quart|kwart)"

# Parts of a century or millennium, as the shares of it that have passed at their start and end.
PARTS = {
    _FIRST + _HALF: (0, 1 / 2),
    f"(?:{_SECOND}|{_LAST}){_HALF}": (1 / 2, 1),
    _FIRST + _QUARTER: (0, 1 / 4),
    _SECOND + _QUARTER: (1 / 4, 1 / 2),
    _THIRD + _QUARTER: (1 / 2, 3 / 4),
    _LAST + _QUARTER: (3 / 4, 1),
    r"early|beginning|start|inizio?|frühe[nsmr]?|Anfang|Beginn|début|begin|vroege": (0, 1 / 3),
    r"mid(?:dle)?|metà|Mitte|milieu|midden": (1 / 3, 2 / 3),
    r"later?|end|fine?|tardo|späte[nsmr]?|ausgehende[nsmr]?|Ende|einde?": (2 / 3, 1),
}

ERA = f"(?:{BEFORE_CHRIST}|{AFTER_CHRIST}|{BEFORE_PRESENT})"
THROUGH = rf"(?:\s*{DASH}\s*|\s+(?:{UNTIL})\s+(?:(?:{ARTICLE})\s*)?)"
OPENS = r"(?<![\w.,])"
# A digit may follow a letter, since that is how a PDF gives a superscript reference.
CLOSES = r"(?![^\W\d])(?!(?<=\d)[.,]?\d)"


def says(pattern: str, text: str | None) -> bool:
    return _compiled(pattern).fullmatch(text or "") is not None


def mentions(pattern: str, text: str) -> bool:
    return _compiled(f"(?<![a-z])(?:{pattern})").search(text) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
