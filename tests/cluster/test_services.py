"""Every service in its own process, two replicas of learner and ner, and the embedder on Ray."""

import json
import re
import secrets
import signal
import time
from contextlib import contextmanager

import httpx
import psutil
import pytest

from tests.cluster.cluster import Cluster
from tests.cluster.load import Load
from tests.cluster.programs import signal_family
from tests.cluster.ray_embedder import ray_embedder
from tests.ner.serving.papers import add, correct, types_of, when_ready
from tests.portal import eventually
from tests.records import records


@pytest.fixture(scope="module")
def token():
    return secrets.token_hex()


@pytest.fixture(scope="module")
def embedder(token):
    with ray_embedder(token) as server:
        yield server


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, servers_for, embedder, token):
    variables = {"GREYLING_EMBEDDER_ADDRESS": embedder.url, "GREYLING_GRPC_TOKEN": token}
    with Cluster(tmp_path_factory.mktemp("cluster"), servers_for() | variables) as cluster:
        yield cluster


def total(admin, collection, **params):
    return admin.ok("GET", "/search", params={"collection": collection, **params})["total"]


def metric(replica, pattern):
    scraped = httpx.get(f"{replica.url}/metrics").text
    return sum(float(value) for value in re.findall(rf"(?m)^{pattern}.* (\S+)$", scraped))


def test_upload_screen_answer_retrain_and_search(cluster):
    admin = cluster.admin
    collection = admin.new_collection(entities="archaeology")
    report = add(admin, collection)
    admin.upload(collection, {"records.csv": records(40)})
    review = admin.ok(
        "POST", f"/collections/{collection}/reviews", {"question": "Where piles stood"}
    )["id"]
    admin.settle(collection, timeout=400)
    for _ in range(12):
        document = when_ready(admin, f"/reviews/{review}/next")["document"]
        assert "lake" in document["text"]["content"]
        admin.ok(
            "POST",
            f"/reviews/{review}/decisions",
            {"document_id": document["id"], "decision": "relevant"},
        )

    question = when_ready(admin, f"/documents/{report}/questions")["items"][0]
    admin.ok("POST", f"/questions/{question['id']}/answers", {"mentions": question["mentions"]})
    correct(admin, report, 3, {"Zorvath": "site"})
    admin.ok("POST", f"/collections/{collection}/models")
    admin.settle(collection, timeout=400)

    assert (
        max(model["trained_on"] for model in admin.items(f"/collections/{collection}/models")) == 2
    )
    assert "site" in types_of(admin, report, "Zorvath")
    assert total(admin, collection, entity="Zorvath") == 1
    assert total(admin, collection, q="piles", decision="relevant") == 12
    for replica in cluster.replicas["learner"]:
        assert metric(replica, "greyling_call_seconds_count.*(?:GetNext|Decide)") > 0
    assert metric(cluster.replicas["ner"][0], "greyling_model_age_seconds") > 0


def test_one_id_follows_a_request_through_calls_jobs_and_events(cluster):
    collection, traced = cluster.admin.new_collection(), {"X-Request-Id": "follow-this-upload"}
    files = {"file": ("one.csv", records(1))}
    cluster.admin.ok("POST", f"/collections/{collection}/documents", files=files, headers=traced)
    cluster.admin.settle(collection)
    lines = [
        line for replica in cluster.everyone() for line in replica.log.read_text().splitlines()
    ]
    roles = {json.loads(line)["role"] for line in lines if "follow-this-upload" in line}
    assert roles == set(cluster.replicas)


@contextmanager
def paused(server):
    if server.process is None:
        pytest.skip("A server that a variable names is not ours to pause")
    signal_family(server.process, "suspend")
    try:
        yield
    finally:
        signal_family(server.process, "resume")


def goes_on(load):
    """Waits for two more acknowledged uploads and two more decisions."""
    uploads, decisions = load.rounds()
    eventually(lambda: load.rounds()[0] > uploads + 1 and load.rounds()[1] > decisions + 1)


def test_no_fault_loses_or_doubles_an_acknowledged_write(
    cluster, broker, search_server, postgresql, embedder
):
    admin = cluster.admin
    collection = admin.new_collection()
    stock = admin.upload(collection, {"stock.csv": records(100, first=1000)})
    review = admin.ok("POST", f"/collections/{collection}/reviews", {"question": "Lakes"})["id"]
    load = Load(admin, collection, review)
    load.start()
    goes_on(load)

    for role, (replica, *_) in cluster.replicas.items():
        replica.stop(signal.SIGKILL)
        if role in ("learner", "ner", "search"):
            goes_on(load)
        replica.start(cluster.variables)
        cluster.wait_until_whole()
        goes_on(load)
    kill_encoders(embedder)
    goes_on(load)
    for server in (broker, search_server):
        with paused(server):
            time.sleep(12)  # past the clients' own timeouts
            goes_on(load)
            assert httpx.get(f"{cluster.url}/readyz", timeout=30).is_success
    with paused(postgresql):
        time.sleep(12)
    goes_on(load)

    draining = cluster.replicas["learner"][1]
    assert draining.stop(signal.SIGTERM) == 0
    goes_on(load)
    load.finish()
    admin.settle(collection, timeout=400)

    expected = sorted([document["id"] for document in stock] + load.uploaded)
    documents = admin.items(f"/collections/{collection}/documents")
    assert (
        sorted(document["id"] for document in documents if document["status"] == "ready")
        == expected
    )
    assert len(documents) == len(expected)
    assert sorted(hit["id"] for hit in admin.items("/search", collection=collection)) == expected
    made = [
        made for entry in admin.items(f"/reviews/{review}/decisions") for made in entry["decisions"]
    ]
    assert sorted(decision["document_id"] for decision in made) == sorted(load.decided)
    assert sorted(decision["id"] for decision in made) == list(range(1, len(made) + 1))
    decided = admin.items("/search", collection=collection, decision=["relevant", "irrelevant"])
    assert sorted(hit["id"] for hit in decided) == sorted(load.decided)


def kill_encoders(embedder):
    """Ray Serve's replicas, which it replaces."""
    family = psutil.Process(embedder.process.pid).children(recursive=True)
    replicas = [member for member in family if "ServeReplica" in " ".join(member.cmdline())]
    assert replicas
    for replica in replicas:
        replica.kill()
