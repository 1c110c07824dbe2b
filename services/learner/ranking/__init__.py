"""Ordering a collection by what a review's decisions teach. Imports neither gRPC nor SQL."""

from .corpus import Corpus
from .highlights import Highlight, Highlighter, digest
from .methods import METHODS, Method, method_named
from .passage import Passage
from .ranker import Ranker
from .refresh import Hbm, Refresh, RefreshPlan

__all__ = [
    "METHODS",
    "Corpus",
    "Hbm",
    "Highlight",
    "Highlighter",
    "Method",
    "Passage",
    "Ranker",
    "Refresh",
    "RefreshPlan",
    "digest",
    "method_named",
]
