"""The plurals and case endings under which a gazetteer's noun or adjective turns up.

The rules overshoot on purpose: a form that no one writes matches nothing.
"""

from itertools import product

# For each language, (ending, what replaces it), on folded words.
_ENDINGS = {
    "en": [("", "s"), ("s", "ses"), ("x", "xes"), ("h", "hes"), ("y", "ies"), ("a", "ae")],
    "it": [
        ("o", "i"), ("a", "e"), ("e", "i"), ("io", "i"), ("cia", "ce"),
        ("ca", "che"), ("ga", "ghe"), ("co", "chi"), ("go", "ghi"),
        ("ico", "ica"), ("ico", "iche"), ("ano", "ana"), ("ano", "ane"),
    ],
    "de": [("", "e"), ("", "en"), ("", "n"), ("", "s"), ("", "es"), ("e", "er"), ("s", "n"),
           ("ch", "cher"), ("ch", "chem")],
    "fr": [("", "s"), ("au", "aux"), ("ien", "ienne"), ("ien", "iennes"), ("ain", "aine"),
           ("ain", "aines"), ("al", "ale"), ("al", "ales"), ("al", "aux")],
    "nl": [("", "s"), ("", "en"), ("s", "se"), ("sch", "sche"), ("a", "ae")],
}  # fmt: skip
_SHORTEST_INFLECTED = 3


def inflections(key: str, language: str) -> set[str]:
    """Other forms of a name. English inflects its last word; the rest also their first."""
    first, *rest = key.split()
    if not rest:
        return _forms(first, language)
    firsts = {first} if language == "en" else _forms(first, language)
    lasts = _forms(rest[-1], language)
    return {" ".join([head, *rest[:-1], tail]) for head, tail in product(firsts, lasts)}


def _forms(word: str, language: str) -> set[str]:
    if len(word) < _SHORTEST_INFLECTED:
        return {word}
    endings = _ENDINGS.get(language, [])
    return {word} | {word.removesuffix(old) + new for old, new in endings if word.endswith(old)}
