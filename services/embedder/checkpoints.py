"""Finding a model's files, and reading how it turns word pieces into a sentence vector."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub

from ..common.errors import InvalidInput, Unavailable

# A repository often holds its weights in five formats. We take the one that can't run code.
_FILES = ["*.json", "model*.safetensors", "vocab.txt", "merges.txt", "*.model"]
_OTHER_FORMATS = ["onnx/*", "openvino/*", "coreml/*"]
# The hub's cache is shared. An interrupted download, or a program that wanted only the weights,
# leaves a folder that would load and then pool wrongly, so we mark the ones we have completed.
_COMPLETE = ".greyling-complete"
_POOLING_FLAGS = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}


def fetch(model: str | Path) -> Path:
    """The folder of a model, downloaded with a progress bar if it is a hub name not yet cached."""
    if Path(model, "config.json").is_file():
        return Path(model)
    if Path(model).is_dir() or Path(model).is_absolute():
        raise Unavailable(f"There is no model at {model}: a model's folder holds a config.json.")
    try:
        return _cached(str(model)) or _download(str(model))
    except Exception as error:  # the hub client raises its own, httpx's and the system's errors
        cause = str(error).partition("\n")[0].rstrip(".")
        raise Unavailable(
            f"The model {model} is not a folder and could not be downloaded from the Hugging Face "
            f"hub ({cause}). Check its name and the network, or name a folder that holds it."
        ) from error


def _cached(name: str) -> Path | None:
    config = huggingface_hub.try_to_load_from_cache(name, "config.json")
    if isinstance(config, str) and Path(config).with_name(_COMPLETE).exists():
        return Path(config).parent
    return None


def _download(name: str) -> Path:
    # Mirrors of the hub advise a timeout of decades, which overflows in the client's httpcore2.
    limits = huggingface_hub.constants
    limits.HF_HUB_ETAG_TIMEOUT = min(limits.HF_HUB_ETAG_TIMEOUT, 24 * 3600)
    # Unlike the download, this fails when offline, rather than settle for what is in the cache.
    huggingface_hub.model_info(name, timeout=30)
    folder = Path(
        huggingface_hub.snapshot_download(
            name, allow_patterns=_FILES, ignore_patterns=_OTHER_FORMATS
        )
    )
    (folder / _COMPLETE).touch()
    return folder


@dataclass(frozen=True)
class Recipe:
    """What sentence-transformers does around the transformer. The defaults suit a plain model."""

    pooling: str = "mean"
    normalise: bool = False
    max_pieces: int | None = None

    @classmethod
    def read(cls, folder: Path) -> Recipe:
        modules = _read(folder / "modules.json") or []
        paths = {module["type"].rpartition(".")[2]: module["path"] for module in modules}
        if others := paths.keys() - {"Transformer", "Pooling", "Normalize"}:
            raise InvalidInput(
                f"The model in {folder} has a {min(others)} module, which is not supported."
            )
        return cls(
            pooling=_pooling(folder / paths["Pooling"]) if "Pooling" in paths else "mean",
            normalise="Normalize" in paths,
            max_pieces=_read(folder / "sentence_bert_config.json").get("max_seq_length"),
        )


def _pooling(folder: Path) -> str:
    config = _read(folder / "config.json")
    flags = [flag for flag, on in config.items() if flag.startswith("pooling_mode_") and on]
    mode = config.get("pooling_mode") or "+".join(_POOLING_FLAGS.get(f, f) for f in flags)
    if mode not in _POOLING_FLAGS.values():
        raise InvalidInput(f"The model in {folder.parent} pools by {mode}; use mean or CLS.")
    return str(mode)


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
