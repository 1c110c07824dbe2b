from contextlib import closing

import pytest

from tests.cluster import servers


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
