"""The commands that rerun the paper."""

from collections.abc import Callable
from dataclasses import fields
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from revdict.bundle import Bundle
from revdict.cli.options import chosen, data
from revdict.evaluation import read_cases
from revdict.hill.deconf import ALPHA, DELTA
from revdict.paper import ENCODERS, SPACE, TARGETS, report
from revdict.paper.space import Space
from revdict_train.cli import options

if TYPE_CHECKING:
    from revdict_train.paper.material import Material
    from revdict_train.paper.recipes import Choice

_FILE = click.Path(path_type=Path, dir_okay=False, exists=True)
_POSITIVE = click.FloatRange(0, 100, min_open=True)


def _training(inputs: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    shared = [
        click.option("--encoder", type=click.Choice(ENCODERS), help="Only this encoder."),
        click.option("--target", type=click.Choice(TARGETS), help="Only this target."),
        click.option(
            "--loss", type=click.Choice(["cosine", "ranking", "softmax"]), help="Only this loss."
        ),
        click.option(
            "--inputs",
            type=click.Choice(["learned", "low-rank", "frozen"]),
            default=inputs,
            show_default=True,
            help="The word vectors that BoW and RNN read.",
        ),
        click.option("--epochs", type=click.IntRange(1), help="At most so many."),
        click.option("--margin", type=_POSITIVE, help="Of the ranking loss."),
        click.option(
            "--vectors",
            type=_FILE,
            help="word2vec text or binary, or KeyedVectors that you trust (they are pickles).",
        ),
        click.option(
            "--spacy",
            default="en_core_web_lg",
            show_default=True,
            help="The spaCy model, by name or folder, for the stand-in that replaces --vectors.",
        ),
        click.option("--alpha", type=_POSITIVE, default=ALPHA, show_default=True, help="Of Eq. 1."),
        click.option("--delta", type=_POSITIVE, default=DELTA, show_default=True, help="Of Eq. 1."),
        options.cache,
        options.seed,
        data,
    ]
    return lambda command: reduce(lambda wrapped, x: x(wrapped), reversed(shared), command)


def _prepare(base: Bundle, given: dict[str, Any]) -> tuple["Material", "Choice"]:
    with options.train_extra():
        from revdict_train.paper.material import Material, Options
        from revdict_train.paper.recipes import Choice

        choice = Choice(**{field.name: given.pop(field.name) for field in fields(Choice)})
        return Material(Options(base, **given)), choice


@click.command()
@click.argument("destination", type=options.FOLDER)
@click.option("--seen", type=_FILE, help="Definitions that are trained on.  [default: drawn]")
@click.option("--unseen", type=_FILE, help="Words that are never trained on.  [default: drawn]")
@click.option("--descriptions", type=_FILE, help="People's own descriptions.  [default: none]")
@click.option(
    "--bow-seeds", type=click.IntRange(1), default=3, show_default=True, help="Runs of each BoW."
)
@click.option(
    "--stock-encoder",
    default="sentence-transformers/all-MiniLM-L6-v2",
    show_default=True,
    help="A sentence encoder that was not tuned on WordNet, for the unseen tests.",
)
@_training(inputs="learned")
def paper(destination: Path, bow_seeds: int, **given: Any) -> None:
    """Rerun Table 1 of Pilehvar 2019, and write the results in DESTINATION.

    The test files are as `revdict evaluate` reads them. If it is interrupted, the same command
    resumes.

    \b
    Examples:
      revdict-train paper results
      revdict-train paper results --encoder bow --loss ranking --target sense
    """
    files = {name: given.pop(name) for name in ("seen", "unseen", "descriptions")}
    tests = {name: read_cases(path) for name, path in files.items() if path}
    with options.train_extra():
        from revdict_train.paper import summary, table, writing

    destination.mkdir(parents=True, exist_ok=True)
    material, choice = _prepare(Bundle(chosen("data")), given)
    results = summary.summarise(material, *table.run(material, choice, bow_seeds, tests))
    writing.write(results, destination)
    click.echo(report.markdown(report.table_1(results)))
    click.echo(f"Wrote results.md, results.json and results.png in {destination}")


@click.command()
@click.argument("destination", type=options.FOLDER)
@click.option(
    "--all-words", is_flag=True, help="Rank words that WordNet lacks too, as word targets."
)
@_training(inputs="low-rank")
def systems(destination: Path, **given: Any) -> None:
    """Train the paper's systems on all of WordNet, into a bundle in DESTINATION.

    Its other parts come from --data, or the bundle that is there, or the shipped one.

    \b
    Example:
      revdict-train systems my-bundle --vectors GoogleNews-vectors-negative300.bin.gz
      revdict --data my-bundle compare "a young dog"
    """
    with options.train_extra():
        from revdict_train import publish
        from revdict_train.paper import bundling

    publish.check_destination(destination)
    there = None if chosen("data") else publish.existing(destination)
    bundling.add_systems(*_prepare(there or Bundle(chosen("data")), given), destination)
    click.echo(f"Built {destination}")


@click.command()
@click.argument("target", type=click.Choice(TARGETS))
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--binary", is_flag=True, help="word2vec's binary format, in place of its text.")
@data
def vectors(target: str, file: Path, binary: bool) -> None:
    """Write a bundle's word, sense or supersense vectors in word2vec format.

    \b
    Example:
      revdict-train vectors sense senses.bin --binary
    """
    with options.train_extra():
        from revdict_train.paper.vectors import write

    space = Space(Bundle(chosen("data")).part(SPACE))
    table = space.vectors(target, np.arange(len(space.owners(target))))
    # A sense has no vector if neither its word nor any biasing word has one.
    points = np.flatnonzero(table.any(axis=1))
    write([space.name(target, point) for point in points.tolist()], table[points], file, binary)
    click.echo(f"Wrote {len(points):,} vectors to {file}")
