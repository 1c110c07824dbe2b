"""The embedder as a service: calls only, with no tables, events or jobs."""

from functools import partial

from greyling_proto.v1.embedder_pb2_grpc import add_EmbedderServicer_to_server

from ..common.service import Service
from .servicer import Embedder


def build() -> Service:
    return Service(add_servicer=partial(add_EmbedderServicer_to_server, Embedder()))
