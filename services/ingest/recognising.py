"""The parts of finding duplicates that run in a worker process."""

from array import array

from greyling_proto.v1 import ingest_pb2 as pb

from .duplicates import Fingerprint, Groups
from .messages import from_message


def take_fingerprints(serialised: bytes) -> list[dict[str, str | bytes]]:
    """A row for each of these `Documents`."""
    rows: list[dict[str, str | bytes]] = []
    for document in pb.Documents.FromString(serialised).items:
        fingerprint = Fingerprint.of(from_message(document))
        keys = array("q", fingerprint.keys()).tobytes()
        rows.append({"id": document.id, "fingerprint": fingerprint.to_json(), "keys": keys})
    return rows


def match(known: list[tuple[str, str]], new: list[tuple[str, str]]) -> dict[str, str]:
    """The group that each new document joins, if any.

    Known fingerprints come with the id of their group, and new ones with their own.
    """
    groups: Groups[str] = Groups()
    for group, fingerprint in known:
        groups.restore(Fingerprint.from_json(fingerprint), group)
    joined = (
        (id_, groups.add(Fingerprint.from_json(fingerprint), id_)) for id_, fingerprint in new
    )
    return {id_: group for id_, group in joined if group != id_}
