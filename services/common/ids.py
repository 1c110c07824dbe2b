"""Ids. Everything inside a collection has an id that starts with the collection's own.

So the gateway can tell from a path alone whose permission a request needs, and a service can
check that two ids belong together without a query.
"""

import hashlib
import secrets

from .errors import NotFound


def new_id(parent: str = "", request_id: str = "") -> str:
    """An id under `parent`. A repeated request gets the same one, so a retry doubles nothing."""
    own = hashlib.blake2b((request_id or secrets.token_hex()).encode(), digest_size=8).hexdigest()
    return f"{parent}-{own}" if parent else own


def collection_of(any_id: str) -> str:
    return any_id.partition("-")[0]


def require_within(collection_id: str, *ids: str) -> None:
    """Refuses ids from a request's body that point outside the collection it was allowed for."""
    for any_id in ids:
        if collection_of(any_id) != collection_id:
            raise NotFound(f"This collection holds nothing with the id {any_id!r}.")
