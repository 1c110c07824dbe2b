import sqlite3

import pytest

from tests.portal import PASSWORD


@pytest.fixture
def collection(admin):
    return admin.new_collection()


def with_token(portal, token, **headers):
    person = portal.visitor()
    person.headers = {"Authorization": f"Bearer {token}"} | headers
    return person


def sign_in(portal, username, password=PASSWORD):
    visitor = portal.visitor()
    return visitor, visitor.post("/session", json={"username": username, "password": password})


def test_the_printed_link_works_once(portal):
    assert portal.visitor().get(portal.link).status_code == 404


def test_signing_in_and_out(portal, collection):
    member = portal.member(collection)
    visitor, reply = sign_in(portal, f" {member.username.upper()} ")
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert visitor.ok("GET", "/me")["id"] == member.id

    session = dict(visitor.cookies)
    visitor.ok("DELETE", "/session")
    visitor.cookies = session
    assert visitor.get("/me").status_code == 401


def test_a_wrong_password_and_an_unknown_name_look_the_same(portal, collection):
    _, wrong = sign_in(portal, portal.member(collection).username, "not the password")
    _, unknown = sign_in(portal, "nobody")
    assert (wrong.status_code, wrong.json()) == (401, unknown.json())


def test_guessing_is_throttled_for_that_name_alone(portal, collection):
    target, other = portal.member(collection), portal.member(collection)
    statuses = [sign_in(portal, target.username, "guess")[1].status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    assert sign_in(portal, target.username)[1].status_code == 429
    assert sign_in(portal, other.username)[1].status_code == 204


def test_no_secret_is_stored(portal, collection):
    member = portal.member(collection)
    token = member.ok("POST", "/tokens", {"name": "script"})["token"]
    with sqlite3.connect(portal.data / "greyling.sqlite") as database:
        stored = str(
            [database.execute(f"SELECT * FROM {t}").fetchall() for t in ("users", "credentials")]
        )
    assert "$argon2id$" in stored
    assert not [
        secret for secret in (PASSWORD, token, *member.cookies.values()) if secret in stored
    ]


def test_a_new_password_needs_the_old_and_ends_other_sessions(portal, collection):
    member = portal.member(collection)
    elsewhere, _ = sign_in(portal, member.username)
    change = {"current_password": "a guess", "password": "another long password"}
    assert member.put("/me/password", json=change).status_code == 403
    member.ok("PUT", "/me/password", change | {"current_password": PASSWORD})
    assert (member.get("/me").status_code, elsewhere.get("/me").status_code) == (200, 401)
    assert sign_in(portal, member.username, change["password"])[1].status_code == 204


def test_a_reset_locks_the_old_credentials_out_and_works_once(portal, admin, collection):
    member = portal.member(collection)
    script = with_token(portal, member.ok("POST", "/tokens", {"name": "script"})["token"])
    code = admin.ok("POST", f"/users/{member.id}/reset")["url"].partition("#")[2]
    refused = member.get("/me"), script.get("/me"), sign_in(portal, member.username)[1]
    assert [reply.status_code for reply in refused] == [401] * 3

    reset = {"code": code, "password": "another long password"}
    member.ok("POST", "/session/reset", reset)
    assert member.ok("GET", "/me")["id"] == member.id
    assert member.post("/session/reset", json=reset).status_code == 404


def test_a_disabled_user_is_out_at_once_but_the_last_admin_stays(portal, admin, collection):
    member = portal.member(collection)
    admin.ok("PATCH", f"/users/{member.id}", {"disabled": True})
    assert member.get("/me").status_code == sign_in(portal, member.username)[1].status_code == 401
    assert admin.patch(f"/users/{admin.id}", json={"admin": False}).status_code == 409


def test_a_token_works_until_its_owner_revokes_it(portal, collection):
    member, other = portal.member(collection), portal.member(collection)
    issued = member.ok("POST", "/tokens", {"name": "script"})
    script = with_token(portal, issued["token"])
    assert other.delete(f"/tokens/{issued['id']}").status_code == 404
    assert [token["name"] for token in script.items("/tokens")] == ["script"]
    member.ok("DELETE", f"/tokens/{issued['id']}")
    assert script.get("/me").status_code == 401


def invite(owner, collection, role):
    invitation = owner.ok("POST", f"/collections/{collection}/invitations", {"role": role})
    return invitation["id"], {"code": invitation["url"].partition("#")[2]}


def test_an_invitation_works_once_and_lowers_nobody(portal, admin, collection):
    member, (_, code) = portal.member(collection), invite(admin, collection, "viewer")
    member.ok("POST", "/invitations/accept", code)
    assert member.ok("GET", f"/collections/{collection}")["role"] == "contributor"
    assert member.post("/invitations/accept", json=code).status_code == 404


def test_a_taken_username_does_not_use_the_invitation_up(portal, admin, collection):
    _, code = invite(admin, collection, "viewer")
    account = {"username": "ADMIN", "name": "Another", "password": PASSWORD}
    assert (
        portal.visitor().post("/invitations/accept", json=code | {"account": account}).status_code
        == 409
    )
    assert portal.visitor().ok("POST", "/invitations/preview", code)["role"] == "viewer"


def test_an_invitation_ends_when_withdrawn_or_when_its_sender_is_removed(portal, admin, collection):
    owner = portal.member(collection, "owner")
    (first, withdrawn), (_, orphaned) = (
        invite(admin, collection, "owner"),
        invite(owner, collection, "owner"),
    )
    admin.ok("DELETE", f"/collections/{collection}/invitations/{first}")
    admin.ok("DELETE", f"/collections/{collection}/members/{owner.id}")
    for code in (withdrawn, orphaned):
        assert owner.post("/invitations/accept", json=code).status_code == 404


def test_a_member_can_leave_but_the_last_owner_cannot(portal, admin, collection):
    viewer, members = portal.member(collection, "viewer"), f"/collections/{collection}/members"
    assert viewer.delete(f"{members}/{admin.id}").status_code == 403
    viewer.ok("DELETE", f"{members}/{viewer.id}")
    assert viewer.get(members).status_code == 404
    assert admin.delete(f"{members}/{admin.id}").status_code == 409
    assert admin.put(f"{members}/{admin.id}", json={"role": "viewer"}).status_code == 409


def test_an_integration_token_speaks_for_others_only_where_its_holder_is_owner(
    portal, admin, collection
):
    holder = portal.member(collection)
    owned = holder.new_collection()
    token = holder.ok("POST", "/tokens", {"name": "museum", "integration": True})["token"]
    first, second = (
        with_token(portal, token, **{"Greyling-User": name}) for name in ("K%C3%BCfer", "b")
    )

    assert first.ok("GET", "/me")["name"] == "Küfer"
    assert first.ok("GET", "/me")["id"] not in (second.ok("GET", "/me")["id"], holder.id)
    assert first.ok("GET", f"/collections/{owned}")["role"] == "contributor"
    assert first.get(f"/collections/{collection}").status_code == 404
    assert first.post("/tokens", json={"name": "mine"}).status_code == 403

    ordinary = holder.ok("POST", "/tokens", {"name": "script"})["token"]
    assert with_token(portal, ordinary, **{"Greyling-User": "b"}).get("/me").status_code == 403
