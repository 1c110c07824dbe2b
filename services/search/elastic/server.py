"""Reaching Elasticsearch, and saying in our own errors why we could not."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from elasticsearch import ApiError, Elasticsearch, TransportError

from ...common.errors import TooLarge, Unavailable

Json = dict[str, Any]

_REQUEST_SECONDS = 30


def connect(url: str, api_key: str = "", ca: Path | None = None) -> Elasticsearch:
    trust: Json = {"ca_certs": str(ca)} if ca else {}
    return Elasticsearch(url, api_key=api_key or None, request_timeout=_REQUEST_SECONDS, **trust)


def is_passing(status: int) -> bool:
    """Whether the same request may work later."""
    return status in (404, 409, 429) or status >= 500


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except TransportError as error:
        raise Unavailable("The search server does not answer. Try again shortly.") from error
    except ApiError as error:
        if "maxClauseCount" in str(error.body) or "too_many_" in str(error.body):
            raise TooLarge("This search is too long for the search server. Shorten it.") from error
        if error.status_code in (401, 403):
            raise Unavailable("The search server refuses the portal's API key.") from error
        if error.error == "index_not_found_exception":
            raise Unavailable(
                "There is no search index yet. `greyling reindex` makes it."
            ) from error
        if is_passing(error.status_code):
            raise Unavailable("The search server can't answer just now. Try again.") from error
        raise


def search(client: Elasticsearch, index: str, **request: Any) -> Json:
    """A count from only some shards would be wrong, so it is an error."""
    return dict(client.search(index=index, allow_partial_search_results=False, **request).body)
