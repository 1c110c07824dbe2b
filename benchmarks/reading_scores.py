"""Scoring what was read from sample files against the `truth.jsonl` beside them."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from greyling.ingest.reading.documents import read_document
from greyling.ingest.reading.extracted import Extracted

Truth = dict[str, Any]


def samples(folder: Path) -> list[tuple[Path, Truth]]:
    truths = map(json.loads, (folder / "truth.jsonl").read_text("utf-8").splitlines())
    return [(folder / truth["file"], truth) for truth in truths]


def read(path: Path) -> Extracted:
    return read_document(path.read_bytes())


def snippets_right(document: Extracted, truth: Truth) -> list[bool]:
    """For each snippet, whether it is there if it should be and absent if it should not."""
    text = " ".join(document.text.split())
    return [one in text for one in truth["with"]] + [one not in text for one in truth["without"]]


def same_words(found: str, expected: str) -> bool:
    return _words(found) == _words(expected)


def word_recall(text: str, reference: str) -> float:
    """The share of the reference's words in the text, repeats counted and broken words joined."""
    found, expected = (Counter(_words(re.sub(r"-\s*\n\s*", "", one))) for one in (text, reference))
    return (found & expected).total() / expected.total()


def page_texts(document: Extracted) -> list[str]:
    return [
        " ".join(document.text[s.start : s.end] for s in document.sentences if s.page == page)
        for page in range(1, document.pages + 1)
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
