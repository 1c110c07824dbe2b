"""Examples written as `A [flint](material) blade.`"""

from dataclasses import replace
from functools import cache

from greyling.embedder.encoder import Encoder
from greyling.ner.lexicon.preset import read_marked
from greyling.ner.settings import NerSettings
from greyling.ner.tagging.sentences import Example, Sentence, Span
from greyling.ner.tagging.vectors import encode

FINDS = [
    "A bronze [axe](find) was found near [Trento](place).",
    "The [dagger](find) lay beside the skull.",
    "Excavations at [Bolzano](place) began in the spring.",
    "Two [arrowheads](find) came from the upper layer.",
    "The museum of [Riva del Garda](place) keeps the [sword](find).",
    "Nothing was found in the second trench.",
    "A broken [spear](find) is reported from [Verona](place).",
    "The road to [Innsbruck](place) crosses the pass.",
    "We recovered a [knife](find) from the ditch.",
    "The samples were washed and dried.",
    "Another [necklace](find) was unearthed at [Merano](place).",
    "The valley north of [Brescia](place) has not been surveyed.",
    "Each grave held a [bracelet](find) or a [ring](find).",
    "The results are discussed in the last section.",
    "Farmers from [San Michele](place) handed in a [helmet](find).",
]


def example(line, checked=None):
    text, spans = read_marked(line)
    return Example(Sentence.of(text), [Span(s.start, s.end, s.type) for s in spans], checked)


def encoded(lines, checked=None):
    examples = [example(line, checked) for line in lines]
    sentences = encode([each.sentence for each in examples], _encoder())
    return [replace(each, sentence=s) for each, s in zip(examples, sentences, strict=True)]


def quoted(sentence, spans):
    return [(sentence.text[span.start : span.end], span.type) for span in spans]


@cache
def _encoder():
    return Encoder(NerSettings().word_encoder)
