"""The Hierarchical BERT Model (Lu et al. 2021): a transformer over a document's sentences."""

from .model import Hbm
from .sizes import SIZES, Size

__all__ = ["SIZES", "Hbm", "Size"]
