"""Which index is searched, and which is being built to take its place."""

import secrets
from contextlib import suppress

from elasticsearch import BadRequestError, Elasticsearch

from .mapping import FORMAT, MAPPINGS, SETTINGS


class Aliases:
    def __init__(self, client: Elasticsearch, prefix: str) -> None:
        self._client = client
        self.live = f"{prefix}-documents"
        self._next = f"{prefix}-next"
        self._counter = f"{prefix}-counter"
        self._current_format = f"{prefix}-documents-{FORMAT}-"

    def next_version(self) -> int:
        """A number higher than any given before, to any replica."""
        return int(self._client.index(index=self._counter, id="version", document={})["_version"])

    def writable(self) -> list[str]:
        """The aliases to write to. The next index comes first, in case it goes live in between."""
        indices = self._indices()
        current = {
            indices[alias]: alias
            for alias in (self._next, self.live)
            if indices.get(alias, "").startswith(self._current_format)
        }
        return list(current.values()) or [self._next]

    def is_complete(self) -> bool:
        indices = self._indices()
        live = indices.get(self.live, "")
        return live.startswith(self._current_format) and indices.get(self._next) != live

    def begin_rebuild(self) -> None:
        """An unfinished rebuild is carried on. The very first index is searched as it fills."""
        with suppress(BadRequestError):  # it is there already
            self._client.indices.create(
                index=self._counter, settings={"auto_expand_replicas": "0-1"}
            )
        indices = self._indices()
        if indices.get(self._next, "").startswith(self._current_format):
            return
        if self._next in indices:
            self._client.indices.delete(index=indices[self._next])
        self._client.indices.create(
            index=self._current_format + secrets.token_hex(4),
            settings=SETTINGS,
            mappings=MAPPINGS,
            aliases={
                alias: {} for alias in (self._next, self.live) if alias not in self._indices()
            },
        )

    def finish_rebuild(self) -> None:
        """One atomic step, so no search fails or sees half an index."""
        indices = self._indices()
        if built := indices.get(self._next):
            self._client.indices.refresh(index=built)
            actions = [
                {"remove": {"index": built, "alias": self._next}},
                {"add": {"index": built, "alias": self.live}},
            ]
            if (old := indices.get(self.live, built)) != built:
                actions.append({"remove_index": {"index": old}})
            self._client.indices.update_aliases(actions=actions)

    def _indices(self) -> dict[str, str]:
        """The index behind each of our aliases that exists."""
        found = self._client.indices.get_alias(index=f"{self.live}-*")
        return {alias: index for index in found for alias in found[index]["aliases"]}
