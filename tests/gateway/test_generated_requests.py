"""Requests that schemathesis derives from the OpenAPI document: none may meet a server error."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from tests.portal import Portal, eventually

REPORT = (
    "Lake villages\n\nThe pile dwelling at Ledro belongs to the Polada culture of the Bronze Age."
)


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    """One of our own, since the requests change whatever they can."""
    portal = Portal(tmp_path_factory.mktemp("portal"), GREYLING_PLAIN_CRF="true")
    yield portal
    portal.stop()


def real_ids(admin):
    """Without them, nearly every request would stop at the access rule."""
    collection = admin.new_collection(entities="archaeology")
    [document] = admin.upload(collection, {"report.txt": REPORT})
    review = admin.ok("POST", f"/collections/{collection}/reviews", {"question": "Lakes"})
    [question, *_] = eventually(
        lambda: admin.ok("GET", f"/documents/{document['id']}/questions")["items"]
    )
    return {
        "collection_id": collection,
        "source_id": document["source_id"],
        "document_id": document["id"],
        "review_id": review["id"],
        "question_id": question["id"],
        "answer_id": f"{collection}-0",
        "file_id": f"{collection}-0",
    }


def test_no_generated_request_meets_a_server_error(portal, pytestconfig):
    admin = portal.admin
    headers = {"Authorization": f"Bearer {admin.ok('POST', '/tokens', {'name': 'fuzz'})['token']}"}
    schema = schemathesis.openapi.from_dict(admin.ok("GET", "/openapi.json"))
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 80
    ids, failures = real_ids(admin), {}

    # Deletions go last, and the collection's very last.
    for operation in sorted(
        operations, key=lambda o: (o.method == "delete", o.path.endswith("{collection_id}"))
    ):
        known = {name: value for name, value in ids.items() if f"{{{name}}}" in operation.path}
        cases = [operation.as_strategy(mode, path_parameters=known) for mode in GenerationMode]

        @settings(
            max_examples=pytestconfig.getoption("requests_per_route"),
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases[0] | cases[1])
        def attempt(case):
            if isinstance(case.body, dict) and isinstance(case.body.get("document_id"), str):
                case.body["document_id"] = ids["document_id"]
            response = case.call(base_url=portal.url, headers=headers, timeout=120)
            if response.status_code >= 500:
                failures[case.operation.label] = case.as_curl_command()

        attempt()
    assert not failures, portal.log.read_text()[-5000:]
