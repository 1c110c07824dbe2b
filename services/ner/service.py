"""The entity service: which handler takes which event and job."""

from collections.abc import Callable
from functools import partial
from typing import Any

from greyling_proto.v1 import events_pb2
from greyling_proto.v1.ner_pb2_grpc import add_NerServicer_to_server

from ..common.errors import NotFound
from ..common.service import Platform, Service
from .serving import answering, arrivals, asking, linking, models, setups, tagging, tasks, training
from .serving.resources import Resources
from .serving.servicer import Ner
from .settings import NerSettings

_Handler = Callable[[Resources, Any], object]

_EVENTS: dict[Any, _Handler] = {
    events_pb2.DocumentsExtracted: arrivals.documents_extracted,
    events_pb2.DocumentsDeleted: arrivals.documents_deleted,
    events_pb2.CollectionChanged: lambda ner, event: setups.prepare(ner, event.collection_id),
    events_pb2.CollectionDeleted: lambda ner, e: arrivals.collection_deleted(ner, e.collection_id),
}
_JOBS: dict[Any, _Handler] = {
    tasks.Prepare: models.prepare,
    tasks.Enrol: arrivals.enrol,
    tasks.Sweep: tagging.sweep,
    tasks.TagDocument: lambda ner, job: tagging.tag_at_once(
        ner, job.collection_id, [job.document_id]
    ),
    tasks.Refresh: answering.refresh,
    tasks.Relink: linking.relink,
    tasks.Spread: answering.spread,
    tasks.Ask: asking.ask,
    tasks.Retrain: training.retrain,
}


def build(platform: Platform, settings: NerSettings) -> Service:
    ner = Resources(platform.database, platform.blobs, platform.peers, settings, platform.indexing)
    with platform.database.write() as tx:
        setups.prepare_after_start(tx)
        models.retrain_for_new_encoders(tx, settings)
    return Service(
        add_servicer=partial(add_NerServicer_to_server, Ner(ner)),
        events={kind: partial(_unless_deleted, ner, handle) for kind, handle in _EVENTS.items()},
        jobs={kind: partial(_unless_deleted, ner, run) for kind, run in _JOBS.items()},
        job_threads=2,  # so that re-tagging goes on while a model trains
        gives_way_to=platform.storing,
        close=ner.close,
        model_age=partial(models.age, ner),
    )


def _unless_deleted(ner: Resources, handle: _Handler, message: Any) -> None:
    """Work on a collection that is deleted under it fails in many ways, and may leave files."""
    try:
        handle(ner, message)
    except Exception:
        try:
            ner.peers.collection(message.collection_id)
        except NotFound:
            arrivals.collection_deleted(ner, message.collection_id)
        else:
            raise
