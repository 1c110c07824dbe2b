"""Documents, mentions and decisions as the fields of a record, and back."""

from base64 import b64decode, b64encode
from collections.abc import Sequence

from google.protobuf.message import Message

from greyling_proto.v1 import search_pb2 as pb

from ..analysis import Analysis, analyse
from ..index import Decision, Document, Mention
from ..names import name_tokens
from ..snippets import Text
from ..timeline import eras_between
from .server import Json


def text_fields(document: Document) -> Json:
    citation, analysis = document.citation, analyse(document)
    title = analysis.stems.split("\n")[len(document.sentences)]
    return {
        "id": citation.id,
        "collection": citation.collection_id,
        "revision": document.revision,
        "language": citation.language,
        "author": list(citation.authors),
        "year": citation.year if citation.HasField("year") else None,
        "words": analysis.words,
        "stems": [analysis.stems, title],  # so the title counts double
        "stored": {
            "citation": _packed(citation),
            "text": document.text,
            "sentences": [list(sentence) for sentence in document.sentences],
        },
    }


def mention_fields(mentions: Sequence[Mention]) -> Json:
    entities = {each.entity.id: each.entity for each in mentions if each.entity}.values()
    spans = sorted({(each.start_year, each.end_year) for each in mentions if each.start_year})
    rows = [[start, end, entity and entity.id, *years] for start, end, entity, *years in mentions]
    return {
        "entities": [_entity_fields(entity) for entity in entities],
        "entity_type": sorted({entity.type for entity in entities}),
        "span": [{"gte": start, "lte": end} for start, end in spans],
        "era": sorted({era for span in spans for era in eras_between(*span)}),
        "mentions": {"rows": rows},
    }


def decision_fields(decisions: Sequence[Decision]) -> Json:
    return {"decision": [decision.as_token() for decision in decisions]}


def text_of(record: Json) -> tuple[pb.Hit, Text]:
    stored = record["stored"]
    citation = unpacked(stored["citation"], pb.Hit)
    analysis = Analysis(record["words"], record["stems"][0])
    text = Text(citation.title, citation.language, stored["text"], stored["sentences"], analysis)
    return citation, text


def unpacked[M: Message](packed: str, kind: type[M]) -> M:
    return kind.FromString(b64decode(packed))


def _packed(message: Message) -> str:
    return b64encode(message.SerializeToString()).decode()


def _entity_fields(entity: pb.Entity) -> Json:
    summary = pb.Entity.FromString(entity.SerializeToString())
    summary.ClearField("names")
    return {
        "id": entity.id,
        "type": entity.type,
        "names": name_tokens([entity.name, *entity.names]),
        "place": {"lat": entity.lat, "lon": entity.lon} if entity.HasField("lat") else None,
        "summary": _packed(summary),
        "whole": _packed(entity),
    }
