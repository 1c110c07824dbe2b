"""Turning text into the words that are indexed and searched for.

Documents and queries both pass through here, so an engine compares tokens and nothing more.
"""

import re
import threading
import unicodedata
import zlib
from collections.abc import Callable
from functools import lru_cache

import regex
import Stemmer  # type: ignore[import-not-found]  # a bare extension module

# An index made with another version of either would hold other tokens.
TOKENISER_VERSION = (
    zlib.crc32(f"{Stemmer.version()} {unicodedata.unidata_version}".encode()) % 10**6
)

# These scripts put no space between words, or (Korean) between a word and its particles. Each
# character is indexed as a word, so that a run of them is searched for as a phrase.
_UNSPACED = (
    r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
    r"&&[\p{L}\p{N}]]"
)
# Soft hyphens and joiners sit inside a word.
_SPACED = rf"[\p{{L}}\p{{N}}\p{{M}}\u00ad\u200c\u200d--{_UNSPACED}]"
_MAX_LETTERS = 64  # a longer run is cut in pieces, since each engine has a limit of its own
_WORD = regex.compile(rf"{_SPACED}{{1,{_MAX_LETTERS}}}|(?={_UNSPACED})\X", regex.V1)
_ASCII_WORD = re.compile(rf"[a-z0-9]{{1,{_MAX_LETTERS}}}")

# Accents, Hebrew points, Arabic vowel signs and tatweel, and the apostrophe-like letters of
# transliterations. Other combining marks stay: in Indic scripts they are the vowels.
_IGNORED = regex.compile(
    r"[\u02b9-\u02bf\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]"
    r"|[^\p{L}\p{N}\p{M}]"
)
# Letters that people type in place of one another, though Unicode does not decompose them.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
    | {"ٱ": "ا", "ى": "ي", "ی": "ي", "ک": "ك"}
)
# Snowball knows most languages by their ISO 639-1 code, but Norwegian only as a whole.
_SNOWBALL_CODES = {"nb": "no", "nn": "no"}
# Light stemming: the article, "and", and one ending. Snowball's Arabic stemmer gives some nouns
# one stem with their article and another without.
_ARABIC_PREFIX = re.compile(r"^(?:و?(?:[بكف]?ال|لل)(?=..))?(?:و(?=...))?")
_ARABIC_ENDING = re.compile(r"(?<=..)(?:ها|ان|ات|ون|ين|يه|ية|ه|ة|ي)$")


def split_words(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return list(filter(None, map(_fold, _WORD.findall(text))))


def locate_words(text: str) -> list[tuple[str, tuple[int, int]]]:
    """The same words as `split_words` gives, each with its place."""
    matches = _ASCII_WORD.finditer(text.lower()) if text.isascii() else _WORD.finditer(text)
    return [(word, match.span()) for match in matches if (word := _fold(match[0]))]


def stem_words(words: list[str], language: str) -> list[str]:
    """The stems of folded words; the words themselves in a language that has no stemmer."""
    return list(map(_stemmer(language), words))


@lru_cache(maxsize=100_000)
def _fold(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    # Й is a letter of its own, and the Russian stemmer needs it.
    bare = _IGNORED.sub("", decomposed.replace("и\u0306", "й"))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=256)
def _stemmer(language: str) -> Callable[[str], str]:
    if language == "ar":
        return lambda word: _ARABIC_ENDING.sub("", _ARABIC_PREFIX.sub("", word))
    try:
        snowball = Stemmer.Stemmer(_SNOWBALL_CODES.get(language, language or "en"), 0)
    except KeyError, UnicodeError:
        return str
    busy = threading.Lock()  # a stemmer works in a buffer of its own

    @lru_cache(maxsize=100_000)
    def stem(word: str) -> str:
        with busy:
            return str(snowball.stemWord(word)) or word

    return stem
