"""Files to take away: CSV, XLSX, RIS and BibTeX, all written from the same rows."""

from .download import Format, download
from .rows import Row, row_of

__all__ = ["Format", "Row", "download", "row_of"]
