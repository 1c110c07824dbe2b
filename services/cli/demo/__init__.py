"""The sample collection. Its texts are fiction, written for Greyling; only the places are real."""

from contextlib import suppress
from pathlib import Path

from greyling_proto.v1 import ingest_pb2 as pb

from ...common.errors import Conflict, NotFound
from ...common.ids import new_id
from ...gateway.accounts import members, users
from ...gateway.context import Gateway

NAME = "Alpine prehistory (fictional sample)"
_REQUEST_ID = "sample collection"


def add_sample(gateway: Gateway) -> None:
    """Every request has a fixed id, so a later start doubles nothing."""
    ingest, collection_id = gateway.peers.ingest, new_id(request_id=_REQUEST_ID)
    request = pb.CreateCollectionRequest(
        name=NAME, entities=pb.ENTITIES_ARCHAEOLOGY, request_id=_REQUEST_ID
    )
    try:
        ingest.CreateCollection(request)
    except Conflict, NotFound:  # it was deleted, and stays so
        return
    with gateway.database.write() as tx:
        admin = users.ensure_admin(tx)
        members.grant(tx, collection_id, admin, members.Role.OWNER, expert=True)
    for path in sorted(Path(__file__).with_name("data").iterdir()):
        content = path.read_bytes()
        header = pb.UploadHeader(
            collection_id=collection_id,
            name=path.name,
            size=len(content),
            uploader_id=admin,
            request_id=path.name,
        )
        with suppress(Conflict, NotFound):  # likewise
            ingest.Upload(iter([pb.UploadRequest(header=header), pb.UploadRequest(data=content)]))
