"""Changes to the index file. Each public function is one transaction, fit for a worker process."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from greyling_proto.v1 import search_pb2 as pb

from ..analysis import Analysis, analyse, count_stems
from ..index import Decision, Document, Mention, Tagging
from ..names import name_tokens
from ..timeline import eras_between
from .snapshot import FIELDS, span_fact
from .storage import connect, writing
from .stored import read
from .tokens import stem_tokens

_Facts = Mapping[str, Iterable[str | int]]


def put_documents(path: Path, documents: Sequence[Document]) -> None:
    analyses = [analyse(document) for document in documents]
    with writing(path) as tx:
        _unindex_texts(tx, [document.citation.id for document in documents])
        rows = [_put_document(tx, *each) for each in zip(documents, analyses, strict=True)]
        _index(tx, "word_index", [(number, words) for number, words, _ in rows])
        _index(tx, "stem_index", [(number, stems) for number, _, stems in rows])


def put_taggings(path: Path, taggings: Sequence[Tagging]) -> None:
    with writing(path) as tx:
        entities = _Entities(tx)
        for tagging in taggings:
            query = "SELECT number, collection_id, revision FROM documents WHERE id = ?"
            if row := tx.execute(query, (tagging.document_id,)).fetchone():
                number, collection_id, revision = row
                mentions = tagging.mentions if tagging.revision == revision else ()
                _put_mentions(tx, number, collection_id, mentions, entities)


def put_decisions(path: Path, decisions: Mapping[str, Sequence[Decision]]) -> None:
    with writing(path) as tx:
        for document_id, given in decisions.items():
            if number := _number_of(tx, document_id):
                _put_facts(tx, number, {"decision": [each.as_token() for each in given]})


def remove(path: Path, document_ids: Sequence[str]) -> None:
    with writing(path) as tx:
        for number in _unindex_texts(tx, document_ids):
            for table in ("documents", "texts", "mentions"):
                tx.execute(f"DELETE FROM {table} WHERE number = ?", (number,))
            _put_facts(tx, number, dict.fromkeys(FIELDS, ()))


def purge(path: Path) -> None:
    """Removed words stay in FTS5 until its segments are merged, and in the log until it is cut."""
    with writing(path) as tx:
        unmentioned = tx.execute(
            """SELECT number, entity FROM entities WHERE number NOT IN
               (SELECT value FROM facts, json_each(facts.json) WHERE field = 'entity')"""
        )
        rows = [(number, _names(entity)) for number, entity in unmentioned]
        _unindex(tx, "name_index", rows)
        tx.executemany("DELETE FROM entities WHERE number = ?", [row[:1] for row in rows])
        for table in ("word_index", "stem_index", "name_index"):
            tx.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _put_document(
    tx: sqlite3.Connection, document: Document, analysis: Analysis
) -> tuple[int, str, str]:
    """Returns the document's number, and its tokens for the word and the stem index."""
    citation = document.citation
    row = (citation.id, citation.collection_id, document.revision, citation.SerializeToString())
    number = _number_of(tx, citation.id)
    number = tx.execute("REPLACE INTO documents VALUES (?, ?, ?, ?, ?)", (number, *row)).lastrowid
    assert number
    sentences = np.array(document.sentences, np.int32).tobytes()
    tx.execute(
        "REPLACE INTO texts VALUES (?, ?, ?, ?, ?)",
        (number, sentences, document.text, analysis.words, analysis.stems),
    )
    frequencies = count_stems(analysis.stems, len(document.sentences))
    facts: _Facts = {
        "collection": [citation.collection_id],
        "language": [citation.language],
        "author": citation.authors,
        "year": [citation.year] if citation.HasField("year") else [],
        "length": [frequencies.total()],
    }
    _put_facts(tx, number, facts)
    return number, analysis.words, stem_tokens(frequencies, citation.language)


def _unindex_texts(tx: sqlite3.Connection, document_ids: Sequence[str]) -> list[int]:
    numbers = {_number_of(tx, each) for each in document_ids} - {None}
    words, stems = [], []
    for number, _, text, _ in read(tx, np.array(list(numbers), np.int64)):
        frequencies = count_stems(text.analysis.stems, len(text.sentences))
        words.append((number, text.analysis.words))
        stems.append((number, stem_tokens(frequencies, text.language)))
    _unindex(tx, "word_index", words)
    _unindex(tx, "stem_index", stems)
    return [number for number, _ in words]


class _Entities:
    """Stores each entity once in a transaction, however many documents mention it."""

    def __init__(self, tx: sqlite3.Connection) -> None:
        self._tx = tx
        self._numbers: dict[tuple[str, str], int] = {}

    def number(self, collection_id: str, entity: pb.Entity) -> int:
        key = (collection_id, entity.id)
        if key not in self._numbers:
            self._numbers[key] = self._put(key, entity.SerializeToString())
        return self._numbers[key]

    def _put(self, key: tuple[str, str], entity: bytes) -> int:
        query = "SELECT number, entity FROM entities WHERE collection_id = ? AND id = ?"
        row = self._tx.execute(query, key).fetchone()
        if row and row[1] == entity:
            return int(row[0])
        if row:
            _unindex(self._tx, "name_index", [(row[0], _names(row[1]))])
        replace = "REPLACE INTO entities VALUES (?, ?, ?, (SELECT version FROM state), ?)"
        number = self._tx.execute(replace, (row and row[0], *key, entity)).lastrowid
        assert number
        _index(self._tx, "name_index", [(number, _names(entity))])
        return number


def _put_mentions(
    tx: sqlite3.Connection,
    number: int,
    collection_id: str,
    mentions: Sequence[Mention],
    entities: _Entities,
) -> None:
    rows = [
        (start, end, entities.number(collection_id, entity) if entity else 0, *years)
        for start, end, entity, *years in mentions
    ]
    spans = {(each.start_year, each.end_year) for each in mentions if each.start_year}
    tx.execute("REPLACE INTO mentions VALUES (?, ?)", (number, np.array(rows, np.int32).tobytes()))
    facts: _Facts = {
        "entity": [row[2] for row in rows if row[2]],
        "entity_type": [each.entity.type for each in mentions if each.entity],
        "span": [span_fact(*span) for span in spans],
        "era": [era for span in spans for era in eras_between(*span)],
    }
    _put_facts(tx, number, facts)


def _put_facts(tx: sqlite3.Connection, number: int, facts: _Facts) -> None:
    tx.executemany(
        "REPLACE INTO facts VALUES (?, ?, (SELECT version FROM state), ?)",
        [(field, number, json.dumps([*dict.fromkeys(values)])) for field, values in facts.items()],
    )


def _number_of(tx: sqlite3.Connection, document_id: str) -> int | None:
    row = tx.execute("SELECT number FROM documents WHERE id = ?", (document_id,)).fetchone()
    return int(row[0]) if row else None


def _names(stored: bytes) -> str:
    entity = pb.Entity.FromString(stored)
    return " ".join(name_tokens([entity.name, *entity.names]))


def _index(tx: sqlite3.Connection, table: str, rows: list[tuple[int, str]]) -> None:
    """FTS5 writes a segment whenever another statement intervenes or the rowid goes down."""
    tx.executemany(f"INSERT INTO {table} (rowid, tokens) VALUES (?, ?)", sorted(rows))


def _unindex(tx: sqlite3.Connection, table: str, rows: list[tuple[int, str]]) -> None:
    statement = f"INSERT INTO {table} ({table}, rowid, tokens) VALUES ('delete', ?, ?)"
    tx.executemany(statement, sorted(rows))
