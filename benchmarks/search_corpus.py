"""A large collection to search: real sentences, dealt into new abstracts, with synthetic mentions.

Names, places and years come from real gazetteers, and are drawn with Zipf's law.
"""

import csv
import random
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from benchmarks.records import prose
from greyling.search.index import Document, Mention, Sentence, Tagging
from greyling.search.words import split_words
from greyling_proto.v1 import search_pb2 as pb

MENTIONS_PER_WORD = 0.064  # as in ner/archaeo-en: 11,330 spans in 176,522 tokens
SENTENCES_PER_ABSTRACT = 9
AUTHORS = 150_000


class Corpus:
    def __init__(self, data: Path) -> None:
        self._random = random.Random(0)
        titles, sentences = prose(data)
        self._titles = [title for _, title in titles]
        self.sentences = [sentence for some in sentences.values() for sentence in some]
        self.entities = list(_read_entities(data / "gazetteers"))
        self._random.shuffle(self.entities)
        self._zipf = list(accumulate(1 / rank for rank in range(1, len(self.entities) + 1)))

    def document(self, collection_id: str, number: int) -> tuple[Document, Tagging]:
        pick = self._random
        parts = [pick.choice(self._titles), *pick.choices(self.sentences, k=SENTENCES_PER_ABSTRACT)]
        ends = accumulate(len(part) + 1 for part in parts)
        spans = [
            Sentence(end - len(part) - 1, end - 1) for part, end in zip(parts, ends, strict=True)
        ]
        citation = pb.Hit(
            id=f"{collection_id}-{number}",
            collection_id=collection_id,
            title=parts[0],
            authors=[f"Author{pick.randrange(AUTHORS)}, A." for _ in range(4)],
            year=pick.randint(1960, 2025),
            language=pick.choices(["en", "it", "de", "fr"], [85, 5, 5, 5])[0],
        )
        document = Document(citation, "1", " ".join(parts), spans)
        return document, Tagging(citation.id, "1", self._mentions(document))

    def _mentions(self, document: Document) -> list[Mention]:
        count = round(MENTIONS_PER_WORD * len(document.text.split()))
        entities = self._random.choices(self.entities, cum_weights=self._zipf, k=count)
        starts = [span.start for span in self._random.choices(document.sentences, k=count)]
        return [
            Mention(start, start + 5, entity, entity.start_year, entity.end_year)
            for start, entity in zip(starts, entities, strict=True)
        ]


def _read_entities(folder: Path) -> Iterator[pb.Entity]:
    for number, row in enumerate(_rows(folder / "places_pleiades.tsv")):
        if row["lat"]:
            place = {"lat": float(row["lat"]), "lon": float(row["lon"])}
            names = row["alt_names"].split("|")
            yield pb.Entity(
                id=f"site:{number}", type="site", name=row["name"], names=names, **place
            )
    for number, row in enumerate(_rows(folder / "periods_periodo.tsv")):
        if row["start_year"] and row["end_year"]:
            start, end = sorted(int(row[bound]) or -1 for bound in ("start_year", "end_year"))
            years = {"start_year": max(start, -3_300_000), "end_year": max(end, -3_300_000)}
            yield pb.Entity(id=f"period:{number}", type="period", name=row["label"], **years)
    for number, row in enumerate(_rows(folder / "terms_fish.tsv")):
        yield pb.Entity(id=f"term:{number}", type=row["kind"], name=row["label"])


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def searches(corpus: Corpus, each: int) -> dict[str, list[dict[str, object]]]:
    """The parameters of searches, by kind. Words are drawn as they occur, so common ones abound."""
    pick = random.Random(1)
    lines = [split_words(sentence) for sentence in pick.sample(corpus.sentences, 5000)]
    lines = [line for line in lines if len(line) > 8 and "".join(line).isascii()]
    commonest = Counter(word for line in lines for word in line).most_common(each)

    def run(length: int) -> str:
        line = pick.choice(lines)
        start = pick.randrange(len(line) - length)
        return " ".join(line[start : start + length])

    def word() -> str:
        return pick.choice([word for word in pick.choice(lines) if len(word) > 4] or ["study"])

    def filters() -> dict[str, object]:
        west, start = pick.randint(-5, 30), pick.randint(-5000, -1000)
        return {"bbox": f"{west},35,{west + 10},50", "from_year": start, "to_year": start + 900}

    makers = {
        "empty": lambda: {"q": ""},
        "one word": lambda: {"q": word()},
        "three words": lambda: {"q": run(3)},
        "phrase": lambda: {"q": f'"{run(pick.randint(2, 3))}"'},
        "boolean": lambda: {"q": f"({word()} OR {word()}) AND {word()} AND NOT {word()}"},
        "prefix": lambda: {"q": f"{word()[:4]}*"},
        "entity's name": lambda: {"q": pick.choice(corpus.entities[:200]).name},
        "word, area and years": lambda: {"q": word(), **filters()},
    }
    return {"commonest words": [{"q": word} for word, _ in commonest]} | {
        kind: [make() for _ in range(each)] for kind, make in makers.items()
    }
