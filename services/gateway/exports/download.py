"""An export as an HTTP response."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, Literal
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from .bibtex import write_bibtex
from .ris import write_ris
from .rows import Row
from .sheets import write_csv, write_xlsx

Format = Literal["csv", "ris", "xlsx", "bibtex"]

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMATS = {
    "csv": (write_csv, "csv", "text/csv"),
    "ris": (write_ris, "ris", "application/x-research-info-systems"),
    "xlsx": (write_xlsx, "xlsx", _XLSX),
    "bibtex": (write_bibtex, "bib", "application/x-bibtex"),
}


def download(rows: Iterable[Row], format: Format, name: str) -> StreamingResponse:
    """The file is finished before it is sent, so a failure is an error and never a short file."""
    write, extension, media_type = _FORMATS[format]
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        write(rows, file)
        on_failure.pop_all()
    stem = "-".join(re.findall(r"\w+", name.lower()))[:60] or "export"
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(stem)}.{extension}",
        "Content-Length": str(file.tell()),
    }
    return StreamingResponse(_contents(file), media_type=media_type, headers=headers)


def _contents(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(2**20):
            yield block
