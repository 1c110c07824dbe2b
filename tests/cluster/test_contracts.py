"""The embedded adapters' own tests, on PostgreSQL, Kafka and S3."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from kafka import KafkaProducer

from greyling.common.kafka import Kafka
from greyling.common.object_store import ObjectStore
from greyling.common.postgres import Postgres
from tests.cluster.servers import new_database
from tests.common.test_blobs import *  # noqa: F403
from tests.common.test_host import *  # noqa: F403
from tests.common.test_host import backlog, hosted, publish
from tests.common.test_jobs import *  # noqa: F403
from tests.common.test_storage import (  # noqa: F401
    test_a_database_from_a_newer_version_is_refused,
    test_the_migrations_lead_to_the_tables_as_defined,
)
from tests.portal import eventually


@pytest.fixture
def blobs(object_store):
    return ObjectStore(f"{object_store.url}/{secrets.token_hex(4)}")


@pytest.fixture
def kafka(broker):
    kafka = Kafka({"bootstrap_servers": broker.url}, f"test-{secrets.token_hex(4)}.", partitions=2)
    kafka.create_topics()
    return kafka


@pytest.fixture
def transport(kafka):
    return kafka.transport


def test_malformed_events_are_parked_and_those_behind_them_go_on(database, kafka, monkeypatch):
    monkeypatch.setattr("greyling.common.jobs.RETRY_SECONDS", (0,))
    with closing(KafkaProducer(**kafka.options)) as producer:
        for headers in ([("kind", b"Tagged"), ("id", b"x")], [("kind", b"\0\xff")], []):
            producer.send(f"{kafka.prefix}entities", b"\xff\xff", key=b"c", headers=headers).get(60)
    seen = []
    with hosted(database, seen.append, kafka.transport) as channel:
        publish(database, "behind them")
        eventually(lambda: backlog(channel) == (0, 3))
    assert [event.document_ids for event in seen] == [["behind them"]]


def test_the_replicas_of_a_service_write_in_turn(postgresql):
    url = new_database(postgresql)

    def count(_):
        with closing(Postgres(url, "learner")) as replica:
            for _ in range(25):
                with replica.write() as tx:
                    tx.exec_driver_sql("CREATE TABLE IF NOT EXISTS counter AS SELECT 0 AS n")
                    n = tx.scalar(sa.text("SELECT n FROM counter")) + 1
                    tx.exec_driver_sql(f"UPDATE counter SET n = {n}")
        return n

    with ThreadPoolExecutor(4) as threads:
        assert max(threads.map(count, range(4))) == 100
