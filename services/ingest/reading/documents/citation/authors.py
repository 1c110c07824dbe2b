"""The authors: the names that stand next to the title, other than supervisors and examiners."""

import re
from collections.abc import Iterator

from ..draft import Paragraph
from .abstract import LABEL as ABSTRACT_LABEL
from .front import PROSE_LENGTH, Front, Title, folded
from .names import BY, names_in

_OTHER_ROLE = re.compile(
    r"\b(?:(?:co-?)?(?:supervis|advis[eo]r|cor?relat(?:ore|ri)|relat(?:ore|ri)|tutor|promot[oe]r)"
    r"|examin[ea](?:r|t|ing)|committee|jury|rapporteur|direct(?:eur|rice|ion)|coordinat"
    r"|(?:erst|zweit)?(?:gutachter|betreuer|prüfer)|begeleider|reviewed by|approved by|checked by"
    r"|prepared for|client|editor|présen[ct]e|attendees|members?:)",
    re.IGNORECASE,
)
_REACH = 14  # paragraphs after the title


def find_authors(front: Front, title: Title) -> list[str]:
    page = front.body[title.start].page
    after = [p for p in front.body[title.stop : title.stop + _REACH] if p.page == page]
    before = front.body[max(0, title.start - 1) : title.start]
    names = list(_byline(after, front.common_words)) or list(_byline(before, front.common_words))
    return list(dict.fromkeys(names or _printed_property(front, after[:3])))


def _printed_property(front: Front, paragraphs: list[Paragraph]) -> list[str]:
    """Where names run together, the Author property tells them apart, if they are all printed."""
    printed = " ".join(paragraph.text[:PROSE_LENGTH] for paragraph in paragraphs)
    names = names_in(front.draft.author_property, set())
    is_byline = not _OTHER_ROLE.search(printed) and all(folded(n) in folded(printed) for n in names)
    return names if is_byline else []


def _byline(paragraphs: list[Paragraph], common_words: set[str]) -> Iterator[str]:
    size = None  # of the first names; an address below them may look like a name, but is smaller
    others = announced = False
    for position, paragraph in enumerate(paragraphs):
        if ABSTRACT_LABEL.match(paragraph.text):
            return
        for line in _lines(paragraph, common_words):
            announced = announced or bool(BY.fullmatch(line))
            others = not BY.match(line) and (others or bool(_OTHER_ROLE.search(line)))
            expected = (
                announced
                or BY.match(line)
                or size == paragraph.size
                or (size is None and position < 6)
            )
            names = names_in(line, set() if announced else common_words)
            if names and expected and not others:
                yield from names
                size, announced = paragraph.size, False
            elif size is not None and not (others or announced):
                break  # the rest of the paragraph is an affiliation
        if len(paragraph.text) > PROSE_LENGTH:
            return


def _lines(paragraph: Paragraph, common_words: set[str]) -> list[str]:
    """A long list of names wraps anywhere, so lines that make one list together are joined."""
    lines = paragraph.lines()
    for count in range(min(len(lines), 12), 1, -1):
        joined = " ".join(lines[:count])
        if "," in lines[0] and len(lines[0]) > 40 and names_in(joined, common_words):
            return [joined, *lines[count:]]
    return lines
