"""A labelled file, made ready for replay: read by ingest, encoded by the embedder."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from ..common.caches import cache_folder
from ..common.errors import InvalidInput
from ..ingest.collections import MULTILINGUAL_ABOVE
from ..ingest.reading.extracted import Extracted, Failure
from ..ingest.reading.files import read_part
from ..learner.ranking import Passage
from ..learner.ranking.passage import Labels
from ..learner.settings import LearnerSettings
from ..learner.simulation.replay import Simulator
from ..learner.simulation.vector_cache import VectorCache

if TYPE_CHECKING:
    from ..embedder.encoder import Encoder
    from ..embedder.tuning import TunedEncoder


@dataclass(frozen=True)
class LabelledSet:
    documents: list[Passage]
    labels: Labels
    multilingual: bool

    @classmethod
    def read(cls, path: Path) -> Self:
        records = [_labelled(item) for item in read_part(path, path.name)]
        labels = np.array([record.label == "relevant" for record in records])
        if labels.all() or not labels.any():
            raise InvalidInput(f"{path.name} needs both relevant and irrelevant records.")
        if not any(record.sentences for record in records):
            raise InvalidInput(f"{path.name} has no text: it needs titles or abstracts.")
        return cls([_passage(record) for record in records], labels, _is_multilingual(records))

    def encoder_in(self, settings: LearnerSettings) -> str:
        """The encoder that the portal would pin for these documents."""
        if self.multilingual:
            return settings.multilingual_sentence_encoder
        return settings.sentence_encoder

    def encoded(
        self, encoder: str, folder: Path | None, report: Callable[[int, int], None]
    ) -> Self:
        """With sentence vectors. No model is loaded if all of them are cached in `folder`."""
        model = cache(partial(_load_encoder, encoder))
        store = VectorCache(
            (folder or cache_folder()) / "vectors", encoder, lambda texts: model().sentences(texts)
        )
        # An encoder ignores how words are spaced, so its cache should too.
        sentences = [" ".join(s.split()) for document in self.documents for s in document.sentences]
        ends = np.cumsum([len(document.sentences) for document in self.documents])
        parts = np.split(store.vectors(sentences, report), ends[:-1])
        documents = zip(self.documents, parts, strict=True)
        return replace(self, documents=[replace(d, vectors=vectors) for d, vectors in documents])

    def simulator(self, encoder: str, hbm_size: str) -> Simulator:
        from ..embedder.hbm.model import Hbm

        return Simulator(self.documents, Hbm(hbm_size), partial(_load_tunable, encoder))


def _labelled(item: Extracted | Failure) -> Extracted:
    if isinstance(item, Failure):
        raise InvalidInput(f"{item.place}: {item.cause}")
    if item.label not in ("relevant", "irrelevant"):
        raise InvalidInput(
            f"{item.place} is labelled neither relevant nor irrelevant. A simulation needs a table "
            "or export in which every record is, such as a CSV with a `label` column of 1 and 0."
        )
    return item


def _passage(record: Extracted) -> Passage:
    sentences = [record.text[span.start : span.end] for span in record.sentences]
    return Passage(sentences, record.metadata.title)


def _is_multilingual(records: list[Extracted]) -> bool:
    foreign = (record for record in records if record.metadata.language not in ("en", ""))
    size = sum(len(record.text) for record in records)
    return sum(len(record.text) for record in foreign) > MULTILINGUAL_ABOVE * size


def _load_encoder(name: str) -> Encoder:
    from ..embedder.encoder import Encoder

    return Encoder(name)


def _load_tunable(name: str, seed: int) -> TunedEncoder:
    from ..embedder.tuning import TunedEncoder

    return TunedEncoder(name, seed)
