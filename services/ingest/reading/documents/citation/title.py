"""The title: the most prominent phrase of the opening that is not a masthead or a label."""

import re
from collections.abc import Iterator

from ..draft import Paragraph
from .abstract import LABEL as ABSTRACT_LABEL
from .front import PROSE_LENGTH, Front, Title, folded
from .names import names_in

_NEVER = re.compile(
    r"""(?:(?:original|research|review|full|short|regular|brief|technical|case|data|special)\ )+
        (?:article|paper|report|communication|note|descriptor|issue|research)s?$
      | .{0,20}open\ access$ | (?:table\ of\ )?contents | (?:index|indice|sommaire|inhalt\w*)$
      | (?:[\dIVX]+\.?\ )?(?:introdu[cz]\w+|einleitung|background|methods|preface|foreword)$
      | \d\.?\ [^\W\d] | (?:fig(?:ure)?|table|vol(?:ume)?|chapter)\.?\ ?\d
      | arxiv: | https?: | www\. | doi\b | issn | isbn | © | key\ ?words | .*\S@\S
      | (?:accepted|author)\ manuscript | article\ in\ press | journal\ pre-proof
      | (?:nih|hhs)\ public\ access | (?:to\ cite|this\ (?:is|article|content))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_MASTHEAD = re.compile(
    r"^(?:the )?(?:\w+ ){0,2}(?:journal|proceedings|transactions|bulletin|rivista|revue|zeitschrift"
    r"|universit\w+|department|dipartimento|faculty|facoltà|corso di|tesi di|dottorato)\b"
    r"|\b(?:thesis|dissertation) submitted|partial fulfil|\bvol\. ?\d",
    re.IGNORECASE,
)
_UNDER_MASTHEAD = re.compile(r"journal homepage|ISSN|www\.", re.IGNORECASE)
_VOLUME = re.compile(r"\W+(?:vol\w*\W+)?\d+\W+\d")
_FOOTNOTE_MARK = re.compile(r"(?:\s*[*∗†‡☆★✩⋆]|(?<=[a-z]{3})1)+$")
_UNFINISHED = re.compile(
    r"(?:[:,–-]|\b(?:of|in|the|and|for|from|at|on|an?|to|di|de\w{0,3}|e|und))$", re.IGNORECASE
)
_MIN_SIZE = 0.95  # relative to the body
_MIN_SCORE = 1.08


def find_title(front: Front) -> Title:
    """The first page is tried first; it may be a cover with nothing on it but a logo."""
    for pages in (1, 3):
        scored = [(_score(front, title), title) for title in _candidates(front, pages)]
        score, title = max(scored, key=lambda entry: entry[0], default=(0, Title()))
        if score >= _MIN_SCORE:
            is_phrase = " " in title.text
            return title._replace(text=_FOOTNOTE_MARK.sub("", title.text)) if is_phrase else title
    return Title()


def _candidates(front: Front, pages: int) -> Iterator[Title]:
    paragraphs = front.opening(pages)[:80]
    start = 0
    while start < len(paragraphs):
        stop = start + 1
        while stop < len(paragraphs) and _goes_on(front, paragraphs[stop - 1], paragraphs[stop]):
            stop += 1
        text = " ".join(" ".join(p.text for p in paragraphs[start:stop]).split())
        if paragraphs[start].size >= _MIN_SIZE * front.body_size and _may_be_title(text):
            yield Title(text, start, stop)
        start = stop


def _goes_on(front: Front, upper: Paragraph, lower: Paragraph) -> bool:
    """Whether two paragraphs are lines of one display, which widely spaced titles fall into."""
    if upper.page != lower.page or upper.role != lower.role or not upper.size:
        return False
    if abs(upper.size - lower.size) > 0.04 * upper.size or upper.size < 1.1 * front.body_size:
        return False
    if not (_may_be_title(upper.text) and _may_be_title(lower.text)) or _MASTHEAD.search(
        upper.text
    ):
        return False
    if _UNFINISHED.search(upper.text):
        return True
    is_apart = _MASTHEAD.search(lower.text) or names_in(upper.text, front.common_words)
    return bool(upper.page) and not is_apart and not _is_byline(front, lower)


def _may_be_title(text: str) -> bool:
    letters = sum(map(str.isalpha, text[:PROSE_LENGTH]))
    return (
        len(text) < PROSE_LENGTH
        and letters > max(3, 0.4 * len(text))
        and not (_NEVER.match(text) or ABSTRACT_LABEL.match(text))
    )


def _is_byline(front: Front, paragraph: Paragraph) -> bool:
    return any(
        names_in(text, front.common_words) for text in {paragraph.text, paragraph.lines()[0]}
    )


def _score(front: Front, title: Title) -> float:
    """The size of its type relative to the body's, weighted by the other signs of a title."""
    first = front.body[title.start]
    following = front.body[title.stop : title.stop + 2]
    words = len(title.text.split()) if title.text.isascii() else len(title.text) / 5
    is_sentence = title.text.endswith((".", ",", ";", ":"))
    signs = [
        (first.role == "title", 5),
        (first.role == "heading", 1.1),
        (title.start == 0 and not first.page and not is_sentence, 1.4),
        (words >= 3 and _matches_property(title.text, front.draft.title_property), 1.6),
        (any(_is_byline(front, paragraph) for paragraph in following), 1.25),
        (words < 3, 0.78),
        (words < 2, 0.75),
        (is_sentence, 0.85),
        (_is_masthead(front, title, following), 0.4),
        (bool(names_in(title.text, front.common_words)), 0.75),
        (any(len(p.text) > PROSE_LENGTH for p in front.body[: title.start]), 0.7),
    ]
    score = first.size / front.body_size if front.body_size else 1
    for present, weight in signs:
        score *= weight if present else 1
    return score


def _matches_property(text: str, title_property: str) -> bool:
    return folded(title_property).startswith(folded(text))


def _is_masthead(front: Front, title: Title, following: list[Paragraph]) -> bool:
    if _MASTHEAD.search(title.text):
        return True
    if len(title.text) > 60:
        return False
    # A journal's name recurs in the running heads, followed by its volume or year.
    name = title.text.lower()
    sequels = (p.text.lower().partition(name)[2] for p in front.margins() + front.opening()[:20])
    return any(map(_VOLUME.match, sequels)) or any(
        _UNDER_MASTHEAD.match(p.text) for p in following[:1]
    )
