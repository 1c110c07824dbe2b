"""Splitting text into sentences.

One set of rules serves every language, because scholars mix them: an Italian report cites
`et al.` and `Abb. 3` on one page. A full stop ends a sentence unless its neighbours say otherwise.
"""

import re
from collections.abc import Iterator

from .extracted import Sentence

# Lists and tables run on with no full stop; they are cut so that they can be shown and encoded.
MAX_SENTENCE_LENGTH = 700


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# Never the last word of a sentence.
_LEADING = _words(
    "e.g i.e cf cfr vs viz resp approx incl esp mr mrs dr drs prof dott dott.ssa ssa sig sigg "
    "mme mlle st ste mt loc fraz prov ing avv mons mag z.b d.h u.a bzw vgl sog ggf lkr kr gem "
    "bijv o.a m.b.t p.ej p.es ex sr sra dra univ dept"
)
# Followed by a number or a letter that names a part: `Fig. 3`, `Tav. IV`, `Eq. (2)`, `pl. B`.
_NUMBERING = _words(
    "fig figs figg abb afb tab tabs tabb tav tavv taf pl pls lám vol vols voll bd no nos nr nn núm "
    "pp pag pagg pág págs blz ch chap cap kap sec secc sect par art abs eq eqs ref refs ca cal cat "
    "max min inv suppl ed eds col coll fol ff op cit tel sq jh ill exp app "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
# Might close a sentence, but then a word that usually opens one follows.
_AMBIGUOUS = _words(
    "al etc ecc usw sp spp ssp var inc ltd co corp jr chr jh sec av apr ed eds hrsg"
)
_OPENERS = _words(
    "The A An In On At It Its This That These Those There They We Our He She However But Thus "
    "Although As For From To If When While After During By With Here Both Most Some All No One "
    "Il Lo La Le Gli I Un Una Nel Nella Nei Si Per Da Dal Dalla Tra Con Non Questo Questa Questi "
    "Tale Poi Inoltre Tuttavia Anche Dopo Al Alla È "
    "Les Une Ce Ces Cette Elle Ils Nous Dans En Au Des "
    "Der Die Das Ein Eine Es Im Diese Dieser Er Sie Wir Auch "
    "De Het Een Dit Deze El Los Las Este Esta Se O Os"
)
# German, Danish and others write ordinals with a stop: `im 3. Jahrtausend`, `am 4. Mai`.
_BEFORE_ORDINAL = _words("im am vom zum beim ins der die das dem den bis und seit ab frühen späten")

_PARAGRAPH = re.compile(r"\S(?:[^\n]+|\n(?![^\S\n]*\n))*")
_STOP = re.compile(
    r"""[.!?…؟।。！？]
    (?: (?<=[。！？]) [」』”）]* (?P<cjk_gap>\s*)
      | ["'”’»)\]]*
        (?: \[[\d,–\- ]{1,20}\] | (?<=[a-z)]{2}\.)\d{1,3}(?:[,–-]\d{1,3}){0,9} )?  # its citations
        (?: \s» )?
        # Databases lose the space between paragraphs: `in rats.Young adults`.
        (?P<gap> \s++ | (?<=[a-z]{2}[a-z)]\.) (?=[A-Z][a-z]*[ ,]) )
        (?=(?P<next>\S{1,24})) )""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[^\s(\[“\"'’‘«]*\Z")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.-?)*[^\W\d_]")
_PART_NAME = re.compile(r"[(\[]?(?:[A-Z]?\d|[IVXLC]+\b|[A-Z]\b|[AB][CDP])")
_FIRST_WORD = re.compile(r"[^\W\d_]+(?![.\w])")
_CUT_POINTS = ("\n", "; ", "；", ": ", ", ", "，", "、", " ")


def split_sentences(text: str, offset: int = 0) -> list[Sentence]:
    """The sentences of `text`, which starts at `offset` in its document.

    Spans are in order, carry no outer white space, and cover everything else. A blank line
    always ends a sentence; a single line break does not.
    """
    # Some databases export abstracts in lower case, where capitals can't be asked for.
    has_capitals = not text.islower()
    sentences: list[Sentence] = []
    for paragraph in _PARAGRAPH.finditer(text):
        start = paragraph.start()
        end = start + len(paragraph.group().rstrip())
        for first, last in _spans(text, start, end, has_capitals):
            sentences.extend(Sentence(a + offset, b + offset) for a, b in _cut(text, first, last))
    return sentences


def _spans(text: str, start: int, end: int, has_capitals: bool) -> Iterator[tuple[int, int]]:
    for stop in _STOP.finditer(text, start, end):
        following = stop["next"]
        if following is None or _ends_sentence(text, start, stop.start(), following, has_capitals):
            yield start, stop.start("gap" if following else "cjk_gap")
            start = stop.end()
    if start < end:
        yield start, end


def _ends_sentence(text: str, start: int, stop: int, following: str, has_capitals: bool) -> bool:
    if following[0] in ",;:.)»" or (
        has_capitals and following[0].islower() and following.islower()
    ):
        return False
    if text[stop] != "." or text[stop + 1] in ")]":
        return True
    before = text[max(start, stop - 24) : stop]
    word = before.rpartition(" ")[2]
    if not word.isalnum():
        word = _LAST_WORD.findall(word)[0]
    if word.isdigit():
        return not _is_ordinal(word, before)
    return not _is_abbreviation(word, following)


def _is_ordinal(number: str, before: str) -> bool:
    words = before.split()
    return len(number) <= 2 and (len(words) == 1 or words[-2].lower() in _BEFORE_ORDINAL)


def _is_abbreviation(word: str, following: str) -> bool:
    folded = word.lower()
    if folded in _LEADING or (folded in _NUMBERING and _PART_NAME.match(following)):
        return True
    if folded in _AMBIGUOUS or (word.upper() != folded and _INITIALS.fullmatch(word)):
        opener = _FIRST_WORD.match(following)
        return not (opener and opener.group() in _OPENERS)
    return False


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The span itself, or its pieces if it is too long, cut at the strongest mark in reach."""
    while end - start > MAX_SENTENCE_LENGTH:
        low, high = start + MAX_SENTENCE_LENGTH // 3, start + MAX_SENTENCE_LENGTH
        found = (text.rfind(mark, low, high) for mark in _CUT_POINTS)
        cut = next((position + 1 for position in found if position >= 0), high)
        yield start, start + len(text[start:cut].rstrip())
        start = cut
        while text[start].isspace():
            start += 1
    yield start, end
