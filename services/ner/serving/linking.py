"""People's corrections to links, and the points they set on the map."""

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import ner_pb2 as pb

from ...common import jobs
from ...common.batches import batched
from ...common.errors import InvalidInput, NotFound
from ...common.ids import require_within
from ..links import DATE, entity_message, entity_or_name, name_id
from ..worker import lexicon_of
from . import mentions, setups, texts
from .resources import Resources
from .setups import Setup
from .tables import links, names
from .tasks import Refresh

_CANDIDATES = 50
_PAGE_SIZE = 100
_REFRESH_SLICE = 20


def find(setup: Setup, name: str) -> list[pb.Entity]:
    found = lexicon_of(setup.vocabulary).named(name) if setup.types else []
    return [entity_message(entity) for entity in found[:_CANDIDATES]]


def set_link(ner: Resources, request: pb.SetLinkRequest) -> None:
    setup = setups.get(ner, request.collection_id)
    if request.type == DATE:
        raise InvalidInput("A date is read from its own words. Correct the mention instead.")
    key = name_id(request.text, request.type)
    which = [names.c.name_id == key]
    if request.document_id:
        require_within(request.collection_id, request.document_id)
        which.append(names.c.document_id == request.document_id)
    entity = _chosen(setup, request)
    with ner.database.write() as tx:
        ids = _add(tx, request, f"link {key}", entity, request.document_id or None, which)
    mentions.refresh(ner, setup, texts.read(ner, ids[:_REFRESH_SLICE]))


def set_point(ner: Resources, request: pb.SetPointRequest) -> None:
    setup = setups.get(ner, request.collection_id)
    point, which = (
        pb.Entity(lat=request.lat, lon=request.lon),
        [names.c.entity_id == request.entity_id],
    )
    with ner.database.write() as tx:
        ids = _add(tx, request, f"point {request.entity_id}", point, None, which)
    mentions.refresh(ner, setup, texts.read(ner, ids[:_REFRESH_SLICE]))


def unlocated(tx: Connection, request: pb.PageRequest) -> pb.UnlocatedSites:
    count = sa.func.sum(names.c.mentions).label("mentions")
    query = (
        sa.select(
            names.c.entity_id,
            sa.func.min(names.c.name).label("name"),
            count,
            sa.func.count(names.c.document_id.distinct()).label("documents"),
            sa.func.min(names.c.document_id).label("document_id"),
        )
        .filter_by(collection_id=request.collection_id, unlocated=True)
        .group_by(names.c.entity_id)
        .order_by(count.desc(), names.c.entity_id)
    )
    rows = tx.execute(query.offset(request.page).limit(_PAGE_SIZE + 1)).mappings().all()
    return pb.UnlocatedSites(
        items=[pb.UnlocatedSite(**row) for row in rows[:_PAGE_SIZE]],
        next_page=str(request.page + _PAGE_SIZE) if len(rows) > _PAGE_SIZE else None,
    )


def _chosen(setup: Setup, request: pb.SetLinkRequest) -> pb.Entity:
    if not request.entity_id:
        return entity_or_name(None, request.text, request.type)
    name = request.entity_name or request.text
    for entity in find(setup, name):
        if entity.id == request.entity_id:
            return entity
    raise NotFound(f"No gazetteer has an entity {request.entity_id} that is called “{name}”.")


def _add(
    tx: Connection,
    request: pb.SetLinkRequest | pb.SetPointRequest,
    subject: str,
    entity: pb.Entity,
    document_id: str | None,
    which: list[sa.ColumnElement[bool]],
) -> list[str]:
    """Records the correction, and returns the documents that it touches."""
    collection_id = request.collection_id
    touched = sa.select(names.c.document_id).filter_by(collection_id=collection_id).where(*which)
    ids = list(tx.scalars(touched.distinct()))
    if not ids:
        raise NotFound("Nothing in this collection mentions that.")
    setups.count_write(tx, collection_id)
    tx.execute(
        links.insert().values(
            collection_id=collection_id,
            document_id=document_id,
            subject=subject,
            entity=entity.SerializeToString(),
            user_id=request.person.id,
            expert=request.person.expert,
        )
    )
    for some in batched(ids, _REFRESH_SLICE):
        jobs.add(tx, Refresh(collection_id, tuple(some)), jobs.Priority.REVIEW)
    return ids
