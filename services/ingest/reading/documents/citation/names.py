"""Telling a line of personal names from the other lines of a title page."""

import re

BY = re.compile(
    r"(?:(?:written|prepared|compiled|submitted|edited|report) by|by|a cura di|par|von|door|por|di"
    r"|authors?|autor[ei]?|autrice|auteurs?|candidat[oae]?|laureand[oa]|dottorand[oa]|student"
    r"|vorgelegt von|présentée? par|tesi di (?:laurea )?di)(?: ?: ?| |$)",
    re.IGNORECASE,
)
_EMAIL = re.compile(r"(?<!\S)\S+@\S+|\([^)]*\)")
# Marks that tie a name to its affiliation, which the text layer runs on to the name.
_MARKS = re.compile(r"[\d*∗†‡§¶✉⁎#¹²³⁴⁵⁶⁷⁸⁹⋆]+|(?<=\w)['\"’]{2}| [a-h](?=,|$| (?:and|&) )")
_SEPARATOR = re.compile(r"[,;·•|&]| (?:and|et|und|e|en|y|AND) |^and | and$")
_HONORIFIC = re.compile(
    r"\b(?:(?:Dr|Prof|Dott|Mr|Mrs|Ms|Drs|Ing)\b\.?(?:ssa)?|Ph\.? ?D\.?|[MB]\.?Sc|MPH|MCIfA|FSA"
    r"|Jr\.?|(?:Senior |Student )?Member|Fellow|IEEE)(?=\W|$)"
    r"|(?<=, )(?:M\.?D|[MB]\.?A|RN|MS)\.?(?=,|$)"
)
_WORD = re.compile(r"(?:[a-z]{1,4}['’-])?[^\W\d_](?:[^\W\d_]|[.'’‐-])*")
_PARTICLE = re.compile(r"v[ao]n|[dt]e[rn]|de(?:l|lla)?|d[iau]|dos|l[ae]|[ae]l|bin")
_NOT_A_NAME = re.compile(
    r"\b(?:univers|institu|istitu|depart|dipart|facul|facol|school|college|cent(?:er|re|ro)|muse[ou]"
    r"|laborat|hospital|societ|associa|council|ministr|soprint|archae?olog|archeol|research|scien"
    r"|journal|report|relazion|abstract|introduc|summary|keyword|volume|version|project|progett"
    r"|licen[cs]e|commit|confer|thesis|article|review|service|survey|excavat|national|united|group|street"
    r"|(?:ltd|corporation|company|trust|inc|gmbh|the|of|for|in|on|road|age|draft|final|open|contents)\b)",
    re.IGNORECASE,
)
_MAX_LENGTH = 600
_PLAIN_WORDS = re.compile(r" [a-z]{4,} [a-z]{4,} ")
_HANGUL_NAME = re.compile(r"[가-힣](?: ?[가-힣]){2}")


def names_in(line: str, common_words: set[str]) -> list[str]:
    """The people whom a line names, if that is all it does."""
    if len(line) > _MAX_LENGTH or _PLAIN_WORDS.search(line):
        return []
    introduced = BY.match(line)
    text = line[introduced.end() :] if introduced else line
    text = _MARKS.sub(",", _HONORIFIC.sub(",", _EMAIL.sub("", text)))
    parts = [part.strip() for part in _SEPARATOR.split(text) if len(part.strip(" .")) > 1]
    if not parts or not all(map(_is_name, parts)) or re.search(r"\d{3}|^\d", line):
        return []
    # `Flint Tools` has the shape of a name.
    doubtful = [p for p in parts if "." not in p and p.split()[-1].lower() in common_words]
    if not introduced and 2 * len(doubtful) > len(parts):
        return []
    return [" ".join(map(_cased, part.split())) for part in parts]


def _is_name(text: str) -> bool:
    if _HANGUL_NAME.fullmatch(text):
        return True
    words = [word for word in text.split() if not _PARTICLE.fullmatch(word)]
    return (
        2 <= len(words) <= 5
        and all(
            _WORD.fullmatch(word) and not word.islower() and word.lower() != word.upper()
            for word in words
        )
        and any(len(word.strip(".")) > 1 for word in words)
        and not _NOT_A_NAME.search(text)
    )


def _cased(word: str) -> str:
    return word.title() if word.isupper() and len(word) > 2 and "." not in word else word
