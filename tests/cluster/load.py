"""A steady trickle of uploads and decisions, from a client that retries as the manual says to."""

import secrets
import threading
import time
from contextlib import suppress

import httpx

from tests.records import records

MAX_ROUNDS = 400


class Load(threading.Thread):
    def __init__(self, person, collection, review):
        super().__init__(daemon=True)
        self.uploaded, self.decided = [], []  # document ids, as each was acknowledged
        self.error = None
        self._person, self._collection, self._review = person, collection, review
        self._finishing = threading.Event()

    def run(self):
        try:
            for number in range(MAX_ROUNDS):
                self._upload(number)
                self._decide()
                if self._finishing.wait(1):
                    return
        except Exception as error:
            self.error = error

    def finish(self):
        self._finishing.set()
        self.join(300)
        assert not self.is_alive()
        assert self.error is None

    def rounds(self):
        assert self.error is None
        return len(self.uploaded), len(self.decided)

    def _upload(self, number):
        file = {"file": (f"{number}.csv", records(1, first=number))}
        reply = self._until_answered(
            "POST", f"/collections/{self._collection}/documents", files=file
        )
        self.uploaded.append(reply["items"][0]["id"])

    def _decide(self):
        if document := self._until_answered("GET", f"/reviews/{self._review}/next")["document"]:
            decision = "relevant" if "lake" in document["text"]["content"] else "irrelevant"
            body = {"document_id": document["id"], "decision": decision}
            self._until_answered("POST", f"/reviews/{self._review}/decisions", json=body)
            self.decided.append(document["id"])

    def _until_answered(self, method, path, **options):
        key = {"Idempotency-Key": secrets.token_hex()}
        for _ in range(600):
            with suppress(httpx.TransportError):
                # An impatient client: what it gives up on may yet be carried out.
                reply = self._person.request(method, path, headers=key, timeout=5, **options)
                if reply.status_code != 503:
                    assert reply.is_success, reply.text
                    return reply.json()
            time.sleep(0.3)
        raise TimeoutError(path)
