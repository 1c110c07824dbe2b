import pytest

from greyling.common.channels import connect
from greyling.common.host import Host
from greyling.common.rpc import Security
from greyling.embedder import service
from greyling_proto.v1 import embedder_pb2 as pb
from greyling_proto.v1.embedder_pb2_grpc import EmbedderStub


@pytest.fixture
def stub(tmp_path):
    host = Host("embedder", service.build(), Security())
    host.listen(address := f"unix:{tmp_path}/s")
    yield EmbedderStub(connect(address, pb.DESCRIPTOR.services_by_name["Embedder"], Security()))
    host.close(0)
