"""Choosing the sentence that shows why a document was found, and marking what matched."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from greyling_proto.v1 import search_pb2 as pb

from .analysis import Analysis
from .query import Term
from .words import locate_words, stem_words

Span = tuple[int, int]
# For each entity, area or time that was asked for: its weight, and where it is mentioned.
Mentions = Sequence[tuple[float, Sequence[Span]]]

# A reference says little, so it is chosen only when it matches far better than the body does.
# The title is shown anyway, so it is chosen only when nothing else matches.
_REFERENCE, _TITLE = 0.3, 1e-9


@dataclass(frozen=True)
class Text:
    title: str
    language: str
    text: str
    sentences: Sequence[Sequence[int]]  # each with the fields of a `Sentence`
    analysis: Analysis


def explain(hit: pb.Hit, text: Text, terms: Mapping[Term, float], mentions: Mentions) -> None:
    """Gives a hit its snippet and the marks in its title. `terms` map to their weights."""
    hit.title_marks.extend(_marks(text.title, text.language, terms))
    hit.snippet.CopyFrom(_snippet(text, terms, mentions) if text.sentences else pb.Snippet())


def _snippet(text: Text, terms: Mapping[Term, float], mentions: Mentions) -> pb.Snippet:
    position = _best_sentence(text, terms, mentions)
    start, end, page, _ = text.sentences[position]
    sentence = text.text[start:end]
    mentioned = [
        (first - start, min(last, end) - start)
        for _, spans in mentions
        for first, last in spans
        if start <= first < end
    ]
    marks = _marks(sentence, text.language, terms, mentioned)
    return pb.Snippet(text=sentence, sentence=position, page=page, marks=marks)


def _marks(
    text: str, language: str, terms: Iterable[Term], also: Iterable[Span] = ()
) -> list[pb.Mark]:
    marks: list[pb.Mark] = []
    for start, end in sorted([*_occurrences(text, language, list(terms)), *also]):
        if marks and not text[marks[-1].end : start].strip():
            marks[-1].end = max(marks[-1].end, end)
        else:
            marks.append(pb.Mark(start=start, end=end))
    return marks


def _best_sentence(text: Text, terms: Mapping[Term, float], mentions: Mentions) -> int:
    scores: Counter[int] = Counter()
    for term, weight in terms.items():
        scores.update(dict.fromkeys(_sentences_with(term, text), weight))
    for weight, spans in mentions:
        scores.update(dict.fromkeys((_sentence_at(start, text) for start, _ in spans), weight))
    if not scores:
        return int(len(text.sentences) > 1 and _worth(0, text) < 1)
    return max(sorted(scores), key=lambda at: scores[at] * _worth(at, text))


def _sentence_at(offset: int, text: Text) -> int:
    return max(bisect_right(text.sentences, offset, key=lambda sentence: sentence[0]) - 1, 0)


def _worth(position: int, text: Text) -> float:
    start, end, _, in_references = text.sentences[position]
    if text.text[start:end] == text.title:
        return _TITLE
    return _REFERENCE if in_references else 1


def _sentences_with(term: Term, text: Text) -> list[int]:
    words, stems = text.analysis
    lines = (stems if term.stemmed else words).split("\n")[: len(text.sentences)]
    needle = f" {' '.join(_tokens(term, text.language))}{'' if term.prefix else ' '}"
    found = [position for position, line in enumerate(lines) if needle in line]
    if found or len(term.words) == 1:
        return found
    # A phrase may run over what was taken for the end of a sentence, as in "St. Veit".
    return [
        position
        for position, (line, following) in enumerate(pairwise(lines))
        if needle in line + following[1:]
    ]


def _occurrences(text: str, language: str, terms: list[Term]) -> Iterator[Span]:
    located = locate_words(text) if terms else []
    words, spans = [word for word, _ in located], [span for _, span in located]
    stems = stem_words(words, language)
    for term in terms:
        *leading, last = _tokens(term, language)
        tokens = stems if term.stemmed else words
        for start, token in enumerate(tokens[len(leading) :]):
            end = start + len(leading)
            is_last = token.startswith(last) if term.prefix else token == last
            if is_last and tokens[start:end] == leading:
                yield spans[start][0], spans[end][1]


def _tokens(term: Term, language: str) -> list[str]:
    return stem_words(list(term.words), language) if term.stemmed else list(term.words)
