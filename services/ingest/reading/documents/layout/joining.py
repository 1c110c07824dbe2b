"""Joining the lines of a paragraph, and mending words that were broken at their ends."""

import re
from functools import cached_property

from ..draft import Paragraph
from .lines import Line

_HYPHENS = "-\u2010\u2011¬"
_PUNCTUATION = ".,;:!?()[]\"“”‘’'«»"
# As in `pre- and post-Roman`.
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "sowie", "et", "ou", "och", "og"})
# Scripts that break a line anywhere, even inside a word.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uff65]")
_OPEN_ADDRESS = re.compile(
    r"(?:https?:|www\.|\b10\.\d{4,9}/)\S*[/_=-]$|(?:https?:|/|\bwww|\bdoi|[/:]10)\.?$"
)


class Joiner:
    """Decides about each hyphen from how the rest of the document spells the word."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    def paragraph(self, lines: list[Line]) -> Paragraph:
        first = lines[0]
        paragraph = Paragraph("", size=lines[len(lines) // 2].size, page=first.page)
        parts: list[str] = []
        length, previous = 0, first
        for line in lines[1:]:
            parts.append(self._ending(previous.text, line.text))
            length += len(parts[-1])
            paragraph.line_starts.append(length)
            if line.page != previous.page:
                paragraph.page_turns.append((length, line.page))
            previous = line
        paragraph.text = "".join(parts) + previous.text.rstrip()
        return paragraph

    def _ending(self, line: str, following: str) -> str:
        """`line` as it should stand before `following`."""
        text = line.rstrip()
        last = text[-1]
        if last in _HYPHENS:
            return self._mended(text[:-1], following)
        if last in "–—/._=:" and self._runs_on(text.rpartition(" ")[2]):
            return text
        # Korean has spaces between words, and files keep them at the ends of lines.
        if last > "\u0dff" and _UNSPACED.match(line[-1]) and _UNSPACED.match(following):
            return text
        return text + " "

    @staticmethod
    def _runs_on(word: str) -> bool:
        return (len(word) > 1 and word[-1] in "–—") or bool(_OPEN_ADDRESS.search(word))

    def _mended(self, text: str, following: str) -> str:
        head = text.rpartition(" ")[2].lstrip(_PUNCTUATION)
        tail = following.partition(" ")[0].rstrip(_PUNCTUATION)
        if not head:
            return text + "- "
        if not (head[-1].isalpha() and tail[:1].isalpha()) or "/" in head:
            return text + "-"
        if (head + tail).lower() in self._words:
            return text
        if tail in _CONJUNCTIONS:
            return text + "- "
        changes_case = tail[0].isupper() != head[-1].isupper()
        return text + "-" if changes_case or self._is_compound(head.lower(), tail.lower()) else text

    def _is_compound(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}" in self._words:
            return True
        heads, tails = self._compound_parts
        if len(head) < 4 or len(tail) < 3:
            return False
        return (head in heads and tail in self._words) or (tail in tails and head in self._words)

    @cached_property
    def _words(self) -> set[str]:
        """Every word but the tails of broken ones."""
        text = "\n".join([line.text for line in self._lines]).lower()
        return {word.strip(_PUNCTUATION) for word in set(text.replace("-\n", "-\0").split())}

    @cached_property
    def _compound_parts(self) -> tuple[set[str], set[str]]:
        compounds = [word.split("-") for word in self._words if "-" in word and "\0" not in word]
        return {parts[0] for parts in compounds}, {parts[-1] for parts in compounds}
