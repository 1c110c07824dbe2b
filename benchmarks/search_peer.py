"""Tantivy, a search engine in Rust, given the same documents and asked for the same facets."""

from collections.abc import Sequence
from pathlib import Path

import tantivy

from greyling.search.index import Document, Tagging
from greyling.search.timeline import eras_between

FACETS = {"author": 10, "year": 10, "language": 10, "type": 10, "entity": 60, "era": 60}


class Tantivy:
    def __init__(self, folder: Path) -> None:
        schema = tantivy.SchemaBuilder()
        schema.add_text_field("text", stored=True, tokenizer_name="en_stem")
        for name in FACETS:
            schema.add_text_field(name, fast=True, tokenizer_name="raw", index_option="basic")
        folder.mkdir(exist_ok=True)
        self._index = tantivy.Index(schema.build(), str(folder))
        self._writer = self._index.writer(heap_size=2**30, num_threads=1)

    def add(self, documents: Sequence[Document], taggings: Sequence[Tagging]) -> None:
        for document, tagging in zip(documents, taggings, strict=True):
            citation, mentions = document.citation, tagging.mentions
            spans = [(each.start_year, each.end_year) for each in mentions if each.start_year]
            entry = tantivy.Document(
                text=document.text,
                author=list(citation.authors),
                year=str(citation.year),
                language=citation.language,
                type=list({each.entity.type for each in mentions}),
                entity=list({each.entity.id for each in mentions}),
                era=list({str(era) for span in spans for era in eras_between(*span)}),
            )
            self._writer.add_document(entry)

    def commit(self) -> None:
        self._writer.commit()
        self._index.reload()

    def search(self, typed: str) -> None:
        searcher = self._index.searcher()
        typed = typed.replace("AND NOT ", "AND -") or "*"
        query = self._index.parse_query(typed, ["text"], conjunction_by_default=True)
        snippets = tantivy.SnippetGenerator.create(searcher, query, self._index.schema, "text")
        for _, address in searcher.search(query, 20, count=True).hits:
            snippets.snippet_from_doc(searcher.doc(address))
        counts = {name: {"terms": {"field": name, "size": size}} for name, size in FACETS.items()}
        searcher.aggregate(query, counts)
