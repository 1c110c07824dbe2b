"""Runs the benchmarks one after another, each in a process of its own.

python -m benchmarks DATA [NAME...]
"""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

_KEPT = "build/benchmarks"  # what one benchmark leaves for another, or for its next run
_SMALL_ENCODER = "google/bert_uncased_L-2_H-128_A-2"

ARGUMENTS = {
    "importing": "",
    "scale": "",
    "long_report": "",
    "crowd": "",
    "limits": "",
    "encoder": "",
    "screening": f"--orders {_KEPT}/blend",
    "stopping": f"{_KEPT}/blend",
    "screening_speed": "",
    "shortlist": "",
    "hbm": "",
    "highlights": "",
    "screening_methods": f"sep_2021 long_reuters_livestock --runs 1 --encoder {_SMALL_ENCODER}",
    "tagger_accuracy": "",
    "entities": "",
    "lexicon": "",
    "reading": "",
    "duplicates": "--peer",
    "search": f"{_KEPT}/search",
    "ray_encoding": "",
}


def main(data: Path, names: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    if unknown := set(names or ()) - ARGUMENTS.keys():
        raise typer.BadParameter(f"{unknown.pop()} is not among: {', '.join(ARGUMENTS)}")
    Path(_KEPT).mkdir(parents=True, exist_ok=True)
    failed = []
    for name in names or ARGUMENTS:
        print(f"\n## {name}\n", flush=True)
        wrapper = ["tests/cluster/isolated"] if name == "ray_encoding" else []
        command = [*wrapper, sys.executable, "-m", f"benchmarks.{name}", data]
        if subprocess.run([*command, *ARGUMENTS[name].split()]).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    typer.run(main)
