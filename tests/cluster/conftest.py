import secrets
from contextlib import closing

import pytest

from tests.cluster import servers
from tests.cluster.opensearch import opensearch


@pytest.fixture(scope="session")
def postgresql():
    with servers.postgresql() as server:
        yield server


@pytest.fixture(scope="session")
def broker():
    with servers.broker() as server:
        yield server


@pytest.fixture(scope="session")
def object_store():
    with servers.object_store() as server:
        yield server


@pytest.fixture
def database(postgresql):
    from greyling.common.migrations import migrate
    from greyling.common.postgres import Postgres

    with closing(Postgres(servers.new_database(postgresql), "test")) as database:
        migrate(database)
        yield database


@pytest.fixture(scope="session")
def search_server():
    with opensearch() as server:
        yield server


@pytest.fixture(scope="session")
def servers_for(postgresql, broker, object_store, search_server):
    """The variables that give a cluster a database, store and index of its own."""

    def variables():
        name = f"test-{secrets.token_hex(4)}"
        return {
            "GREYLING_DATABASE_URL": servers.new_database(postgresql),
            "GREYLING_BLOB_URL": f"{object_store.url}/{name}",
            "GREYLING_KAFKA_SERVERS": broker.url,
            "GREYLING_ELASTICSEARCH_URL": search_server.url,
            "GREYLING_ELASTICSEARCH_INDEX": name,
        }

    return variables
