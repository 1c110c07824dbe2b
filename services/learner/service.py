"""The learner as a service."""

from functools import partial

from greyling_proto.v1 import events_pb2 as events
from greyling_proto.v1.learner_pb2_grpc import add_LearnerServicer_to_server

from ..common.service import Platform, Service
from . import tasks
from .background import Background
from .documents.encoding import Encoding
from .documents.shelf import clear_leftovers
from .remote_hbm import RemoteHbm
from .reviews import models
from .reviews.deciding import Deciding
from .reviews.live import LiveReviews
from .reviews.queue import Queue
from .servicer import Learner
from .settings import LearnerSettings

# Longer than this, and a reviewer gets the fast model's highlights instead of the HBM's.
_ATTENTION_SECONDS = 0.15


def build(platform: Platform, settings: LearnerSettings) -> Service:
    live = LiveReviews(platform)
    hbm = RemoteHbm(platform.peers.embedder, settings.hbm_size, _ATTENTION_SECONDS)
    queue = Queue(platform, live, hbm, settings.claim_seconds)
    servicer = Learner(platform, live, queue, Deciding(platform, live, settings.claim_seconds))
    background, encoding = Background(platform, live, hbm), Encoding(platform, settings)
    encoding.check_all()
    clear_leftovers(platform)
    return Service(
        add_servicer=partial(add_LearnerServicer_to_server, servicer),
        events={
            events.DocumentsExtracted: background.documents_changed,
            events.DocumentsChanged: background.documents_changed,
            events.DocumentsDeleted: background.documents_changed,
            events.CollectionChanged: background.collection_changed,
            events.CollectionDeleted: background.collection_deleted,
            events.ReviewDeleted: background.review_deleted,
            events.Decided: background.decided,
        },
        jobs={
            tasks.StartReview: background.start_review,
            tasks.CatchUp: background.catch_up,
            tasks.RefreshHbm: background.refresh_hbm,
            tasks.CheckEncoder: encoding.check,
            tasks.Encode: encoding.encode,
            tasks.PruneShard: encoding.prune,
        },
        model_age=partial(models.age_of_newest, platform.database),
        job_threads=2,  # training an HBM must not hold up the encoding of new documents
    )
