import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from sentence_transformers import SentenceTransformer

from greyling.common.errors import InvalidInput, Unavailable
from greyling.common.rpc import joined
from greyling.embedder.checkpoints import fetch
from greyling.embedder.encoder import Encoder
from greyling_proto.v1 import embedder_pb2 as pb

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["Pile dwellings", "", "Età del Bronzo, 2200–1600 a.C.", "A lake by a hill. " * 90]
HARDER = [
    "." * 40,
    "* \n* \n*",
    "Charred barley from the lowest fill was sent away for dating in 1998.",
]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MODEL)


def cosines(left, right):
    return torch.cosine_similarity(torch.as_tensor(left), torch.as_tensor(right)).numpy()


@pytest.mark.parametrize("in_float32", [False, True])
def test_sentence_vectors_are_those_of_sentence_transformers(in_float32):
    encoder = Encoder(MODEL)
    if in_float32:
        encoder.dtype = torch.float32
    expected = SentenceTransformer(str(encoder.folder)).encode(TEXTS + HARDER)
    assert (encoder.sentences(TEXTS + HARDER) * expected).sum(axis=1) == pytest.approx(1, abs=1e-3)


def test_a_word_vector_is_the_mean_of_its_pieces_at_that_layer(encoder):
    words = ["Fiavé", "palafitte", "burned"]
    pieces = transformers.AutoTokenizer.from_pretrained(encoder.folder)(
        words, is_split_into_words=True, return_tensors="pt"
    )
    model = transformers.AutoModel.from_pretrained(encoder.folder)
    states = model(**pieces, output_hidden_states=True).hidden_states[2][0].detach()
    expected = [states[[w == word for w in pieces.word_ids()]].mean(0) for word in range(3)]

    _, found = encoder.words([["a", "longer", "sentence"] * 4, words], layer=2)

    assert cosines(found, torch.stack(expected)).min() > 0.999


def test_every_word_gets_a_row_however_long_or_odd_its_sentence(encoder):
    long, empty, odd = encoder.words([["axe"] * 600, [], ["\x00", "axe"]], layer=2)
    assert (len(long), len(empty)) == (600, 0)
    assert np.abs(long).sum(axis=1).min() > 0
    assert list(odd.any(axis=1)) == [False, True]


def test_a_cached_model_needs_no_network(encoder, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    assert fetch(MODEL) == encoder.folder
    with pytest.raises(Unavailable, match="no/such-model is not a folder"):
        fetch("no/such-model")


def test_a_folder_without_a_model_is_named(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(Unavailable, match="is not a transformer model"):
        Encoder(tmp_path)


def test_vectors_of_any_size_cross_a_call_in_order(encoder, stub):
    reply = stub.EncodeSentences(pb.EncodeSentencesRequest(model=MODEL, texts=TEXTS))
    vectors = np.frombuffer(joined(reply, pb.Matrix).values, "<f2").reshape(4, -1)
    assert cosines(vectors.astype("f"), encoder.sentences(TEXTS)).min() > 0.999

    words = pb.EncodeWordsRequest(model=MODEL, sentences=[{"items": ["a"] * 60}] * 100, layer=1)
    assert len(joined(stub.EncodeWords(words), pb.Matrix).values) == 6000 * 384 * 2 > 2**22

    words.layer = 7
    with pytest.raises(InvalidInput, match="layers 1 to 6"):
        list(stub.EncodeWords(words))
