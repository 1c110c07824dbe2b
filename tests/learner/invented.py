"""Invented documents on a few subjects, with vectors that need no model."""

import zlib
from functools import cache

import numpy as np

from greyling.learner.ranking import Corpus, Passage

SUBJECTS = {
    "lakes": "pile dwelling lake shore timber platform waterlogged fishing canoe reed",
    "coins": "coin mint hoard silver denarius emperor obverse legend die weight",
    "tombs": "burial grave skeleton cemetery urn cremation mound bead coffin ritual",
    "forts": "rampart gate ditch garrison barracks tower siege wall legion road",
}
COMMON = "the a of and in was were found site report season trench layer survey north south"


def sentence(random, subject=None):
    words = random.choice(COMMON.split(), 7).tolist()
    if subject:
        words += random.choice(SUBJECTS[subject].split(), 3).tolist()
    return " ".join(random.permutation(words)) + "."


def encode(sentences):
    """The mean of a fixed random vector for each word."""
    words = [sentence.lower().strip(".?").split() for sentence in sentences]
    return np.array([np.mean([*map(_word_vector, some)], axis=0) for some in words], np.float32)


@cache
def _word_vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=24)


def passage(sentences):
    return Passage(sentences, vectors=encode(sentences))


def documents(count, seed=0):
    """By ids such as `lakes-0-4`. Sentences 1 and 4 of the six are on the subject."""
    random = np.random.default_rng(seed)
    subjects = random.permutation(np.resize(list(SUBJECTS), count))
    return {
        f"{subject}-{seed}-{row}": passage(
            [sentence(random, subject if at in (1, 4) else None) for at in range(6)]
        )
        for row, subject in enumerate(subjects)
    }


def corpus_of(passages):
    corpus = Corpus()
    corpus.add(passages)
    corpus.publish()
    return corpus


def is_lake(document_id):
    return document_id.startswith("lakes")


def teach(ranker, ids):
    for document_id in ids:
        ranker.decide(document_id, is_lake(document_id))


def refresh(ranker, hbm, passages):
    result = ranker.plan_refresh().run(hbm, lambda ids: [passages[id_].vectors for id_ in ids])
    ranker.install(result)
    return result


def tiny_transformer(folder):
    """An untrained BERT that knows these words, saved as a model's folder."""
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "."]
    words += " ".join([COMMON, *SUBJECTS.values()]).split()
    transformers.set_seed(0)
    transformers.BertTokenizer({word: at for at, word in enumerate(words)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=32,
        max_position_embeddings=32,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder
