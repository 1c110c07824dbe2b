"""`greyling simulate`: how much reading each method would have saved on a finished review."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common.errors import InvalidInput
from .options import check_plot

if TYPE_CHECKING:
    from rich.progress import Progress

    from ..learner.ranking import Method
    from ..learner.simulation.replay import Simulator
    from .labelled import LabelledSet


def simulate(
    file: Annotated[
        Path,
        typer.Argument(exists=True, dir_okay=False, help="A table or export with every label."),
    ],
    method: Annotated[
        list[str] | None,
        typer.Option(help="A method, several with commas, or `all`.", show_default="blend"),
    ] = None,
    prior_rows: Annotated[
        str | None,
        typer.Option(help="Rows known at the start, from 0.", show_default="5 of each kind"),
    ] = None,
    batch: Annotated[int, typer.Option(min=1, help="Documents read between retrainings.")] = 10,
    seed: Annotated[
        list[str] | None, typer.Option(help="A seed, or several with commas.", show_default="0")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each run.")] = False,
    plot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Draw the coverage curves to this file.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="A hub name or a folder.", show_default="the portal's")
    ] = None,
    cache: Annotated[
        Path | None,
        typer.Option(
            file_okay=False, help="Keeps vectors between runs.", show_default="~/.cache/greyling"
        ),
    ] = None,
) -> None:
    """Replay a labelled set, and report each method's AUCC, WSS@95 and loss."""
    from rich.console import Console

    from ..learner.simulation import report
    from ..learner.simulation.priors import check_priors, draw_priors
    from .labelled import LabelledSet
    from .progress import progress_bars

    methods = _methods(method or ["blend"])
    seeds = _numbers("--seed", " ".join(seed or [])) or [0]
    priors = None if prior_rows is None else _numbers("--prior-rows", prior_rows)
    check_plot(plot)
    labelled = LabelledSet.read(file)
    labels = labelled.labels
    check_priors(priors or [], len(labels))

    runs = []
    with progress_bars() as progress:
        simulator = _prepare(labelled, methods, encoder, cache, progress)
        task = progress.add_task("", total=len(methods) * len(seeds) * len(labels))
        for chosen, number in ((chosen, number) for chosen in methods for number in seeds):
            progress.update(task, description=f"{chosen.name}, seed {number}")
            start = draw_priors(labels, number) if priors is None else priors
            order = []
            for row in simulator.replay(chosen, labels.item, start, batch, number):
                order.append(row)
                progress.advance(task)
            runs.append(report.Run(chosen.name, number, order, labels[order]))
    if as_json:
        typer.echo("\n".join(json.dumps(run.described()) for run in runs))
    else:
        typer.echo(f"{file.name}: {len(labels):,} documents, {labels.sum():,} relevant")
        Console().print(report.table(runs))
    if plot:
        report.plot(runs, file.stem, plot)


def _prepare(
    labelled: LabelledSet,
    methods: list[Method],
    encoder: str | None,
    cache: Path | None,
    progress: Progress,
) -> Simulator:
    from .settings import read_settings

    settings = read_settings()
    encoder = encoder or labelled.encoder_in(settings)
    if any(method.needs_vectors for method in methods):
        task = progress.add_task("Encoding sentences", total=None)
        labelled = labelled.encoded(
            encoder,
            cache,
            lambda done, total: progress.update(task, completed=done, total=total),
        )
        progress.remove_task(task)
    return labelled.simulator(encoder, settings.hbm_size)


def _methods(options: list[str]) -> list[Method]:
    from ..learner.ranking import METHODS, method_named

    names = [name.strip().lower() for option in options for name in option.split(",")]
    return [method_named(name) for name in (METHODS if "all" in names else dict.fromkeys(names))]


def _numbers(option: str, text: str) -> list[int]:
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise InvalidInput(f"{option} takes whole numbers from 0, such as 0,1,2; not {word!r}.")
    return [int(word) for word in words]
