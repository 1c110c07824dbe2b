"""Gazetteer and date tagging of abstracts, with the starter alone and with large gazetteers.

python -m benchmarks.lexicon DATA
"""

import time
from itertools import islice
from pathlib import Path

import typer

from greyling.ingest.reading.extracted import Extracted
from greyling.ingest.reading.files import read_file
from greyling.ner.lexicon import ARCHAEOLOGY_TYPES, Entity, Lexicon, read_gazetteer

RECORDS_PER_SET = 300


def main(data: Path) -> None:
    texts = abstracts(data / "screening")
    start = time.process_time()
    Lexicon().named("Trento")
    print(f"starter and towns loaded in {time.process_time() - start:.1f} s\n")
    print("| entries added | CPU s to read and index | abstracts a CPU s | words a CPU s |")
    print("|---|---|---|---|")
    for paths in ([], sorted((data / "gazetteers").glob("*.tsv"))):
        start = time.process_time()
        entities = [entity for path in paths for entity in entries(path)]
        lexicon = Lexicon(entities)
        built = time.process_time()
        for text in texts:
            lexicon.find(text, "en")
        rate = len(texts) / (time.process_time() - built)
        words = rate * sum(len(text.split()) for text in texts) / len(texts)
        print(f"| {len(entities):,} | {built - start:.1f} | {rate:,.0f} | {words:,.0f} |")


def entries(path: Path) -> list[Entity]:
    return read_gazetteer(path.read_bytes(), path.name, ARCHAEOLOGY_TYPES).entities


def abstracts(folder: Path) -> list[str]:
    paths = [path for path in sorted(folder.glob("*.csv")) if not path.name.startswith("long_")]
    items = (
        item for path in paths for item in islice(read_file(path, segment=False), RECORDS_PER_SET)
    )
    return [item.text for item in items if isinstance(item, Extracted)]


if __name__ == "__main__":
    typer.run(main)
