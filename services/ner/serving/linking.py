"""People's corrections to links, and the points they set on the map."""

from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import ner_pb2 as pb

from ...common import jobs
from ...common.errors import InvalidInput, NotFound
from ...common.ids import require_within
from ..links import DATE, entity_message, entity_or_name, name_id
from ..worker import lexicon_of
from . import mentions, setups, texts
from .resources import Resources
from .setups import Setup
from .tables import links, names
from .tasks import Relink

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
    if request.document_id:
        require_within(request.collection_id, request.document_id)
    job = Relink(request.collection_id, name_id=key, document_id=request.document_id)
    _correct(ner, job, f"link {key}", _chosen(setup, request), request.person)


def set_point(ner: Resources, request: pb.SetPointRequest) -> None:
    job = Relink(request.collection_id, entity_id=request.entity_id)
    point = pb.Entity(lat=request.lat, lon=request.lon)
    _correct(ner, job, f"point {request.entity_id}", point, request.person)


def relink(ner: Resources, job: Relink) -> None:
    with ner.database.read() as tx:
        ids = _touched(tx, job)
    mentions.refresh(ner, setups.get(ner, job.collection_id), texts.read(ner, ids))
    if len(ids) == _REFRESH_SLICE:
        with ner.database.write() as tx:
            jobs.add(tx, replace(job, after=ids[-1]), jobs.Priority.REVIEW)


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


def _correct(
    ner: Resources, job: Relink, subject: str, entity: pb.Entity, person: pb.Person
) -> None:
    with ner.database.write() as tx:
        if not _touched(tx, job):
            raise NotFound("Nothing in this collection mentions that.")
        setups.count_write(tx, job.collection_id)
        tx.execute(
            links.insert().values(
                collection_id=job.collection_id,
                document_id=job.document_id or None,
                subject=subject,
                entity=entity.SerializeToString(),
                user_id=person.id,
                expert=person.expert,
            )
        )
        jobs.add(tx, job, jobs.Priority.REVIEW, delay=2)  # in case the next line is cut short
    relink(ner, job)


def _touched(tx: Connection, job: Relink) -> list[str]:
    """The next few documents that a correction bears on."""
    which = {"name_id": job.name_id} if job.name_id else {"entity_id": job.entity_id}
    which |= {"document_id": job.document_id} if job.document_id else {}
    query = sa.select(names.c.document_id).filter_by(collection_id=job.collection_id, **which)
    query = query.where(names.c.document_id > job.after).distinct().order_by(names.c.document_id)
    return list(tx.scalars(query.limit(_REFRESH_SLICE)))
