"""The work that is done in worker processes. What is large comes by way of the blobs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from pydantic import TypeAdapter

from ..common.blobs import Blobs
from .analysis import Bounds, Lesson, matches_of, mentions_of, sentences_of
from .lexicon import Entity, Lexicon
from .links import entity_or_name, tagging_of
from .tagging.mentions import combine
from .tagging.model import Tagger
from .tagging.questions import Selection, choose_questions
from .tagging.saving import from_bytes, to_bytes
from .tagging.scores import Score
from .tagging.sentences import Example, Sentence, Span
from .tagging.training import train

ENTITIES = TypeAdapter(list[Entity])

Linked = Sequence[tuple[Span, Entity | None]]


@dataclass(frozen=True)
class Stored:
    """A blob that never changes, so that what is made from it can be cached by its key."""

    key: str
    blobs: Blobs = field(compare=False)

    def read(self) -> bytes:
        return self.blobs.read(self.key)


@dataclass(frozen=True)
class Vocabulary:
    """All that makes a collection's lexicon."""

    types: tuple[str, ...]
    starter: bool
    gazetteers: tuple[Stored, ...] = ()


@dataclass(frozen=True)
class Text:
    content: str
    language: str
    bounds: Bounds
    vectors: Stored | None = None
    passed_over: Bounds = ()  # further sentences, which are only looked up


@dataclass(frozen=True)
class Lessons:
    items: Sequence[Lesson]
    vectors: Stored | None


@dataclass(frozen=True)
class Tagged:
    tagging: bytes
    doubts: Sequence[int] = ()  # positions in the text's bounds, the least certain first


@dataclass(frozen=True)
class Trained:
    model: bytes
    score: Score | None
    rival_score: Score | None


@lru_cache(maxsize=4)
def lexicon_of(vocabulary: Vocabulary) -> Lexicon:
    entities = [e for file in vocabulary.gazetteers for e in ENTITIES.validate_json(file.read())]
    return Lexicon(entities, vocabulary.starter, vocabulary.types)


def warm(vocabulary: Vocabulary) -> None:
    """Loads the gazetteers and the towns, which takes seconds."""
    lexicon_of(vocabulary).named("Trento")


def look_up(texts: Sequence[Text], vocabulary: Vocabulary) -> list[Tagged]:
    """Tags with the gazetteers and date rules alone."""
    lexicon = lexicon_of(vocabulary)
    return [Tagged(_serialised(text, _looked_up(text, lexicon))) for text in texts]


def tag(texts: Sequence[Text], vocabulary: Vocabulary, model: Stored) -> list[Tagged]:
    lexicon, tagged = lexicon_of(vocabulary), []
    for text in texts:
        taggings = _tagger(model).tag(_sentences(text, lexicon))
        linked: Linked = mentions_of(text.content, text.bounds, taggings, lexicon, text.language)
        if text.passed_over:
            rest = _looked_up(replace(text, bounds=text.passed_over), lexicon)
            linked = sorted([*linked, *rest], key=lambda pair: pair[0].start)
        doubts = np.argsort([tagging.margin for tagging in taggings]).tolist()
        tagged.append(Tagged(_serialised(text, linked), doubts))
    return tagged


def choose(
    pool: Sequence[tuple[Text, Sequence[int]]],
    asked: Sequence[str],
    count: int,
    selection: Selection,
    vocabulary: Vocabulary,
    model: Stored,
) -> list[tuple[int, int, list[Span]]]:
    """For each question: the text, the position in its bounds, and the mentions to suggest."""
    places, sentences = [], []
    seen = {text: Sentence.of(text) for text in asked}
    for number, (text, candidates) in enumerate(pool):
        read = _sentences(text, lexicon_of(vocabulary))
        places += [(number, position) for position in candidates]
        sentences += [read[position] for position in candidates]
        # With their vectors, sentences already asked also steer the choice away from their like.
        seen |= {sentence.text: sentence for sentence in read if sentence.text in seen}
    taggings = _tagger(model).tag(sentences)
    chosen = choose_questions(
        taggings, count, asked=list(seen.values()), selection=selection, seed=len(asked)
    )
    return [(*places[n], list(combine(taggings[n]))) for n in chosen]


def learn(
    lessons: Sequence[Lessons],
    kept_aside: Sequence[Lessons],
    vocabulary: Vocabulary,
    plain: bool,
    rival: Stored | None,
) -> Trained:
    lexicon = lexicon_of(vocabulary)
    tagger = train(_examples(lessons, lexicon), plain=plain)
    tests = _examples(kept_aside, lexicon)
    return Trained(
        to_bytes(tagger),
        tagger.evaluate(tests, combine) if tests else None,
        _tagger(rival).evaluate(tests, combine) if tests and rival else None,
    )


@lru_cache(maxsize=4)
def _tagger(model: Stored) -> Tagger:
    return from_bytes(model.read())


def _looked_up(text: Text, lexicon: Lexicon) -> Linked:
    found = matches_of(text.content, text.bounds, lexicon, text.language)
    return [(Span(m.start, m.end, m.type), m.entity) for matches in found for m in matches]


def _sentences(text: Text, lexicon: Lexicon) -> list[Sentence]:
    sentences = sentences_of(text.content, text.bounds, lexicon, text.language)
    return _with_vectors(sentences, text.vectors)


def _examples(groups: Sequence[Lessons], lexicon: Lexicon) -> list[Example]:
    examples = []
    for group in groups:
        bare = [lesson.example(lexicon) for lesson in group.items]
        sentences = _with_vectors([example.sentence for example in bare], group.vectors)
        examples += [replace(e, sentence=s) for e, s in zip(bare, sentences, strict=True)]
    return examples


def _with_vectors(sentences: list[Sentence], stored: Stored | None) -> list[Sentence]:
    if stored is None:
        return sentences
    with stored.blobs.local(stored.key) as path:  # mapped, since a few sentences may be all we read
        mapped = np.asarray(np.load(path, mmap_mode="r"))
    rows = np.split(mapped, np.cumsum([len(sentence) for sentence in sentences]))
    return [replace(s, vectors=vectors) for s, vectors in zip(sentences, rows, strict=False)]


def _serialised(text: Text, linked: Linked) -> bytes:
    messages = (
        (span, entity_or_name(entity, text.content[span.start : span.end], span.type))
        for span, entity in linked
    )
    return tagging_of(text.content, messages).SerializeToString()
