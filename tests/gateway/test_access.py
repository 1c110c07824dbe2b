"""Every route, tried by every kind of caller. The routes come from the application's own table."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from greyling.gateway.app import create_app
from greyling.gateway.context import Gateway
from greyling.gateway.routing import router
from greyling.gateway.settings import GatewaySettings
from tests.portal import Portal

ROUTES = [
    (method, route.path, route.original_route.rule.needs.name)
    for route in iter_route_contexts(create_app(Gateway(None, None, GatewaySettings())).routes)
    if not isinstance(route.original_route, Mount)
    for method in route.methods
]
# The one that ends the experiment goes last.
ROUTES.sort(key=lambda route: route[:2] == ("DELETE", "/api/v1/collections/{collection_id}"))

CALLERS = ["anonymous", "outsider", "viewer", "acted for", "contributor", "owner", "admin"]
ADMITS = {
    "ANYONE": CALLERS,
    "SIGNED_IN": CALLERS[1:],
    "ACCOUNT": ["outsider", "viewer", "contributor", "owner", "admin"],
    "VIEWER": CALLERS[2:],
    "CONTRIBUTOR": CALLERS[3:],
    "OWNER": CALLERS[5:],
    "ADMIN": ["admin"],
}
REFUSALS = (
    "Sign in, or",
    "This needs the role",
    "Only an admin",
    "There is no such collection, or",
    "An integration token can't",
)
SIGNING_IN = re.compile(r"/(healthz|readyz|sign-in.*|join|reset|api/v1/(session.*|invitations/.*))")


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    """One of our own, so that we know what is published."""
    portal = Portal(tmp_path_factory.mktemp("portal"))
    yield portal
    portal.stop()


def by_token(portal, person, **headers):
    token = person.ok("POST", "/tokens", {"name": "test", "integration": bool(headers)})["token"]
    caller = portal.visitor()
    caller.headers = {"Authorization": f"Bearer {token}"} | headers
    return caller


def call(portal, caller, method, path, collection):
    path = re.sub(r"{\w+_id}", f"{collection}-0", path.replace("{collection_id}", collection))
    return caller.request(method, portal.url + re.sub(r"{.*?}", "1", path))


def test_a_route_without_a_rule_cannot_be_declared():
    with pytest.raises(TypeError, match="no access rule"):
        router("test").get("/open")(lambda: None)


def test_with_nothing_published_a_stranger_can_only_sign_in(portal):
    collection, stranger = portal.admin.new_collection(), portal.visitor()
    reached = {
        path
        for method, path, _ in ROUTES
        if call(portal, stranger, method, path, collection).status_code != 401
    }
    # These two pages are empty shells, which ask the API for all that they show.
    assert {path for path in reached if not SIGNING_IN.fullmatch(path)} <= {
        "/search",
        "/entities/{entity:path}",
    }


def test_nothing_is_written_by_less_than_a_contributor():
    weak = [
        (method, path)
        for method, path, rule in ROUTES
        if method != "GET"
        and rule in ("ANYONE", "PUBLIC", "VIEWER")
        and not SIGNING_IN.fullmatch(path)
    ]
    assert weak == [("DELETE", "/api/v1/collections/{collection_id}/members/{user}")]  # to leave


def test_publishing_opens_nothing_about_people_or_decisions():
    public = [path for _, path, rule in ROUTES if rule == "PUBLIC"]
    assert not [
        path for path in public if re.search("review|member|answer|question|participant", path)
    ]


@pytest.mark.parametrize("published", [False, True])
def test_every_route_admits_just_those_that_its_rule_names(portal, published):
    admin = portal.admin
    collection, elsewhere = admin.new_collection(), admin.new_collection()
    admin.ok("PUT", f"/collections/{elsewhere}/publication", {"published": True})
    admin.ok("PUT", f"/collections/{collection}/publication", {"published": published})
    people = {role: portal.member(collection, role) for role in ("viewer", "contributor", "owner")}
    people |= {"outsider": portal.member(elsewhere, "owner"), "admin": admin}
    callers = {name: by_token(portal, person) for name, person in people.items()}
    callers["anonymous"] = portal.visitor()
    callers["acted for"] = by_token(portal, people["owner"], **{"Greyling-User": "guest"})
    admits = ADMITS | {"PUBLIC": CALLERS if published else ADMITS["VIEWER"]}

    wrong = []
    for method, path, rule in ROUTES:
        for name in CALLERS[:-1] if (method, path, rule) == ROUTES[-1] else CALLERS:
            reply = call(portal, callers[name], method, path, collection)
            refused = reply.is_error and reply.json()["detail"].startswith(REFUSALS)
            if refused == (name in admits[rule]) or reply.is_server_error:
                wrong.append((name, method, path, reply.status_code))
    admin.ok("PUT", f"/collections/{elsewhere}/publication", {"published": False})
    assert not wrong


def test_an_id_from_another_collection_is_no_way_in(portal):
    theirs, mine = portal.admin.new_collection(), portal.admin.new_collection()
    [secret] = portal.admin.upload(theirs, {"notes.txt": "The hoard lies under the third oak."})
    member = portal.member(mine, "owner")
    review = member.ok("POST", f"/collections/{mine}/reviews", {"question": "Hoards"})["id"]
    decision = {"document_id": secret["id"], "decision": "relevant"}
    replies = [
        member.get(f"/reviews/{review}/documents/{secret['id']}"),
        member.post(f"/reviews/{review}/decisions", json=decision),
        member.get(f"/collections/{mine}/documents", params={"source": secret["id"]}),
        member.get(f"/collections/{secret['id']}/documents"),
        member.get("/search", params={"collection": theirs}),
    ]
    assert [reply.status_code for reply in replies] == [404] * 5
