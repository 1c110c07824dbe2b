"""How to cite a document, from what is printed in it. What is doubtful is left empty."""

from dataclasses import replace

from ...extracted import Metadata
from ..draft import Draft, Paragraph
from .abstract import find_abstract
from .authors import find_authors
from .doi import find_doi
from .front import Front
from .title import find_title
from .year import find_year


def find_citation(draft: Draft, body: list[Paragraph]) -> Metadata:
    """`body` is the draft's paragraphs without its reference lists."""
    declared = draft.declared
    if declared.title or not body:
        return replace(declared, abstract=declared.abstract or find_abstract(body))
    front = Front(draft, body)
    title = find_title(front)
    authors = find_authors(front, title) if title.text else []
    return replace(
        declared,
        title=title.text,
        authors=authors,
        year=declared.year or find_year(front, title),
        doi=declared.doi or find_doi(front, title, authors),
        abstract=find_abstract(body),
    )
