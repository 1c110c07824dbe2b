"""A document's final mentions: what the machine found, under what people have said."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ..links import corrected, entity_or_name, fold_in_dates, span_of, tagging_of
from ..tagging.sentences import Span
from ..verdicts import Said, overlay
from ..worker import Tagged, Text, lexicon_of
from . import history, texts
from .setups import Setup
from .tables import answers, links


@dataclass(frozen=True)
class Corrections:
    answers: Mapping[str, list[Said]]  # by document
    rules: list[Said]
    links: Sequence[sa.Row[Any]]  # each outranks those before it


def corrections_of(
    tx: Connection, collection_id: str, document_ids: Collection[str]
) -> Corrections:
    verdicts = history.verdicts(collection_id).order_by(answers.c.sequence)
    by_document = defaultdict(list)
    for row in tx.execute(verdicts.where(answers.c.document_id.in_(document_ids))):
        by_document[row.document_id].append(history.said(row))
    rules = [history.said(row) for row in tx.execute(verdicts.where(answers.c.has_rules))]
    ranked = links.select().filter_by(collection_id=collection_id)
    ranked = ranked.order_by(links.c.expert, links.c.sequence)
    return Corrections(by_document, rules, tx.execute(ranked).all())


def compose(
    document: Document, tagged: Tagged, corrections: Corrections, setup: Setup
) -> pb.Tagging:
    text, found = texts.text_of(document), pb.Tagging.FromString(tagged.tagging)
    said = corrections.answers.get(document.id, [])
    spans = overlay(
        text.content, text.bounds, map(span_of, found.mentions), said, corrections.rules
    )
    spans = [span for span in spans if span.type in setup.types]
    chosen = {
        row.subject: pb.Entity.FromString(row.entity)
        for row in corrections.links
        if row.document_id in (None, document.id)
    }
    wordings = [(text.content[span.start : span.end], span.type) for span in spans]
    entities = _entities(text, spans, wordings, found, setup)
    entities = {
        wording: corrected(entities[wording], *wording, chosen) for wording in set(wordings)
    }
    final = tagging_of(text.content, zip(spans, map(entities.__getitem__, wordings), strict=True))
    final.document_id, final.revision = document.id, document.revision
    fold_in_dates(final)
    return final


def _entities(
    text: Text, spans: list[Span], wordings: list[tuple[str, str]], found: pb.Tagging, setup: Setup
) -> dict[tuple[str, str], pb.Entity]:
    """By wording and type. The lexicon is asked only if a person has marked something new."""
    by_id = {entity.id: entity for entity in found.entities}
    known = {(mention.text, mention.type): by_id[mention.entity_id] for mention in found.mentions}
    if not known.keys() >= set(wordings):
        triples = [(span.start, span.end, span.type) for span in spans]
        linked = lexicon_of(setup.vocabulary).link(text.content, triples)
        for wording, entity in zip(wordings, linked, strict=True):
            if wording not in known:
                known[wording] = entity_or_name(entity, *wording)
    return known
