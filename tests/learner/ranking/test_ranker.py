import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.common.errors import InvalidInput
from greyling.embedder.encoder import Encoder
from greyling.learner.ranking import METHODS, Corpus, Passage, Ranker, digest
from greyling.learner.settings import LearnerSettings
from tests.learner.invented import corpus_of, documents, is_lake, passage, sentence, teach

DOCUMENTS = documents(160)
IDS = list(DOCUMENTS)
LIVE = [name for name, method in METHODS.items() if method.live]


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(DOCUMENTS)


def test_a_question_alone_brings_its_subject_first(corpus):
    ranker = Ranker(corpus)
    ranker.seek([Passage(["Who built timber dwellings on a lake shore?"])])
    assert all(map(is_lake, ranker.next(10)))


def test_a_key_paper_alone_brings_its_subject_first(corpus):
    ranker = Ranker(corpus)
    ranker.seek([next(paper for id_, paper in documents(4, seed=1).items() if is_lake(id_))])
    assert all(map(is_lake, ranker.next(5)))


@pytest.mark.parametrize("method", sorted(set(LIVE) - {"random"}))
def test_decisions_of_one_kind_are_enough_for_any_method(corpus, method):
    only_relevant, only_irrelevant = Ranker(corpus, method), Ranker(corpus, method)
    teach(only_relevant, [*filter(is_lake, IDS)][:4])
    teach(only_irrelevant, [id_ for id_ in IDS if not is_lake(id_)][:30])
    assert all(map(is_lake, only_relevant.next(5) + only_irrelevant.next(5)))


def test_each_decision_is_taken_in_before_the_next_document_and_can_be_retracted(corpus):
    ranker = Ranker(corpus)
    teach(ranker, IDS[:12])
    before = dict(ranker.order())
    ranker.decide(coin := next(id_ for id_ in before if id_.startswith("coins")), True)
    after = dict(ranker.order())
    assert coin not in after
    assert np.mean([after[id_] - before[id_] for id_ in after if id_.startswith("coins")]) > 0.05
    ranker.retract(coin)
    assert dict(ranker.order()) == pytest.approx(before, abs=0.02)


def test_a_reason_says_which_part_of_a_document_mattered():
    random = np.random.default_rng(0)
    lakes, coins = ([sentence(random, subject) for _ in range(4)] for subject in ("lakes", "coins"))
    corpus = corpus_of(DOCUMENTS | {"both": passage(lakes + coins)})
    for reasons, subject in ((lakes, "lakes"), (coins, "coins")):
        ranker = Ranker(corpus)
        ranker.decide("both", True, Passage(reasons))
        assert sum(id_.startswith(subject) for id_ in ranker.next(10)) >= 9


def test_documents_and_vectors_may_arrive_and_leave_in_mid_review():
    corpus = corpus_of({id_: replace(text, vectors=None) for id_, text in DOCUMENTS.items()})
    ranker, late = Ranker(corpus), documents(8, seed=2)
    teach(ranker, [*filter(is_lake, IDS), *IDS[:20], "lakes-not-here-yet"])
    corpus.add(late)
    assert not any(map(is_lake, ranker.next(2)))
    corpus.give_vectors({id_: DOCUMENTS[id_].vectors for id_ in IDS[:50]})
    corpus.publish()
    first, second = ranker.next(2)
    assert {first, second} == set(filter(is_lake, late))
    corpus.keep_only({*corpus.features.ids} - {first, IDS[0]})
    corpus.publish()
    assert ranker.next(1) == [second]


def test_a_ranker_that_lets_go_keeps_no_replaced_features_and_ranks_as_before():
    ranker = Ranker(corpus := corpus_of(DOCUMENTS))
    ranker.seek([Passage(["Who built timber dwellings on a lake shore?"])])
    before, replaced = ranker.next(5), weakref.ref(corpus.features)
    corpus.publish()
    ranker.let_go()
    assert replaced() is None
    assert ranker.next(5) == before


def test_one_sentence_at_the_end_of_a_long_report_answers_the_question():
    report = [f"Trench {number} was drawn and backfilled." for number in range(400)]
    texts = {
        "coins": ["Silver coins from the mint at Trier."],
        "forts": ["A survey of Roman forts in the north."],
        "tombs": ["Beads in the graves of a Saxon cemetery."],
        "report": [*report, "The people of the lake villages used to eat pike."],
    }
    encoder = Encoder(LearnerSettings().sentence_encoder)
    question = ["What did people in lake villages eat?"]
    ranker = Ranker(corpus_of({k: Passage(s, "", encoder.sentences(s)) for k, s in texts.items()}))
    ranker.seek([Passage(question, vectors=encoder.sentences(question))])
    assert ranker.next() == ["report"]


