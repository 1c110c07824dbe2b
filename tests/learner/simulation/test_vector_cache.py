import numpy as np

from greyling.learner.simulation.vector_cache import VectorCache


def test_only_sentences_new_to_that_encoder_are_encoded(tmp_path):
    encoded = []

    def vectors(encoder, *sentences):
        def encode(texts):
            encoded.extend(texts)
            return np.array([[len(text)] for text in texts])

        return VectorCache(tmp_path, encoder, encode).vectors(sentences)[:, 0].tolist()

    assert vectors("one/model", "urn", "kiln", "urn") == [3, 4, 3]
    assert vectors("one/model", "hearth", "kiln") == [6, 4]
    assert encoded == ["urn", "kiln", "hearth"]
    vectors("other/model", "urn")
    for shard in tmp_path.rglob("*.safetensors"):
        shard.write_bytes(shard.read_bytes()[:20])
    assert vectors("one/model", "kiln") == [4]
    assert encoded[3:] == ["urn", "kiln"]
