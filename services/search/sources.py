"""The present state of documents, read from the services that own it."""

from collections.abc import Iterator, Mapping, Sequence

from greyling_proto.v1 import ingest_pb2, learner_pb2, ner_pb2
from greyling_proto.v1 import search_pb2 as pb

from ..common.enums import word_of
from ..common.peers import Peers
from ..common.rpc import joined
from .index import Decision, Document, Mention, Sentence, Tagging


def collection_ids(peers: Peers) -> Iterator[str]:
    request = ingest_pb2.ListCollectionsRequest(all=True)
    while True:
        page = peers.ingest.ListCollections(request)
        yield from (collection.id for collection in page.items)
        if not page.next_page:
            return
        request.page = page.next_page


def documents(peers: Peers, ids: Sequence[str]) -> list[Document]:
    """Those that still exist and have a text."""
    return [_document(each) for each in peers.documents(ids, with_text=True) if each.revision]


def taggings(peers: Peers, ids: Sequence[str]) -> list[Tagging]:
    reply = peers.ner.ReadTaggings(ner_pb2.ReadTaggingsRequest(document_ids=ids))
    tagged = {each.document_id: _tagging(each) for each in joined(reply, ner_pb2.Taggings).items}
    return [tagged.get(each, Tagging(each, "", ())) for each in ids]


def decisions(peers: Peers, collection_id: str, ids: Sequence[str]) -> dict[str, list[Decision]]:
    found: dict[str, list[Decision]] = {each: [] for each in ids}
    request = learner_pb2.OutcomesRequest(collection_id=collection_id, document_ids=ids)
    for outcomes in peers.learner.ListOutcomes(request):
        for each in outcomes.items:
            decision = word_of(learner_pb2.Verdict, each.decision)
            found[each.document_id].append(Decision(each.review_id, each.reviewer_id, decision))
    return found


def _document(document: ingest_pb2.Document) -> Document:
    citation = pb.Hit(
        id=document.id,
        collection_id=document.collection_id,
        title=document.title,
        authors=document.authors,
        year=document.year if document.HasField("year") else None,
        language=document.language,
        doi=document.doi,
        venue=document.venue,
        url=document.url,
    )
    text = document.text
    sentences = list(
        map(Sentence, text.starts, text.ends, text.pages, text.in_references, strict=True)
    )
    return Document(citation, document.revision, text.content, sentences)


def _tagging(tagging: ner_pb2.Tagging) -> Tagging:
    entities = {entity.id: _entity(entity) for entity in tagging.entities}
    mentions = [_mention(mention, entities) for mention in tagging.mentions]
    return Tagging(tagging.document_id, tagging.revision, mentions)


def _entity(entity: ner_pb2.Entity) -> pb.Entity:
    optional = ("lat", "lon", "start_year", "end_year")
    known = {field.name: value for field, value in entity.ListFields() if field.name in optional}
    return pb.Entity(
        id=entity.id, name=entity.name, type=entity.type, names=entity.aliases, **known
    )


def _mention(mention: ner_pb2.Mention, entities: Mapping[str, pb.Entity]) -> Mention:
    entity = entities.get(mention.entity_id)
    dated = entity or mention
    years = [year for year in (dated.start_year, dated.end_year) if year] or [0]
    return Mention(mention.start, mention.end, entity, min(years), max(years))