def test_decisions_on_italian_documents_lift_the_relevant_german_ones():
    texts = {
        "lakes-it-1": "Le palafitte sulla riva del lago conservano pali di legno.",
        "lakes-it-2": "Un villaggio su pali è stato scavato nelle acque del lago.",
        "coins-it": "Un tesoro di monete d'argento coniate dall'imperatore.",
        "tombs-it": "Le tombe del cimitero contengono scheletri e urne.",
        "coins-de": "Römische Silbermünzen aus einem Hortfund.",
        "tombs-de": "Gräber mit Skeletten auf einem Friedhof.",
        "forts-de": "Die Mauern und Türme eines Kastells.",
        "lakes-de-1": "Pfahlbauten am Seeufer mit erhaltenen Hölzern.",
        "lakes-de-2": "Taucher fanden ein Dorf aus Holzpfählen unter Wasser.",
    }
    encode = Encoder(LearnerSettings().multilingual_sentence_encoder).sentences
    ranker = Ranker(corpus_of({id_: Passage([s], "", encode([s])) for id_, s in texts.items()}))
    teach(ranker, [id_ for id_ in texts if "-it" in id_])
    assert sorted(ranker.next(2)) == ["lakes-de-1", "lakes-de-2"]


def test_switching_method_loses_no_decision(corpus):
    ranker = Ranker(corpus)
    teach(ranker, IDS[:30])
    for method in LIVE:
        ranker.switch(method)
        assert sorted(id_ for id_, _ in ranker.order()) == sorted(IDS[30:])
        assert ranker.by_certainty == (method == "blend" or method.endswith("-certainty"))
        assert not ranker.by_certainty or all(map(is_lake, ranker.next(5)))
    with pytest.raises(InvalidInput, match="Choose from blend"):
        ranker.switch("bert")


def test_fastread_turns_from_the_boundary_to_the_likeliest_after_thirty(corpus):
    ranker, lakes = Ranker(corpus, "roberta-fastread"), [*filter(is_lake, IDS)]
    teach(ranker, lakes[:30] + [id_ for id_ in IDS if not is_lake(id_)][:50])
    distances = [abs(score) for _, score in ranker.order()]
    assert distances == sorted(distances)
    teach(ranker, lakes[30:31])
    scores = [score for _, score in ranker.order()]
    assert ranker.by_certainty
    assert scores == sorted(scores, reverse=True)


def test_the_next_document_can_be_kept_from_or_among_some(corpus):
    ranker = Ranker(corpus)
    teach(ranker, IDS[:20])
    first, second, third = ranker.next(3)
    assert ranker.next(1, skip=[first, "gone"]) == [second]
    assert ranker.next(5, among=[third, IDS[0], second]) == [second, third]
    assert ranker.next(among=[]) == []


def test_the_fast_model_highlights_the_sentences_on_the_subject(corpus):
    ranker = Ranker(corpus)
    assert ranker.highlighter().of(DOCUMENTS[IDS[0]]) == []
    teach(ranker, IDS[:20])
    for id_ in ranker.next(5):
        highlights = ranker.highlighter().of(DOCUMENTS[id_])
        assert {highlight.sentence for highlight in highlights} <= {1, 4}
        assert [highlight.weight for highlight in digest(highlights, 1)] == [1]


TEXTS = st.lists(st.sampled_from(["", " ", "lake", "a lake shore", "湖边", "!!", "É"]), max_size=3)


@given(
    st.lists(st.tuples(TEXTS, st.booleans(), st.none() | st.booleans()), max_size=8),
    TEXTS,
    st.sampled_from(LIVE),
)
def test_any_collection_is_ordered_whole_with_finite_scores(items, question, method):
    corpus = Corpus()
    ranker = Ranker(corpus, method)
    ranker.seek([Passage(question)])
    for row, (sentences, encoded, decision) in enumerate(items):
        vectors = np.array([[len(text), 1.0] for text in sentences]) if encoded else None
        corpus.add({str(row): (document := Passage(sentences, "".join(sentences[:1]), vectors))})
        if decision is not None:
            ranker.decide(str(row), decision)
        assert all(0 < highlight.weight <= 1 for highlight in ranker.highlighter().of(document))
    corpus.publish()
    order = dict(ranker.order())
    assert sorted(map(int, order)) == [row for row, item in enumerate(items) if item[2] is None]
    assert np.isfinite(list(order.values())).all()
