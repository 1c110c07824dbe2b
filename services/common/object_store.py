"""Blobs in an object store, such as S3, at an fsspec URL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, BinaryIO, cast

import fsspec

from .blobs import Blobs, checked, missing
from .errors import GreylingError, Unavailable


class ObjectStore(Blobs):
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")

    def write(self, key: str, content: bytes | Iterable[bytes]) -> None:
        # Content that breaks off must not be stored, so it is all gathered before any is sent.
        with NamedTemporaryFile() as draft:
            draft.writelines([content] if isinstance(content, bytes) else content)
            draft.flush()
            with self._at(key) as (store, path):
                store.put_file(draft.name, path)

    @contextmanager
    def local(self, key: str) -> Iterator[Path]:
        with NamedTemporaryFile() as copy:
            with self._at(key) as (store, path):
                store.get_file(path, copy.name)
            yield Path(copy.name)

    def open(self, key: str) -> BinaryIO:
        with self._at(key) as (store, path):
            return cast(BinaryIO, store.open(path, "rb"))

    def read(self, key: str) -> bytes:
        with self._at(key) as (store, path):
            return cast(bytes, store.cat_file(path))

    def exists(self, key: str) -> bool:
        with self._at(key) as (store, path), suppress(FileNotFoundError):
            # Not `isfile`, which takes an outage for a no.
            return bool(store.info(path)["type"] == "file")
        return False

    def keys(self) -> list[str]:
        with self._at(None) as (store, root):
            return sorted(path.removeprefix(f"{root}/") for path in store.find(root))

    def delete(self, key: str) -> None:
        with self._at(key) as (store, path):
            if found := store.find(path):
                store.rm(found)

    @contextmanager
    def _at(self, key: str | None) -> Iterator[tuple[Any, str]]:
        try:
            # Other replicas write too, so a remembered listing would be wrong.
            store, root = fsspec.url_to_fs(self._url, use_listings_cache=False)
            yield store, root if key is None else f"{root}/{checked(key)}"
        except GreylingError:
            raise
        except FileNotFoundError:
            raise missing(key or self._url) from None
        except Exception as error:  # each store's client has errors of its own
            raise Unavailable(f"The object store can't be used just now: {error}") from error
