"""Signing in through a small OpenID Connect provider on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from joserfc import jwt
from joserfc.jwk import RSAKey
from playwright.sync_api import expect

from tests.portal import Portal

KEY = RSAKey.generate_key(parameters={"kid": "one"})


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        url, issuer = urlsplit(self.path), self.server.issuer
        if url.path == "/authorize":
            asked = dict(parse_qsl(url.query))
            self.server.nonce = asked["nonce"]
            self.send_response(302)
            self.send_header(
                "Location",
                f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}",
            )
            self.end_headers()
        elif url.path == "/keys":
            self.reply({"keys": [KEY.as_dict(private=False)]})
        else:
            endpoints = {
                "authorization_endpoint": "authorize",
                "token_endpoint": "token",
                "jwks_uri": "keys",
            }
            self.reply(
                {"issuer": issuer} | {name: f"{issuer}/{path}" for name, path in endpoints.items()}
            )

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        claims = {"iss": self.server.issuer, "sub": "42", "aud": "portal", "name": "Reader"}
        claims |= {
            "nonce": self.server.nonce,
            "iat": int(time.time()),
            "exp": int(time.time()) + 600,
        }
        id_token = jwt.encode({"alg": "RS256", "kid": "one"}, claims, self.server.key)
        self.reply({"access_token": "a", "token_type": "Bearer", "id_token": id_token})

    def reply(self, document):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())


@pytest.fixture(scope="module")
def provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.issuer = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def portal(tmp_path_factory, provider):
    client = {"GREYLING_OIDC_CLIENT_ID": "portal", "GREYLING_OIDC_CLIENT_SECRET": "secret"}
    portal = Portal(
        tmp_path_factory.mktemp("portal"), GREYLING_OIDC_ISSUER=provider.issuer, **client
    )
    yield portal
    portal.stop()


def test_an_invited_colleague_joins_through_the_provider(portal, provider, page_of):
    provider.key = KEY
    collection = portal.admin.new_collection()
    page = page_of(portal.visitor())
    page.goto(portal.admin.ok("POST", f"/collections/{collection}/invitations", {})["url"])
    page.get_by_role("link", name="Sign in first").click()
    page.get_by_role("link", name="Sign in through your institution").click()
    page.get_by_role("button", name="Join as Reader").click()
    expect(page).to_have_url(f"{portal.url}/collections/{collection}")


def test_a_token_that_the_provider_did_not_sign_is_refused(portal, provider):
    provider.key = RSAKey.generate_key(parameters={"kid": "one"})
    visitor = portal.visitor()
    assert visitor.get(f"{portal.url}/sign-in/provider", follow_redirects=True).status_code == 403
    assert visitor.get("/me").status_code == 401
