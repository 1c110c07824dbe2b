"""Puts small documents in an index and asks it things, in few words."""

from greyling.ingest.reading.sentences import split_sentences
from greyling.search.index import Document, Mention, Tagging
from greyling_proto.v1 import search_pb2 as pb

BRONZE_AGE = pb.Entity(
    id="period:bronze-age",
    name="Bronze Age",
    type="period",
    names=["Bronze Age", "età del Bronzo", "Bronzezeit"],
    start_year=-2200,
    end_year=-800,
)
NEOLITHIC = pb.Entity(
    id="period:neolithic", name="Neolithic", type="period", start_year=-5500, end_year=-2201
)
LEDRO = pb.Entity(id="site:ledro", name="Ledro", type="site", lat=45.87, lon=10.76)
LAPITA = pb.Entity(id="site:bourewa", name="Bourewa", type="site", lat=-18.1, lon=177.3)


class Shelf:
    """A document's id is its collection's, a hyphen, and its own; `a` is the usual collection."""

    def __init__(self, index):
        self.index = index

    def add(self, name, text, entities=(), *, collection="a", revision="1", **citation):
        hit = pb.Hit(id=f"{collection}-{name}", collection_id=collection, **citation)
        hit.language = hit.language or "en"
        document = Document(hit, revision, text, split_sentences(text))
        mentions = [
            Mention(start, start + len(spelling), entity, entity.start_year, entity.end_year)
            for entity in entities
            for spelling in entity.names or [entity.name]
            if (start := text.find(spelling)) >= 0
        ]
        with self.index.updating() as update:
            update.put_documents([document])
            update.put_taggings([Tagging(hit.id, revision, mentions)])

    def tag(self, *taggings):
        with self.index.updating() as update:
            update.put_taggings(taggings)

    def decide(self, decisions):
        with self.index.updating() as update:
            update.put_decisions(decisions)

    def remove(self, *document_ids):
        with self.index.updating() as update:
            update.remove(document_ids)

    def find(self, query="", *, order=0, offset=0, limit=20, **filters):
        request = pb.FindRequest(
            selection=selection(query, **filters),
            order=order,
            offset=offset,
            limit=limit,
            facet_size=10,
        )
        return self.index.find(request)

    def ranked(self, query="", **options):
        return names(self.find(query, **options))

    def found(self, query="", **options):
        return set(self.ranked(query, **options))

    def entities(self, collections=("a",), **asked):
        chosen = selection(collections=collections)
        request = pb.ListEntitiesRequest(selection=chosen, limit=20, **asked)
        return {each.name: each.documents for each in self.index.list_entities(request).items}

    def entity(self, entity_id, collections=("a",)):
        scope = pb.Scope(collection_ids=collections)
        return self.index.get_entity(pb.GetEntityRequest(scope=scope, entity_id=entity_id))

    def similar(self, document_id, collections=("a",)):
        scope = pb.Scope(collection_ids=collections)
        request = pb.FindSimilarRequest(scope=scope, document_id=document_id, limit=5)
        return names(self.index.find_similar(request))


def selection(query="", collections=("a",), deciders=(), **filters):
    deciders = [pb.Decider(review_id=review, reviewer_id=who) for review, who in deciders]
    scope = pb.Scope(collection_ids=collections, deciders=deciders)
    return pb.Selection(scope=scope, query=query, **filters)


def names(hits):
    return [hit.id.partition("-")[2] for hit in hits.items]


def facet(results, name):
    (values,) = (each.values for each in results.facets if each.name == name)
    return {each.value: each.documents for each in values}


def marked(snippet):
    return [snippet.text[mark.start : mark.end] for mark in snippet.marks]
