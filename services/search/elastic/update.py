"""Bulk writes. Each part of a record has a version, so a slow replica can't undo a quicker one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from elasticsearch import Elasticsearch
from elasticsearch.helpers import streaming_bulk

from ...common.errors import GreylingError, Unavailable
from ..index import Decision, Document, Tagging
from .aliases import Aliases
from .records import decision_fields, mention_fields, text_fields
from .server import Json, is_passing

# A removed document leaves a record that holds only its versions, which no search can match.
_SCRIPT = """
Map record = ctx._source;
Map versions = record.versions ?: [:];
boolean isText = params.part == 'text';
if (versions.getOrDefault(params.part, 0) >= params.version || !(isText || record.id != null)) {
    ctx.op = 'noop';
} else {
    if (params.fields.isEmpty()) {
        record.clear();
    }
    boolean fits = params.revision == null || params.revision == record.revision;
    record.putAll(fits ? params.fields : params.otherwise);
    versions[params.part] = params.version;
    record.versions = versions;
}
"""
_BULK_BYTES = 10 * 2**20


class BulkUpdate:
    def __init__(self, client: Elasticsearch, aliases: Aliases) -> None:
        self._client = client
        self._aliases = aliases
        self._version = aliases.next_version()

    def put_documents(self, documents: Sequence[Document]) -> None:
        self._write(self._text(each.citation.id, text_fields(each)) for each in documents)

    def remove(self, document_ids: Sequence[str]) -> None:
        self._write(self._text(each, {}) for each in document_ids)

    def put_taggings(self, taggings: Sequence[Tagging]) -> None:
        self._write(
            self._action(
                each.document_id,
                part="mentions",
                fields=mention_fields(each.mentions),
                revision=each.revision,
                otherwise=mention_fields(()),
            )
            for each in taggings
        )

    def put_decisions(self, decisions: Mapping[str, Sequence[Decision]]) -> None:
        self._write(
            self._action(document_id, part="decisions", fields=decision_fields(given))
            for document_id, given in decisions.items()
        )

    def _text(self, document_id: str, fields: Json) -> Json:
        action = self._action(document_id, part="text", fields=fields)
        return action | {"scripted_upsert": True, "upsert": {}}

    def _action(self, document_id: str, **params: object) -> Json:
        script = {"source": _SCRIPT, "params": {"version": self._version, **params}}
        return {"_op_type": "update", "_id": document_id, "retry_on_conflict": 5, "script": script}

    def _write(self, actions: Iterable[Json]) -> None:
        actions = list(actions)
        for alias in self._aliases.writable() if actions else ():
            if failures := list(self._failures(alias, actions)):
                first = failures[0]
                kind = (
                    Unavailable if all(is_passing(f["status"]) for f in failures) else GreylingError
                )
                raise kind(
                    f"The search server refused {len(failures)} of {len(actions)} documents, "
                    f"such as {first['_id']}: {first['error']['type']}."
                )

    def _failures(self, alias: str, actions: list[Json]) -> Iterator[Json]:
        """A bulk request succeeds even when its items do not."""
        for _, item in streaming_bulk(
            self._client,
            actions,
            index=alias,
            require_alias=True,  # or else a missing alias would become an index with no mapping
            refresh=alias == self._aliases.live,
            max_chunk_bytes=_BULK_BYTES,
            raise_on_error=False,
            yield_ok=False,
        ):
            if item["update"]["error"]["type"] != "document_missing_exception":
                yield item["update"]
