"""Which database, store and transport the settings choose. Nothing else knows.

A cluster's clients are an extra that a laptop does not install, so they are imported late.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from ..common.blobs import Blobs, FolderBlobs
from ..common.database import Database
from ..common.errors import Conflict, InvalidInput, Unavailable
from ..common.migrations import migrate, require_current
from ..common.postgres import Postgres
from ..common.rpc import Security
from ..common.sqlite import Sqlite
from .settings import Settings

if TYPE_CHECKING:
    from ..common.kafka import Kafka

DATABASE_FILE = "greyling.sqlite"


def database_of(settings: Settings, service: str = "gateway") -> Database:
    if url := settings.database_url.get_secret_value():
        return Postgres(url, service)
    return Sqlite(_created(settings.data) / DATABASE_FILE)


@contextmanager
def open_database(settings: Settings, service: str = "gateway") -> Iterator[Database]:
    """A data folder is migrated as it is opened; a shared database, by `greyling migrate`."""
    with closing(database_of(settings, service)) as database:
        (migrate if isinstance(database, Sqlite) else require_current)(database)
        yield database


def blobs_of(settings: Settings) -> Blobs:
    if not settings.blob_url:
        return FolderBlobs(settings.data / "blobs")
    if settings.blob_url.startswith(("file://", "/")):
        return FolderBlobs(Path(settings.blob_url.removeprefix("file://")))
    from ..common.object_store import ObjectStore

    return ObjectStore(settings.blob_url)


def kafka_of(settings: Settings) -> Kafka | None:
    if not settings.kafka_servers:
        return None
    from ..common.kafka import Kafka

    options = {
        "bootstrap_servers": [server.strip() for server in settings.kafka_servers.split(",")],
        "security_protocol": settings.kafka_protocol,
        "ssl_cafile": settings.kafka_ca_file,
        "ssl_certfile": settings.kafka_cert_file,
        "ssl_keyfile": settings.kafka_key_file,
        "sasl_mechanism": settings.kafka_sasl_mechanism,
        "sasl_plain_username": settings.kafka_username,
        "sasl_plain_password": settings.kafka_password.get_secret_value(),
    }
    return Kafka(options, settings.kafka_prefix, settings.kafka_partitions)


def security_of(settings: Settings) -> Security:
    token = settings.grpc_token.get_secret_value().strip()
    if not (token and token.isascii() and token.isprintable()):
        raise InvalidInput("A role needs GREYLING_GRPC_TOKEN: a secret, in ASCII, that all share.")
    files = settings.grpc_ca_file, settings.grpc_cert_file, settings.grpc_key_file
    if any(files) and not all(files[:1] if settings.role == "gateway" else files):
        raise InvalidInput("TLS needs GREYLING_GRPC_CA_FILE, _CERT_FILE and _KEY_FILE together.")
    return Security(token, *(file.read_bytes() if file else b"" for file in files))


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    try:
        held = FileLock(_created(folder) / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Conflict(
            f"Another Greyling is serving {folder}. Stop it, or give --data another folder."
        ) from None
    with held:
        yield


def _created(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Unavailable(f"{folder} can't be the data folder: {error.strerror}.") from None
    return folder
