"""The one place that joins the services to their settings, their storage and each other."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import FastAPI

from ..common import jobs
from ..common.blobs import FolderBlobs
from ..common.errors import InvalidInput
from ..common.host import Host
from ..common.loops import Loop
from ..common.peers import Peers
from ..common.probes import probes
from ..common.rpc import Security
from ..common.service import Platform, Service
from ..common.sqlite import Sqlite
from ..common.subscriptions import straight_from_outbox
from ..embedder import service as embedder
from ..gateway.app import create_app
from ..gateway.context import Gateway
from ..ingest import service as ingest
from ..learner import service as learner
from ..ner import service as ner
from ..search import service as search
from .adapters import blobs_of, kafka_of, open_database, security_of, sole_use_of
from .embedder_process import EmbedderProcess
from .settings import Settings

STATEFUL: dict[str, Callable[[Platform, Settings], Service]] = {
    "ingest": ingest.build,
    "learner": learner.build,
    "ner": ner.build,
    "search": search.build,
}
SERVICES = ("embedder", *STATEFUL)


@contextmanager
def embedded(settings: Settings) -> Iterator[FastAPI]:
    """Runs every service: the embedder in a child process, and the others in this one."""
    with ExitStack() as stack:
        stack.enter_context(sole_use_of(settings.data))
        # Only we can enter this folder, and its path is short enough for a socket's.
        sockets = Path(stack.enter_context(TemporaryDirectory(prefix="greyling-")))
        embedder_process = stack.enter_context(
            closing(EmbedderProcess(sockets / "embedder", settings))
        )
        database = stack.enter_context(open_database(settings))
        FolderBlobs(settings.data / "blobs").clear_drafts()
        if isinstance(database, Sqlite):
            _look_after(stack, database)
        addresses = {name: f"unix:{sockets}/{name}" for name in SERVICES}
        peers = Peers(addresses, Security())
        platform = Platform(database, blobs_of(settings), peers, settings.data)
        hosts = {
            addresses[name]: _stateful(name, platform, settings, Security()) for name in STATEFUL
        }
        embedder_process.wait_until_it_listens()
        _run(stack, hosts, grace=0.3)
        yield create_app(Gateway(database, peers, settings, vital=SERVICES))


@contextmanager
def replica(settings: Settings, role: str) -> Iterator[FastAPI]:
    """Runs one service of a cluster. Only the gateway's web application does more than probes."""
    security = security_of(settings)
    with ExitStack() as stack:
        if role == "embedder":
            host = Host(role, embedder.build(), security)
        else:
            _require_shared_storage(settings)
            database = stack.enter_context(open_database(settings, role))
            peers = Peers(
                {name: getattr(settings, f"{name}_address") for name in SERVICES}, security
            )
            if role == "gateway":
                yield create_app(Gateway(database, peers, settings))
                return
            platform = Platform(database, blobs_of(settings), peers, settings.data, is_alone=False)
            host = _stateful(role, platform, settings, security)
        interface = f"[{settings.host}]" if ":" in settings.host else settings.host
        _run(stack, {f"{interface}:{settings.grpc_port}": host}, settings.drain_seconds)
        yield probes(host.health)


def _stateful(name: str, platform: Platform, settings: Settings, security: Security) -> Host:
    host, kafka = Host(name, STATEFUL[name](platform, settings), security), kafka_of(settings)
    host.attach(platform.database, kafka.transport if kafka else straight_from_outbox)
    return host


def _run(stack: ExitStack, hosts: Mapping[str, Host], grace: float) -> None:
    """All listen before any starts to work, and all stop working before any stops listening."""
    for address, host in hosts.items():
        host.listen(address)
        stack.callback(host.close, grace)
    for host in hosts.values():
        host.start_work()
        stack.callback(host.stop_work)


def _look_after(stack: ExitStack, database: Sqlite) -> None:
    with database.write() as tx:
        jobs.release_all(tx)  # we have the file to ourselves, so a running job was abandoned
    emptying = Loop("write-ahead log", database.empty_log, interval=60)
    emptying.start()
    stack.callback(emptying.stop)


def _require_shared_storage(settings: Settings) -> None:
    if not (settings.database_url and settings.blob_url):
        raise InvalidInput("A role needs GREYLING_DATABASE_URL and GREYLING_BLOB_URL.")
    if settings.role == "search" and not settings.elasticsearch_url:
        raise InvalidInput("The search role needs GREYLING_ELASTICSEARCH_URL.")
