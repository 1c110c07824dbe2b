"""A laptop's portal, backed up and restored into a cluster whose services talk over TLS."""

import subprocess

import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from greyling.common.channels import connect
from greyling.common.errors import Unavailable
from greyling.common.rpc import Security
from greyling_proto.v1 import ingest_pb2
from tests.cluster.cluster import Cluster
from tests.ner.serving.papers import REPORT, add, correct, new_collection, types_of, when_ready
from tests.portal import PASSWORD, Portal, greyling
from tests.records import records

ONE_OF_EACH = dict.fromkeys(["gateway", "ingest", "embedder", "learner", "ner", "search"], 1)


def tls_variables(folder):
    certificate, key = str(folder / "tls.crt"), str(folder / "tls.key")
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=greyling"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    return {
        "GREYLING_GRPC_CA_FILE": certificate,
        "GREYLING_GRPC_CERT_FILE": certificate,
        "GREYLING_GRPC_KEY_FILE": key,
    }


def decide(person, review):
    document = when_ready(person, f"/reviews/{review}/next")["document"]["id"]
    person.ok(
        "POST", f"/reviews/{review}/decisions", {"document_id": document, "decision": "relevant"}
    )


def seen(person, collection, review):
    person.settle(collection)
    found = person.ok("GET", "/search", params={"q": "lake OR zorvath", "collection": collection})
    return {
        "documents": person.items(f"/collections/{collection}/documents"),
        "decisions": person.items(f"/reviews/{review}/decisions"),
        "answers": person.items(f"/collections/{collection}/answers"),
        "found": sorted(hit["id"] for hit in found["items"]),
        "facets": {
            (facet["name"], value["value"]): value["documents"]
            for facet in found["facets"]
            for value in facet["values"]
        },
    }


def test_a_group_outgrows_its_laptop(tmp_path, servers_for):
    laptop = Portal(tmp_path / "laptop")
    try:
        collection = new_collection(laptop.admin)
        member = laptop.member(collection)
        report = add(member, collection)
        member.upload(collection, {"records.csv": records(10)})
        review = member.ok("POST", f"/collections/{collection}/reviews", {"question": "Lakes"})[
            "id"
        ]
        decide(member, review)
        correct(member, report, 3, {"Zorvath": "site"})
        before = seen(member, collection, review)
        greyling("backup", tmp_path / "backup.zip", "--data", laptop.data)
    finally:
        laptop.stop()

    variables = servers_for() | tls_variables(tmp_path)
    greyling("restore", tmp_path / "backup.zip", "--data", tmp_path / "scratch", **variables)
    with Cluster(tmp_path, variables, ONE_OF_EACH) as cluster:
        moved = cluster.visitor()
        moved.ok("POST", "/session", {"username": member.username, "password": PASSWORD})
        assert seen(moved, collection, review) == before
        assert moved.get(f"/documents/{report}/original").text == REPORT
        assert "site" in types_of(moved, report, "Zorvath")

        decide(moved, review)
        correct(moved, report, 4, {"Zorvath": "site"})
        assert len(moved.upload(collection, {"more.csv": records(2, first=10)})) == 13

        contract = ingest_pb2.DESCRIPTOR.services_by_name["Ingest"]
        token = cluster.variables["GREYLING_GRPC_TOKEN"]
        in_the_clear = connect(
            cluster.variables["GREYLING_INGEST_ADDRESS"], contract, Security(token)
        )
        with pytest.raises(Unavailable):
            HealthStub(in_the_clear).Check(HealthCheckRequest(), timeout=10)
