"""A real portal in a process of its own, and the people who use it."""

import os
import re
import secrets
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx

GREYLING = str(Path(sys.executable).with_name("greyling"))
PASSWORD = "a long enough password"


def eventually(look, timeout=180, pause=0.1):
    """What `look` returns, once that is true."""
    deadline = time.monotonic() + timeout
    while not (seen := look()):
        assert time.monotonic() < deadline, f"still {seen!r} after {timeout} s"
        time.sleep(pause)
    return seen


def greyling(*arguments, check=True, **variables):
    result = subprocess.run(
        [GREYLING, *map(str, arguments)], capture_output=True, text=True, env=os.environ | variables
    )
    assert not check or result.returncode == 0, result.stderr
    return result


class Person(httpx.Client):
    """A client of the REST API, with a browser's session if it has signed in."""

    def __init__(self, url):
        super().__init__(base_url=f"{url}/api/v1", headers={"Greyling-Page": "1"}, timeout=180)
        self.id = None

    def ok(self, method, path, json=None, **options):
        """The JSON of a call that must succeed."""
        response = self.request(method, path, json=json, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def items(self, path, **params):
        page = self.ok("GET", path, params=params)
        rest = self.items(path, **params | {"page": page["next_page"]}) if page["next_page"] else []
        return page["items"] + rest

    def new_collection(self, name="Finds", entities="none"):
        return self.ok("POST", "/collections", {"name": name, "entities": entities})["id"]

    def upload(self, collection, files):
        """Uploads {name: bytes or text}, and returns all the documents once they have been read."""
        parts = [("file", (name, content)) for name, content in files.items()]
        self.ok("POST", f"/collections/{collection}/documents", files=parts)
        self.settle(collection, "ingest")
        return self.items(f"/collections/{collection}/documents")

    def settle(self, collection, *services, timeout=180):
        """Waits until these services, or all, have nothing left to do for the collection."""

        def idle():
            backlog = self.ok("GET", f"/collections/{collection}/backlog")
            assert not backlog["parked"], backlog
            return not any(
                backlog["services"][name]["pending"] for name in services or backlog["services"]
            )

        # Work can pass from one service to another between two looks at them.
        eventually(lambda: idle() and idle() and idle(), timeout)


class Site:
    """A portal's `url` and its `admin`, however it is run."""

    def visitor(self):
        return Person(self.url)

    def member(self, collection, role="contributor", *, expert=False, name=None):
        """A new user, invited to the collection and signed in."""
        offer = {"role": role, "expert": expert}
        link = self.admin.ok("POST", f"/collections/{collection}/invitations", offer)["url"]
        person = self.visitor()
        person.username = f"{role}-{secrets.token_hex(4)}"
        account = {"username": person.username, "name": name or role.title(), "password": PASSWORD}
        acceptance = {"code": link.partition("#")[2], "account": account}
        person.id = person.ok("POST", "/invitations/accept", acceptance)["user_id"]
        return person


class Portal(Site):
    def __init__(self, folder, *options, command=GREYLING, **variables):
        self.data = Path(folder) / "data"
        self.log = Path(folder) / "portal.log"
        self._command = [command, "serve", "--data", str(self.data), "--port", "0", *options]
        self._variables = variables
        self.start()

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self._command,
                stdout=log,
                stderr=log,
                env=os.environ | self._variables,
                cwd=self.log.parent,
            )
        self.link, self.url = eventually(self._announcement, timeout=900).group(0, 1)
        self.admin = self.visitor()
        assert self.admin.get(self.link).status_code == 303
        self.admin.id = self.admin.ok("GET", "/me")["id"]

    def new_link(self):
        """The printed one was used for `admin`."""
        port = self.url.rpartition(":")[2]
        return greyling("token", "--link", "--data", self.data, "--port", port).stdout.strip()

    def _announcement(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"(http://\S+)/sign-in/once\S+(?=\n)", self.log.read_text())

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()
