"""`greyling ner`: scoring the tagger, and replaying the study of Alghamdi et al."""

import json
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from ..common.errors import InvalidInput
from .entities import export_annotations, import_annotations
from .options import check_plot, check_writable, language_code

if TYPE_CHECKING:
    from ..ner.tagging.scores import Score
    from ..ner.tagging.sentences import Example
    from .corpora import Preparation

app = typer.Typer(help="The entity tagger and its annotated data.", no_args_is_help=True)
app.command("import")(import_annotations)
app.command("export")(export_annotations)

Train = Annotated[Path, typer.Option(exists=True, dir_okay=False, help="CoNLL to learn from.")]
Test = Annotated[Path, typer.Option(exists=True, dir_okay=False, help="CoNLL to score on.")]
Language = Annotated[
    str, typer.Option(metavar="xx", callback=language_code, help="The language of both files.")
]
Plain = Annotated[bool, typer.Option("--plain", help="The paper's CRF, without word vectors.")]
EncoderName = Annotated[
    str | None, typer.Option(help="A hub name or a folder.", show_default="the portal's")
]
AsJson = Annotated[bool, typer.Option("--json", help="JSON in place of the table.")]


@app.command()
def evaluate(
    train: Train,
    test: Test,
    language: Language = "en",
    predictions: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the test file as tagged, in CoNLL.")
    ] = None,
    plain: Plain = False,
    encoder: EncoderName = None,
    as_json: AsJson = False,
) -> None:
    """Train a tagger, and report its strict span precision, recall and F1."""
    from rich.console import Console

    from ..ner.tagging import training
    from ..ner.tagging.conll import write_conll
    from ..ner.tagging.report import score_table
    from ..ner.tagging.scores import score
    from ..ner.tagging.sentences import Example

    check_writable("--predictions", predictions)
    if predictions and predictions.exists() and any(map(predictions.samefile, (train, test))):
        raise InvalidInput(f"--predictions would overwrite {predictions}. Name another file.")
    lessons, truths = _read(train, test)
    prepare = _preparation(language, plain, encoder)
    tagger = training.train(prepare(lessons), plain=plain)
    taggings = tagger.tag([example.sentence for example in prepare(truths)])
    if predictions:
        tagged = (Example(tagging.sentence, tagging.spans) for tagging in taggings)
        predictions.write_text(write_conll(tagged), encoding="utf-8")
    expected, found = [example.spans for example in truths], [t.spans for t in taggings]
    overall = score(expected, found)
    by_type = {name: score(expected, found, name) for name in sorted(_types(lessons + truths))}
    if as_json:
        types = {name: _described(each) for name, each in by_type.items()}
        typer.echo(json.dumps(_described(overall) | {"types": types}))
    else:
        Console().print(score_table("type", by_type | {"all types": overall}))


@app.command()
def simulate(
    train: Train,
    test: Test,
    language: Language = "en",
    start: Annotated[int, typer.Option(min=0, help="Random sentences known at the start.")] = 40,
    rounds: Annotated[int, typer.Option(min=1, help="Retrainings.")] = 5,
    batch: Annotated[int, typer.Option(min=1, help="Answers between retrainings.")] = 40,
    seed: Annotated[int, typer.Option(min=0, help="For every random choice.")] = 0,
    plot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Draw the learning curves to this file.")
    ] = None,
    plain: Plain = False,
    encoder: EncoderName = None,
    as_json: AsJson = False,
) -> None:
    """Replay the paper's four conditions and the portal's own, answering from --train."""
    from rich.console import Console

    from ..ner.tagging import report
    from ..ner.tagging.study import EXPERT, NON_EXPERT, SIMULATED, replay
    from .progress import progress_bars

    check_plot(plot)
    lessons, truths = _read(train, test)
    if start >= len(lessons):
        raise InvalidInput(
            f"--start leaves nothing to ask: {train.name} has {len(lessons)} sentences."
        )
    prepare = _preparation(language, plain, encoder)
    lessons, truths = prepare(Random(seed).sample(lessons, len(lessons))), prepare(truths)
    known, pool, curves = lessons[:start], lessons[start:], {}
    with progress_bars() as progress:
        for name, (selection, expert) in SIMULATED.items():
            errors = EXPERT if expert else NON_EXPERT
            run = replay(known, pool, selection, errors=errors, batch=batch, plain=plain, seed=seed)
            points = report.curve(run, rounds, truths)
            curves[name] = list(progress.track(points, rounds + 1, description=name))
    if as_json:
        for name, curve in curves.items():
            for answers, words, score in curve:
                line = {"condition": name, "answers": answers, "words": words}
                typer.echo(json.dumps(line | _described(score)))
    else:
        Console().print(report.study_table(curves), f"A non-expert {NON_EXPERT}.")
    if plot:
        report.plot(curves, plot)


def _read(train: Path, test: Path) -> tuple[list[Example], list[Example]]:
    from .corpora import read_corpus

    lessons, truths = read_corpus(train), read_corpus(test)
    if not _types(lessons):
        raise InvalidInput(f"{train.name} marks no entities, so there is nothing to learn.")
    if unknown := sorted(_types(truths) - _types(lessons)):
        typer.echo(f"warning: {train.name} has no example of {', '.join(unknown)}", err=True)
    return lessons, truths


def _preparation(language: str, plain: bool, encoder: str | None) -> Preparation:
    from .corpora import Preparation
    from .settings import read_settings

    if plain:
        return Preparation(language, None)
    from ..embedder.encoder import Encoder

    usual = read_settings().word_encoder_for(multilingual=language != "en")
    return Preparation(language, Encoder(encoder or usual))


def _types(examples: list[Example]) -> set[str]:
    return {span.type for example in examples for span in example.spans}


def _described(score: Score) -> dict[str, object]:
    return {"precision": score.precision, "recall": score.recall, "f1": score.f1}
