"""Fetching web addresses for `greyling upload --urls`. The portal itself never fetches one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import httpx

from ..common.decoding import decode
from ..common.errors import InvalidInput, TooLarge

MAX_BYTES = 2**30


def addresses_in(listing: Path | None) -> list[str]:
    """One to a line. Blank lines, and those that start with `#`, are passed over."""
    lines = [line.strip() for line in decode(listing.read_bytes()).splitlines()] if listing else []
    return [line for line in lines if line and not line.startswith("#")]


@contextmanager
def fetched(address: str) -> Iterator[tuple[str, IO[bytes], dict[str, str]]]:
    """The name, content and metadata of what is at the address."""
    if not re.match("(?i)https?://", address):
        raise InvalidInput("It is not an address that starts with http:// or https://.")
    with TemporaryFile() as content:
        try:
            url = _download(address, content)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise InvalidInput(f"It could not be fetched ({error}).") from None
        content.seek(0)
        name = url.path.rstrip("/").rpartition("/")[2] or url.host
        yield name, content, {"url": str(url.copy_with(username=None, password=None))}


def _download(address: str, content: IO[bytes]) -> httpx.URL:
    headers = {"User-Agent": "Greyling"}
    with httpx.stream("GET", address, headers=headers, follow_redirects=True, timeout=60) as reply:
        if not reply.is_success:
            raise InvalidInput(f"The site replied {reply.status_code} {reply.reason_phrase}.")
        for block in reply.iter_bytes():
            content.write(block)
            if content.tell() > MAX_BYTES:
                raise TooLarge(f"It is larger than {MAX_BYTES // 2**20:,} MiB.")
        return reply.url
