"""A small service of our own, hosted as the real ones are."""

from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from greyling.common import errors, events, jobs, rpc
from greyling.common.channels import connect
from greyling.common.host import Host
from greyling.common.rpc import Security
from greyling.common.service import Service
from greyling.common.subscriptions import Subscription, straight_from_outbox
from greyling_proto.v1 import common_pb2, events_pb2, ingest_pb2, ingest_pb2_grpc
from greyling_proto.v1.common_pb2_grpc import OperationsStub
from tests.portal import eventually

SECURITY = Security("shared secret")
CONTRACT = ingest_pb2.DESCRIPTOR.services_by_name["Ingest"]


class Shelf(ingest_pb2_grpc.IngestServicer):
    def GetCollection(self, request, context):
        raise getattr(errors, request.collection_id, KeyError)("Größe " * 5000)

    def ReadDocuments(self, request, context):
        if not request.document_ids:
            raise errors.NotFound("none named")
        yield from rpc.chunks(ingest_pb2.Documents(items=[{"title": "x" * 9_000_000}]))


@contextmanager
def hosted(
    database, on_tagged=lambda event: None, transport=straight_from_outbox, token=SECURITY.token
):
    def add_servicer(server):
        ingest_pb2_grpc.add_IngestServicer_to_server(Shelf(), server)

    host = Host("search", Service(add_servicer, events={events_pb2.Tagged: on_tagged}), SECURITY)
    host.attach(database, transport)
    with TemporaryDirectory() as folder:
        host.listen(f"unix:{folder}/shelf")
        host.start_work()
        try:
            yield connect(f"unix:{folder}/shelf", CONTRACT, Security(token))
        finally:
            host.stop_work()
            host.close(grace=5)


@pytest.fixture
def transport():
    return straight_from_outbox


def publish(database, *document_ids):
    with database.write() as tx:
        events.publish(tx, events_pb2.Tagged(collection_id="c", document_ids=document_ids))


def backlog(channel):
    reply = OperationsStub(channel).GetBacklog(common_pb2.BacklogRequest(collection_id="c"))
    return reply.pending, reply.parked


@pytest.mark.parametrize(
    "name", ["InvalidInput", "TooLarge", "NotFound", "Conflict", "Forbidden", "Unavailable"]
)
def test_an_error_crosses_a_call_as_itself(database, name):
    with hosted(database) as channel, pytest.raises(errors.GreylingError, match="Größe") as raised:
        ingest_pb2_grpc.IngestStub(channel).GetCollection(
            ingest_pb2.GetCollectionRequest(collection_id=name)
        )
    assert type(raised.value).__name__ == name


def test_a_caller_without_the_token_is_turned_away(database):
    with (
        hosted(database, token="a guess") as channel,
        pytest.raises(errors.Unavailable, match="GRPC_TOKEN"),
    ):
        backlog(channel)


def test_a_bug_tells_the_caller_nothing_of_itself(database):
    with (
        hosted(database) as channel,
        pytest.raises(errors.GreylingError, match=r"^Something went wrong"),
    ):
        ingest_pb2_grpc.IngestStub(channel).GetCollection(ingest_pb2.GetCollectionRequest())


def test_a_stream_carries_a_message_past_the_limit_or_its_error(database):
    with hosted(database) as channel:
        read = ingest_pb2_grpc.IngestStub(channel).ReadDocuments
        reply = rpc.joined(
            read(ingest_pb2.ReadDocumentsRequest(document_ids=["d"])), ingest_pb2.Documents
        )
        assert len(reply.items[0].title) == 9_000_000
        with pytest.raises(errors.NotFound):
            list(read(ingest_pb2.ReadDocumentsRequest()))


def test_events_wait_for_a_service_and_come_once_in_order_and_in_batches(database, transport):
    ids, seen = [f"d{n}" for n in range(1200)], []
    publish(database, *ids)
    for _restart in range(2):
        with hosted(database, seen.append, transport) as channel:
            eventually(lambda channel=channel: backlog(channel) == (0, 0))
    assert [len(event.document_ids) for event in seen] == [500, 500, 200]
    assert [id_ for event in seen for id_ in event.document_ids] == ids


def test_a_folders_files_are_handled_together_and_each_once(database):
    seen, kind = [], events_pb2.DocumentsExtracted
    with database.write() as tx:
        for collection, *documents in ["c1", "d2", "c3", "c1", "c45"]:
            events.publish(tx, kind(collection_id=collection, document_ids=documents))
    [loop] = straight_from_outbox(Subscription(database, "search", {kind: seen.append}))
    loop.start()
    eventually(lambda: len(seen) == 3)
    loop.stop()
    loop.join()
    assert ["".join([e.collection_id, *e.document_ids]) for e in seen] == ["c13", "d2", "c45"]


def test_decisions_that_have_piled_up_are_handled_together_review_by_review(database):
    with database.write() as tx:
        for review, document in ["r1", "s2", "r3"]:
            events.publish(tx, events_pb2.Decided(review_id=review, document_ids=[document]))
    seen = []
    [loop] = straight_from_outbox(
        Subscription(database, "search", {events_pb2.Decided: seen.append})
    )
    loop.start()
    eventually(lambda: len(seen) == 2)
    loop.stop()
    loop.join()
    assert [(e.review_id, e.document_ids) for e in seen] == [("r", ["1", "3"]), ("s", ["2"])]


def test_an_event_that_keeps_failing_is_parked_and_the_rest_flow_on(
    database, transport, monkeypatch
):
    monkeypatch.setattr(jobs, "RETRY_SECONDS", (0,))
    seen, broken = [], {"bad"}

    def handle(event):
        if event.document_ids[0] in broken:
            raise ValueError("not yet")
        seen.extend(event.document_ids)

    with hosted(database, handle, transport) as channel:
        publish(database, "bad")
        publish(database, "good")
        eventually(lambda: backlog(channel) == (0, 1))
        assert seen == ["good"]

        broken.clear()
        operations = OperationsStub(channel)
        [parked] = operations.ListParkedJobs(common_pb2.ListParkedJobsRequest(limit=9)).items
        operations.RetryJob(common_pb2.RetryJobRequest(id=parked.id))
        eventually(lambda: backlog(channel) == (0, 0))
        assert seen == ["good", "bad"]


def test_health_follows_the_database(database):
    def rename(old, new):
        with database.write() as tx:
            tx.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    with hosted(database) as channel:

        def serving():
            return (
                HealthStub(channel).Check(HealthCheckRequest()).status
                == HealthCheckResponse.SERVING
            )

        assert serving()
        rename("jobs", "mislaid")
        eventually(lambda: not serving())
        rename("mislaid", "jobs")
        eventually(serving)
