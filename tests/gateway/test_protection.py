import httpx
import pytest


def test_another_site_cannot_use_a_session(portal, admin):
    url, body = f"{portal.url}/api/v1/collections", {"name": "Forged"}
    assert httpx.post(url, json=body, cookies=dict(admin.cookies)).status_code == 403
    assert (
        admin.post(url, json=body, headers={"Origin": "https://elsewhere.example"}).status_code
        == 403
    )
    assert admin.post(url, json=body, headers={"Origin": portal.url}).status_code == 201


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:1", 200), ("[::1]", 200), ("rebound.example", 400), ("[", 400)]
)
def test_only_the_portals_own_names_are_answered(portal, host, status):
    assert httpx.get(f"{portal.url}/healthz", headers={"Host": host}).status_code == status


def test_a_page_may_load_and_run_only_our_files(portal, admin):
    headers = admin.get(f"{portal.url}/").headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(admin, chunked):
    body = b'{"name": "' + b"x" * 2**20 + b'"}'
    content = iter([body]) if chunked else body
    reply = admin.post(
        "/collections", content=content, headers={"Content-Type": "application/json"}
    )
    assert (reply.status_code, reply.headers["content-type"]) == (413, "application/problem+json")
    assert "1 MiB" in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [b"[" * 100_000, b'{"name": "\\ud800"}', b'{"name": "a\\u0000"}', b"\xff", b'{"name": 1}'],
)
def test_a_malformed_body_is_the_callers_fault(admin, body):
    reply = admin.post("/collections", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code in (400, 422)
    assert reply.json()["detail"]


def test_readiness_names_every_service(portal):
    services = httpx.get(f"{portal.url}/readyz").raise_for_status().json()["services"]
    assert services == dict.fromkeys(["ingest", "embedder", "learner", "ner", "search"], True)
