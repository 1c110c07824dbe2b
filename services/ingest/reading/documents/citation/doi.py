"""The document's own DOI, as distinct from those of the works and data that it cites."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from ..draft import Paragraph
from .front import PROSE_LENGTH, Front, Title, folded

DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”|]+")
_LABEL = re.compile(
    r"(?:digital object identifier|doi|https?://|dx\.|\.org|[\s:/])*$", re.IGNORECASE
)
_CITE_AS = re.compile(
    r"\b(?:cite this|to cite|cite as|citation:|per citare|pour citer)", re.IGNORECASE
)
_IMPRINT = re.compile(
    r"©|\b(?:copyright|issn|isbn|received|accepted|published online|available online"
    r"|rights reserved|creative commons|to link to|this (?:article|preprint)|stable url)\b",
    re.IGNORECASE,
)
_OTHER_WORK = re.compile(
    r"\b(?:see|cfr?|vgl|data(?:sets?)? (?:is|are|at|can)|datasets?:|code|erratum|corrigendum|reply"
    r"|correction|comment\w*|original (?:article|version)|related|deposited|archived|refers to)",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"\W?\d{1,2}\W? ?[A-Z]")
_PERSON = re.compile(r"[a-z],? [A-Z]{1,2}[.,]|\b[A-Z]\. [A-Z][a-z]+|\bet al\b")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_RUNNING_TEXT = re.compile(r"(?:\b[a-z]+\W+){4}$")
_CONTEXT = 250  # characters before a DOI that say whose it is


def find_doi(front: Front, title: Title, authors: list[str]) -> str:
    in_margins = (doi for margin in front.margins() for doi in _dois(margin.text))
    found = chain(in_margins, _on_first_page(front, title, authors), _in_closing(front, title))
    return next(found, "")


def trimmed(doi: str) -> str:
    """Without the punctuation of the sentence round it. A DOI may have brackets of its own."""
    doi = doi.rstrip(".,;:'’")
    for opening, closing in ("()", "[]", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;")
    return doi


def is_citation(text: str) -> bool:
    return bool(_PERSON.search(text) and _YEAR.search(text)) and "@" not in text


def _dois(text: str) -> list[str]:
    return [trimmed(doi) for doi in DOI.findall(text)]


def _quotes(text: str, title: Title) -> bool:
    return len(title.text) > 15 and folded(title.text)[:60] in folded(text)


def _on_first_page(front: Front, title: Title, authors: list[str]) -> Iterator[str]:
    # A repository's cover sheet may come before the page with the title.
    opening = front.opening(1 + front.body[title.start].page - front.body[0].page)
    surname = authors[0].split()[-1] if authors else None
    for position, paragraph in enumerate(opening):
        for match in DOI.finditer(paragraph.text):
            before = _LABEL.sub("", paragraph.text[: match.start()][-_CONTEXT:])
            in_masthead = position < title.start and len(paragraph.text) < PROSE_LENGTH
            is_claimed = in_masthead or _CITE_AS.search(before) or _quotes(before, title)
            if is_claimed or not _is_cited(paragraph, before, opening[position - 1], surname):
                yield trimmed(match[0])


def _is_cited(paragraph: Paragraph, before: str, above: Paragraph, surname: str | None) -> bool:
    if not before:
        # Alone on its line, which may yet be the last line of a footnote.
        is_note = _FOOTNOTE.match(above.text) and above.size == paragraph.size
        return bool(is_note) and is_citation(above.text) and not _IMPRINT.search(above.text)
    if _OTHER_WORK.search(before[-80:]) and not _IMPRINT.search(before[-40:]):
        return True
    if _IMPRINT.search(before):
        return False
    if is_citation(before):
        # Publishers name the first author in a short line of their own.
        is_own = surname and surname in before[:40] and len(before) < 80
        return bool(_FOOTNOTE.match(paragraph.text)) or not is_own
    in_prose = _RUNNING_TEXT.search(before + " ") or before.endswith(("(", "["))
    return bool(in_prose) and not (
        before.endswith(".") and paragraph.lines()[-1].lower().startswith("doi")
    )


def _in_closing(front: Front, title: Title) -> Iterator[str]:
    """Some journals print it only after the references, beside the way to cite the paper."""
    for above, paragraph in pairwise(front.draft.paragraphs[-12:]):
        if _CITE_AS.search(paragraph.text) and _quotes(paragraph.text, title):
            yield from _dois(
                paragraph.text + (f" {above.text}" if above.text.startswith("doi") else "")
            )
