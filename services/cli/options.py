"""Checks on a command's options, made before work that may take hours."""

import os
from pathlib import Path

from ..common.errors import InvalidInput

_PLOT_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")


def language_code(code: str) -> str:
    if code and not (len(code) == 2 and code.isalpha()):
        raise InvalidInput(f"--language takes a two-letter code, such as it, not “{code}”.")
    return code.lower()


def check_writable(option: str, path: Path | None) -> None:
    if path and not os.access(path.parent, os.W_OK):
        raise InvalidInput(f"{option} can't write in {path.parent}. Does the folder exist?")


def check_plot(path: Path | None) -> None:
    if path and path.suffix.lower() not in _PLOT_FORMATS:
        raise InvalidInput(f"--plot takes a name that ends in {', '.join(_PLOT_FORMATS)}.")
    check_writable("--plot", path)
