"""What is known before anyone answers a question: gazetteers, dates, towns and the preset."""

from .entity import Entity, Match, Name
from .folding import name_key
from .gazetteer import Gazetteer, read_gazetteer
from .lexicon import Lexicon
from .preset import ARCHAEOLOGY_TYPES, Example, seed_corpus

__all__ = [
    "ARCHAEOLOGY_TYPES",
    "Entity",
    "Example",
    "Gazetteer",
    "Lexicon",
    "Match",
    "Name",
    "name_key",
    "read_gazetteer",
    "seed_corpus",
]
