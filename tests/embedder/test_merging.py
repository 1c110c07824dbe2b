import numpy as np

from greyling.common.errors import InvalidInput
from greyling.embedder.merging import answer_together
from greyling_proto.v1 import embedder_pb2 as pb


def test_like_requests_share_a_pass_and_a_bad_one_fails_alone():
    passes = []

    def encode(request):
        if request.model == "bad":
            raise InvalidInput("No such model.")
        words = [word for sentence in request.sentences for word in sentence.items]
        passes.append(words)
        return pb.Matrix(columns=1, values=np.array(words, "<f2").tobytes())

    def words(model, layer, *sentences):
        items = [{"items": sentence.split()} for sentence in sentences]
        return pb.EncodeWordsRequest(model=model, layer=layer, sentences=items)

    first, bad, deeper, empty, last = answer_together(
        [
            words("good", 1, "1 2", "3"),
            words("bad", 1, "4"),
            words("good", 2, "5"),
            words("good", 1),
            words("good", 1, "6"),
        ],
        encode,
    )

    assert passes == [["1", "2", "3", "6"], ["5"]]
    rows = [np.frombuffer(m.values, "<f2").tolist() for m in (first, deeper, empty, last)]
    assert rows == [[1, 2, 3], [5], [], [6]]
    assert isinstance(bad, InvalidInput)
