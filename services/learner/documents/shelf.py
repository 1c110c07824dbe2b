"""A large collection's features, as files that are mapped into memory.

New features then take no memory while the old ones still serve, and a restart need not build them
again.
"""

import json
import os
import shutil
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save
from scipy.sparse import csr_array

from ...common.service import Platform
from .. import ranking
from ..ranking.features import Features
from ..ranking.linear import Rows
from ..ranking.space import Space
from ..tables import collections
from . import passages
from .stamps import Stamp

_FOLDER = "features"
_TYPES = {"values": "<f4", "columns": "<i4", "lengths": "<i4", "dense": "<f4", "pooled": "<f2"}


class Shelf:
    """Without a folder it keeps nothing: a replica would not hear that documents were deleted."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    @classmethod
    def of(cls, platform: Platform, collection_id: str) -> Shelf:
        return cls(platform.folder / _FOLDER / collection_id if platform.is_alone else None)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder for the next features. A file that is mapped outlasts its name."""
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self._folder) as draft:
            yield Path(draft)

    def keep(self, draft: Path, features: Features, stamp: Stamp) -> None:
        """Their rows must have been spilled into `draft`, and the shelf be otherwise clear."""
        if self._folder is None:
            return
        with (draft / "pooled").open("wb") as file:
            known = (vectors for vectors in features.pooled if vectors is not None)
            file.writelines(vectors.astype(_TYPES["pooled"]).tobytes() for vectors in known)
        (draft / "space").write_bytes(save({"encoded": features.encoded, **_flat(features.space)}))
        label = stamp, features.ids, features.rows.sparse.shape[1]
        (draft / "label").write_text(json.dumps(label))
        for path in draft.iterdir():  # or a power cut could leave whole names on torn files
            with path.open("rb") as written:
                os.fsync(written.fileno())
        draft.rename(self._folder / _version())

    def take(self, wanted: Stamp) -> tuple[Features, Stamp] | None:
        """The features that were kept, if they are whole and of the same texts and encoder."""
        if self._folder is None:
            return None
        folder = self._folder / _version()
        with suppress(OSError, ValueError, SafetensorError):
            stamp, ids, width = json.loads((folder / "label").read_text())
            if Stamp(*stamp).is_like(wanted):
                return _features(folder, ids, width), Stamp(*stamp)
        self.clear()
        return None

    def clear(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


def clear_leftovers(platform: Platform) -> None:
    """For a start: drafts, other versions' features, and those of deleted collections."""
    with platform.database.read() as tx:
        present = set(tx.scalars(sa.select(collections.c.id)))
    version = _version()  # now, since the code may be upgraded under us
    for folder in (platform.folder / _FOLDER).glob("*/*"):
        if folder.name != version or folder.parent.name not in present:
            shutil.rmtree(folder, ignore_errors=True)


def spill(folder: Path, parts: Iterable[Rows]) -> Rows:
    """As `Rows.stacked`, but each part is written out and let go as it comes."""
    names = "values", "columns", "lengths", "dense"
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in names}
        for part in parts:
            sparse = part.sparse
            arrays = sparse.data, sparse.indices, np.diff(sparse.indptr), part.dense
            for name, array in zip(names, arrays, strict=True):
                files[name].write(array.astype(_TYPES[name]).tobytes())
    return _rows(folder, sparse.shape[1])


def _features(folder: Path, ids: list[str], width: int) -> Features:
    arrays, rows = load_file(folder / "space"), _rows(folder, width)
    rows.sparse.check_format()  # SciPy's products trust the indices
    space, encoded = _built(Space, arrays), arrays["encoded"]
    if rows.dense.shape != (len(ids), space.anchors.shape[1]):
        raise ValueError("The rows are not whole.")
    known = iter(_mapped(folder, "pooled").reshape(encoded.sum(), *space.gist.centre.shape))
    return Features(ids, [next(known) if has else None for has in encoded.tolist()], space, rows)


def _rows(folder: Path, width: int) -> Rows:
    ends = np.append(0, _mapped(folder, "lengths")).cumsum(dtype=np.int32)
    arrays = _mapped(folder, "values"), _mapped(folder, "columns"), ends
    sparse = csr_array(arrays, shape=(len(ends) - 1, width))
    return Rows(sparse, _mapped(folder, "dense").reshape(len(ends) - 1, -1))


def _mapped(folder: Path, name: str) -> NDArray[Any]:
    if not (folder / name).stat().st_size:  # which can't be mapped
        return np.empty(0, _TYPES[name])
    return np.asarray(np.memmap(folder / name, _TYPES[name], "c"))


def _flat(value: Any, path: str = "") -> dict[str, NDArray[Any]]:
    if not is_dataclass(value):
        return {path: np.ascontiguousarray(value)}
    parts = (_flat(getattr(value, field.name), f"{path}/{field.name}") for field in fields(value))
    return {name: array for part in parts for name, array in part.items()}


def _built(kind: Any, arrays: Mapping[str, NDArray[Any]], path: str = "") -> Any:
    if path in arrays:
        return arrays[path]
    return kind(*(_built(field.type, arrays, f"{path}/{field.name}") for field in fields(kind)))


@cache
def _version() -> str:
    """Features that other code made are not looked at."""
    sources = [
        Path(__file__),
        Path(passages.__file__),
        *sorted(Path(ranking.__file__).parent.glob("*.py")),
    ]
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"
