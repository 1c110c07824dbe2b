"""Answering several callers' requests for vectors with one pass through the model."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from greyling_proto.v1 import embedder_pb2 as pb

Request = pb.EncodeSentencesRequest | pb.EncodeWordsRequest


def answer_together(
    requests: Sequence[Request], encode: Callable[[Request], pb.Matrix]
) -> list[pb.Matrix | Exception]:
    """Each request's own rows. One that names a bad model or layer fails none of the others."""
    alike = defaultdict(list)
    for position, request in enumerate(requests):
        alike[type(request), request.model, getattr(request, "layer", None)].append(position)
    answers: dict[int, pb.Matrix | Exception] = {}
    for positions in alike.values():
        group = [requests[position] for position in positions]
        try:
            answers.update(zip(positions, _split(encode(_merged(group)), group), strict=True))
        except Exception as error:
            answers.update(dict.fromkeys(positions, error))
    return [answers[position] for position in range(len(requests))]


def sentence_count(request: Request) -> int:
    return len(request.sentences if isinstance(request, pb.EncodeWordsRequest) else request.texts)


def _merged(requests: Sequence[Request]) -> Request:
    merged = type(requests[0])()
    for request in requests:
        merged.MergeFromString(request.SerializeToString())  # appends to the repeated fields
    return merged


def _split(matrix: pb.Matrix, requests: Sequence[Request]) -> list[pb.Matrix]:
    parts, values, start = [], matrix.values, 0
    for request in requests:
        end = start + _row_count(request) * matrix.columns * 2  # bytes in a float16
        parts.append(pb.Matrix(columns=matrix.columns, values=values[start:end]))
        start = end
    return parts


def _row_count(request: Request) -> int:
    if isinstance(request, pb.EncodeWordsRequest):
        return sum(len(words.items) for words in request.sentences)
    return len(request.texts)
