"""Annotated files, made ready for the tagger without a server."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..common.decoding import decode
from ..ner.lexicon import Lexicon
from ..ner.tagging.conll import read_conll
from ..ner.tagging.model import batches
from ..ner.tagging.sentences import Example, Sentence, Span
from ..ner.tagging.vectors import WordEncoder, encode
from .progress import progress_bars


def read_corpus(path: Path) -> list[Example]:
    return read_conll(decode(path.read_bytes()), path.name)


@dataclass(frozen=True)
class Preparation:
    """Adds the starter lexicon's matches and, given an encoder, word vectors.

    The matches are only features, so a corpus need not share the lexicon's types.
    """

    language: str
    encoder: WordEncoder | None
    lexicon: Lexicon = field(default_factory=Lexicon)

    def __call__(self, examples: Sequence[Example]) -> list[Example]:
        sentences = [self._looked_up(example.sentence) for example in examples]
        if self.encoder:
            with progress_bars() as progress:
                steps = progress.track(list(batches(sentences, 20_000)), description="Encoding")
                sentences = [sentence for step in steps for sentence in encode(step, self.encoder)]
        return [replace(e, sentence=s) for e, s in zip(examples, sentences, strict=True)]

    def _looked_up(self, sentence: Sentence) -> Sentence:
        found = self.lexicon.find(sentence.text, self.language)
        return replace(sentence, matches=[Span(m.start, m.end, m.type) for m in found])
