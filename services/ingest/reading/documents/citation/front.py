"""The opening of a document, where its citation is printed."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from ..draft import Draft, Paragraph

PROSE_LENGTH = 350  # a paragraph this long is no part of a title page's display
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_UNPAGED_OPENING = 25  # paragraphs that count as the first page where there are no pages
_SAMPLE_LENGTH = 20_000


class Title(NamedTuple):
    text: str = ""
    # Its paragraphs, as positions in the body.
    start: int = 0
    stop: int = 0


class Front:
    def __init__(self, draft: Draft, body: list[Paragraph]) -> None:
        self.draft = draft
        self.body = body
        sizes: Counter[float] = Counter()
        for paragraph in body[:400]:
            sizes[paragraph.size] += len(paragraph.text)
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)
        sample = " ".join([paragraph.text for paragraph in body[:200]])[:_SAMPLE_LENGTH]
        # What the document writes in lower case is a common word, and probably not a name.
        self.common_words = {word.strip(".,;:()") for word in set(sample.split()) if word.islower()}

    def opening(self, pages: int = 1) -> list[Paragraph]:
        """The paragraphs of the first pages that have any."""
        if not self.body or not self.body[0].page:
            return self.body[:_UNPAGED_OPENING]
        limit = self.body[0].page + pages
        end = next((i for i, p in enumerate(self.body) if p.page >= limit), len(self.body))
        return self.body[:end]

    def margins(self) -> list[Paragraph]:
        """Running heads and feet near the start; later pages may belong to the next article."""
        first = self.body[0].page if self.body else 0
        return [margin for margin in self.draft.margins if margin.page <= first + 2]


def folded(text: str) -> str:
    """Only letters and digits, for comparing two printings of one phrase."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text.casefold()))
