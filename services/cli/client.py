"""A running portal, as the commands that are its REST clients see it."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from ..common.errors import GreylingError, InvalidInput, NotFound, Unauthenticated, Unavailable

DEFAULT_URL = "http://127.0.0.1:8000"

Url = Annotated[str, typer.Option(envvar="GREYLING_URL", help="The portal's address.")]
Token = Annotated[
    str, typer.Option(envvar="GREYLING_TOKEN", help="An API token; `greyling token` prints one.")
]


class Client:
    def __init__(self, url: str, token: str) -> None:
        import httpx  # `greyling --help` should not wait for it

        if not token.strip() or not token.isascii():
            raise Unauthenticated("Give --token, or run: export GREYLING_TOKEN=$(greyling token)")
        self.url = url.rstrip("/")
        self._faults = (httpx.TransportError, httpx.InvalidURL)
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {token.strip()}"},
            timeout=httpx.Timeout(600, connect=10),
        )

    def call(self, method: str, path: str, **options: Any) -> Any:
        """The JSON that a route replies with. The options are those of an httpx request."""
        response = self.send(method, path, **options)
        return response.json() if response.content else None

    def send(self, method: str, path: str, **options: Any) -> Any:
        try:
            response = self._http.request(method, f"{self.url}/api/v1{path}", **options)
        except self._faults as error:
            raise Unavailable(
                f"No portal answers at {self.url} ({error}). Is it running?"
            ) from None
        if response.is_success:
            return response
        if response.headers.get("content-type") == "application/problem+json":
            raise GreylingError(response.json()["detail"])
        raise Unavailable(f"{self.url} replied {response.status_code}. Is it a Greyling portal?")

    def items(self, path: str, **params: Any) -> Iterator[Any]:
        """Every item of a paged list."""
        while True:
            page = self.call("GET", path, params=params)
            yield from page["items"]
            if not page["next_page"]:
                return
            params["page"] = page["next_page"]

    def collection_id(self, name_or_id: str) -> str:
        """A name means a collection that the caller has joined. Any other needs its id."""
        found = [
            item["id"]
            for item in self.items("/collections")
            if name_or_id == item["id"] or (name_or_id == item["name"] and item["joined"])
        ]
        if not found:
            raise NotFound(f"You have no collection called {name_or_id!r}.")
        if len(found) > 1:
            raise InvalidInput(
                f"Several collections are called {name_or_id!r}: {', '.join(found)}."
            )
        return str(found[0])


def printable(text: str) -> str:
    """Someone else's text on one line, with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
