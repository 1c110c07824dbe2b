"""The one place that joins the services to their settings, their storage and each other."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from fastapi import FastAPI

from ..common import jobs, rpc
from ..common.blobs import Blobs
from ..common.database import Database
from ..common.host import Host
from ..common.peers import Peers
from ..common.service import Platform, Service
from ..embedder import service as embedder
from ..gateway.app import create_app
from ..gateway.context import Gateway
from ..ingest import service as ingest
from ..learner import service as learner
from ..ner import service as ner
from ..search import service as search
from .settings import Settings

SERVICES: dict[str, Callable[[Platform, Settings], Service]] = {
    "ingest": ingest.build,
    "embedder": lambda platform, settings: embedder.build(),
    "learner": learner.build,
    "ner": ner.build,
    "search": search.build,
}


@contextmanager
def embedded(settings: Settings, database: Database) -> Iterator[FastAPI]:
    """Runs every service in this process, which must have the data folder to itself."""
    with database.write() as tx:
        jobs.release_all(tx)
    with ExitStack() as stack:
        # Only we can enter this folder, and its path is short enough for a socket's.
        sockets = stack.enter_context(TemporaryDirectory(prefix="greyling-"))
        addresses = {name: f"unix:{sockets}/{name}" for name in SERVICES}
        peers = Peers({name: rpc.connect(address) for name, address in addresses.items()})
        platform = Platform(database, Blobs(settings.data / "blobs"), peers, settings.data)

        hosts = []
        for name, build in SERVICES.items():
            host = Host(name, build(platform, settings), database)
            host.listen(addresses[name])
            stack.callback(host.close)
            hosts.append(host)
        for host in hosts:
            host.start_work()
            stack.callback(host.stop_work)
        yield create_app(Gateway(database, peers, settings))
