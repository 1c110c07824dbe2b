"""The document's own DOI, as distinct from those of the works and data that it cites."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..draft import Paragraph
from .front import PROSE_LENGTH, Front, Title, folded

DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”|]+")
_CITE_AS = re.compile(
    r"\b(?:cite this|to cite|cite as|citation:|per citare|pour citer)", re.IGNORECASE
)
_IMPRINT = re.compile(
    r"©|\b(?:copyright|issn|isbn|received|accepted|published|available online|rights reserved"
    r"|to link to|this article|stable url)\b",
    re.IGNORECASE,
)
_OTHER_WORK = re.compile(
    r"\b(?:see|cfr?|vgl|data(?:sets?)?|code|software|erratum|corrigendum|correction|comment\w*"
    r"|reply|original article|related|reviewed|deposited|archived|refers to)\b[^©]{0,70}$",
    re.IGNORECASE,
)
# `Rossi, A.`, `A. Rossi,`, `et al.`, or the number of a footnote.
CITATION = re.compile(r"^\W?\d{1,2}\W? ?[A-Z]|[a-z],? [A-Z]\.|\b[A-Z]\. [A-Z][a-z]+,|\bet al\b")
_LABEL = re.compile(
    r"(?:digital object identifier|doi|https?://|dx\.|\.org|[\s:/])*$", re.IGNORECASE
)


def find_doi(front: Front, title: Title) -> str:
    return next(_own_dois(front, title), "")


def trimmed(doi: str) -> str:
    """Without the punctuation of the sentence round it. A DOI may have brackets of its own."""
    doi = doi.rstrip(".,;:'’")
    for opening, closing in ("()", "[]", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            return trimmed(doi[:-1])
    return doi


def _own_dois(front: Front, title: Title) -> Iterator[str]:
    """The surest first."""
    for margin in front.margins():
        yield from _dois(margin.text)
    # A repository's cover sheet may come before the first page.
    title_page = front.body[title.start].page - front.body[0].page if front.body else 0
    opening = front.opening(title_page + 1)
    for position, paragraph in enumerate(opening):
        for match in DOI.finditer(paragraph.text):
            above = opening[position - 1].text if position else ""
            if _is_own(paragraph, match, title, above, in_masthead=position < title.start):
                yield trimmed(match[0])
    for upper, lower in pairwise(front.draft.paragraphs[-12:]):
        closing = f"{upper.text} {lower.text}"
        if _CITE_AS.search(closing) and _quotes(closing, title):
            yield from _dois(
                upper.text
                if _quotes(upper.text, title) or upper.text.startswith("doi")
                else lower.text
            )


def _dois(text: str) -> list[str]:
    return [trimmed(doi) for doi in DOI.findall(text)]


def _quotes(text: str, title: Title) -> bool:
    return len(title.text) > 15 and folded(title.text)[:60] in folded(text)


def _is_own(
    paragraph: Paragraph, doi: re.Match[str], title: Title, above: str, in_masthead: bool
) -> bool:
    text = paragraph.text
    before = _LABEL.sub("", text[: doi.start()][-300:])
    if (
        _CITE_AS.search(before)
        or _quotes(before, title)
        or (in_masthead and len(text) < PROSE_LENGTH)
    ):
        return True
    if _OTHER_WORK.search(before) and not _IMPRINT.search(before[-70:]):
        return False
    if not before:
        # Alone on its line, unless that is the last line of a note which cites something.
        return not (
            CITATION.match(above)
            and paragraph.page
            and not _IMPRINT.search(above)
            and re.search(r"\d{4}\W", above)
            and "@" not in above
        )
    if _IMPRINT.search(text) and len(text) < 3 * PROSE_LENGTH and not CITATION.match(text):
        return True
    starts_line = any(
        not _LABEL.sub("", text[start : doi.start()])
        for start in paragraph.line_starts
        if start <= doi.start()
    )
    is_source_line = len(text) < 160 and not re.search(r"(?:\b[a-z]+ ){3}", before + " ")
    return (
        (starts_line or is_source_line) and len(text) < PROSE_LENGTH and not CITATION.search(before)
    )
