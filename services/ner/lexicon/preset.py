"""The archaeology preset: its types, starter gazetteer and seed corpus."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .entity import Entity, Match, Name
from .gazetteer import read_gazetteer
from .names import NameIndex

ARCHAEOLOGY_TYPES = {
    "site": "A named archaeological site: Grotta di Fumane, Heuneburg",
    "place": "A town, region, country, river or mountain: Bolzano, South Tyrol",
    "culture": "An archaeological culture or an ancient people: Polada culture, Etruscans",
    "period": "A named stretch of time: Late Bronze Age, Holocene",
    "date": "A year, century or measured age: 2200–1600 BC, 4550 ± 40 BP",
    "artefact": "A kind of made object: fibula, arrowhead",
    "material": "What an object is made of: flint, amber",
    "person": "A named person, outside a citation",
    "organisation": "A museum, university, agency or firm",
    "citation": "A reference to another work: Bagolini et al. 1984",
}

# The type of phrases that hide a name but mean something else: `gold standard`, `New Mexico`.
NOTHING = "nothing"

DATA = files(__name__.rsplit(".", 2)[0]) / "data"
_MARKED = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")
# How a culture that is named after a place is written, so that the gazetteer lists it once.
_CULTURE_OF = {
    "en": ["{} culture", "{} group", "{} facies"],
    "it": ["cultura di {}", "cultura {}", "facies di {}", "facies {}", "gruppo di {}"],
    "de": ["{}-Kultur", "{}kultur", "{}er Kultur", "{}-Gruppe", "{}er Gruppe"],
    "fr": ["culture de {}", "culture du {}", "groupe de {}", "civilisation de {}"],
    "nl": ["{}-cultuur", "{}cultuur"],
}


class Example(NamedTuple):
    """A sentence with all its mentions."""

    text: str
    spans: list[Match]


def seed_corpus(language: str) -> list[Example]:
    """Model-labelled sentences that teach a new collection's tagger the preset's types."""
    source = DATA / "seed" / f"{language}.txt"
    if not (language.isalpha() and source.is_file()):
        return []
    lines = source.read_text("utf-8").splitlines()
    return [read_marked(line) for line in lines if line and not line.startswith("#")]


def read_marked(line: str) -> Example:
    """Reads `A [flint](material) [blade](artefact).`"""
    plain, *rest = _MARKED.split(line)
    spans = []
    for words, entity_type, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans.append(Match(len(plain), len(plain) + len(words), entity_type))
        plain += words + after
    return Example(plain, spans)


@cache
def starter_index() -> NameIndex:
    """Each file of the starter gazetteer is named for the type of its entries."""
    entities = []
    for source in sorted((DATA / "gazetteer").iterdir(), key=lambda source: source.name):
        entity_type = source.name.removesuffix(".csv")
        gazetteer = read_gazetteer(source.read_bytes(), source.name, [entity_type], entity_type)
        # Names here are unique, so an id need not change when its coordinates are corrected.
        entities += [
            _with_culture_names(replace(entity, id=entity.id.partition("@")[0]))
            for entity in gazetteer.entities
        ]
    return NameIndex(entities)


def _with_culture_names(entity: Entity) -> Entity:
    if entity.type != "culture":
        return entity
    eponyms = [name.text for name in entity.names if not name.language]
    spelt_out = [
        Name(wording.format(eponym), language)
        for eponym in eponyms
        for language, wordings in _CULTURE_OF.items()
        for wording in wordings
    ]
    name = f"{entity.name} culture" if entity.name in eponyms else entity.name
    return replace(entity, name=name, names=(*entity.names, *spelt_out))
