"""A tagger as bytes: a safetensors file of weights, with its names as JSON. Nothing is pickled."""

import json
from dataclasses import asdict

import numpy as np
import safetensors
import safetensors.numpy

from ...common.errors import InvalidInput
from .crf import Crf
from .head import Head, Kernel
from .model import Tagger

# Weights suit only the features and kernel they were fitted to: count up when those change.
_FORMAT = 1


def to_bytes(tagger: Tagger) -> bytes:
    arrays = asdict(tagger.crf)
    if tagger.head:
        arrays |= asdict(tagger.head.kernel) | {"head_weights": tagger.head.weights}
    names = {
        "format": _FORMAT,
        "types": list(tagger.types),
        "features": list(arrays.pop("features")),
    }
    arrays["names"] = np.frombuffer(json.dumps(names).encode(), np.uint8)
    return safetensors.numpy.save({key: np.ascontiguousarray(a) for key, a in arrays.items()})


def from_bytes(data: bytes) -> Tagger:
    try:
        arrays = safetensors.numpy.load(data)
        names = json.loads(arrays.pop("names").tobytes())
        if names["format"] != _FORMAT:
            raise InvalidInput("This entity model is from another version of Greyling: retrain it")
        crf = Crf(
            {name: row for row, name in enumerate(names["features"])},
            arrays.pop("feature_weights"),
            arrays.pop("score_weights"),
            arrays.pop("transitions"),
        )
        head = None
        if "head_weights" in arrays:
            head = Head(Kernel(arrays["centre"], arrays["landmarks"]), arrays["head_weights"])
        return Tagger(names["types"], crf, head)
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InvalidInput(f"This entity model is damaged ({error}): retrain it") from error
