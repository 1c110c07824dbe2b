"""From a draft's paragraphs to one text, with its sentences, citation and reference list."""

from bisect import bisect_right
from itertools import accumulate

from ....common.errors import InvalidInput
from ..extracted import Extracted, Sentence
from ..language import detect_language
from ..sentences import split_sentences
from .citation import find_citation
from .citation.references import find_reference_lists, reference_entries
from .draft import Draft, Paragraph

_SEPARATOR = "\n\n"


def assemble(draft: Draft) -> Extracted:
    paragraphs = draft.paragraphs
    if not paragraphs:
        raise InvalidInput(" ".join(["No text was found in it.", *draft.warnings[:3]]))
    lists = find_reference_lists(paragraphs)
    listed = {index for section in lists for index in section}
    body = [paragraph for index, paragraph in enumerate(paragraphs) if index not in listed]
    metadata = find_citation(draft, body)
    metadata.language = detect_language(" ".join([paragraph.text for paragraph in body]))
    text = _SEPARATOR.join([paragraph.text for paragraph in paragraphs])
    return Extracted(
        kind="full_text",
        metadata=metadata,
        text=text,
        sentences=_sentences(text, paragraphs, listed),
        pages=draft.pages,
        references=[
            entry
            for section in lists
            for entry in reference_entries([paragraphs[i] for i in section])
        ],
        warnings=draft.warnings,
    )


def _sentences(text: str, paragraphs: list[Paragraph], listed: set[int]) -> list[Sentence]:
    starts = [0, *accumulate(len(paragraph.text) + len(_SEPARATOR) for paragraph in paragraphs)]
    sentences = []
    for start, end, _, _ in split_sentences(text):
        index = bisect_right(starts, start) - 1
        page = paragraphs[index].page_at(start - starts[index])
        sentences.append(Sentence(start, end, page, index in listed))
    return sentences
