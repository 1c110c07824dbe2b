"""Exports of any size, dealt from the titles and sentences of real abstracts."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from greyling.ingest.reading.sentences import split_sentences

QUESTION = "Which studies use animal models of depression?"
_RELEVANT = ("bannach_brown_2019", "1")  # the set and the label that answer it

Kind = tuple[str, str]
Record = dict[str, str]


@cache
def prose(data: Path) -> tuple[list[tuple[Kind, str]], dict[Kind, list[str]]]:
    """The titles and the sentences of the sets of abstracts, by set and label."""
    titles, sentences = [], defaultdict(list)
    for path in sorted((data / "screening").glob("[!l]*.csv")):  # not the long_ sets
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                kind, text = (path.stem, row["label"]), " ".join(row["text"].split())
                titles.append((kind, row["title"]))
                sentences[kind] += [text[start:end] for start, end, *_ in split_sentences(text)]
    return titles, sentences


def write_export(path: Path, data: Path, size: int, decided: int = 0, seed: int = 0) -> Path:
    """As RIS or CSV, by the suffix. The first `decided` records carry their decision."""
    write = {".ris": _write_ris, ".csv": _write_csv}[path.suffix]
    write(path, _records(data, size, decided, seed))
    return path


def truth(document: dict) -> str:
    return "relevant" if document["doi"].endswith("1") else "irrelevant"


def _records(data: Path, size: int, decided: int, seed: int) -> Iterator[Record]:
    """Each is dealt from one set's relevant, or irrelevant, records, so that a ranker can learn."""
    titles, sentences = prose(data)
    words = defaultdict(list)
    for kind, title in titles:
        words[kind] += title.split()
    names = sorted({word.title() for some in words.values() for word in some if word.isalpha()})
    pick = random.Random(seed)
    kinds = [_RELEVANT, *(kind for kind, _ in pick.choices(titles, k=size - 1))]
    for number, kind in enumerate(kinds):
        label = str(int(kind == _RELEVANT))
        yield {
            "title": " ".join(pick.choices(words[kind], k=13)),
            "abstract": " ".join(pick.choices(sentences[kind], k=9)),
            "authors": "; ".join(f"{name}, A." for name in pick.choices(names, k=5)),
            "year": str(pick.randrange(1990, 2025)),
            "doi": f"10.5555/{seed}.{number}.{label}",
            "journal": f"Journal of {pick.choice(names)}",
            "included": label if number < decided else "",
        }


def _write_csv(path: Path, rows: Iterator[Record]) -> None:
    first = next(rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, first)
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)


def _write_ris(path: Path, rows: Iterator[Record]) -> None:
    tags = {"TI": "title", "AB": "abstract", "PY": "year", "DO": "doi", "JO": "journal"}
    notes = {"1": "N1  - ASReview_relevant\n", "0": "N1  - ASReview_irrelevant\n", "": ""}
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            file.write("TY  - JOUR\n")
            file.writelines(f"AU  - {author}\n" for author in row["authors"].split("; "))
            file.writelines(f"{tag}  - {row[name]}\n" for tag, name in tags.items())
            file.write(f"{notes[row['included']]}ER  - \n\n")
