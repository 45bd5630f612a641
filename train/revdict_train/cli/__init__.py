"""`revdict-train`. It imports the heavy libraries late, so that `--help` works without them."""

from pathlib import Path

import click

from revdict import __version__
from revdict.cli.running import run
from revdict.errors import RevdictError
from revdict_train.cli import options, paper

_dictd = click.option(
    "--dictd",
    type=options.FOLDER,
    default="/usr/share/dictd",
    show_default=True,
    help="The folder with the FreeDict and GCIDE files.",
)


@click.group("revdict-train", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="revdict-train", message="%(prog)s %(version)s")
def commands() -> None:
    """Build revdict's data, and rerun the paper."""


for command in (paper.paper, paper.systems, paper.vectors):
    commands.add_command(command)


@commands.command()
@click.argument("destination", type=options.FOLDER)
@_dictd
@click.option(
    "--encoder",
    default="sentence-transformers/all-mpnet-base-v2",
    show_default=True,
    help="An MPNet sentence-transformers model, by name or folder.",
)
@click.option(
    "--descriptions", type=options.FOLDER, help="A folder of lists/ and written/, to replace ours."
)
@click.option(
    "--hold-out",
    type=click.Path(path_type=Path),
    multiple=True,
    help="An evaluation file. Nothing close to its rows is trained on. Can be repeated.",
)
@options.cache
@options.seed
def build(
    destination: Path,
    dictd: Path,
    encoder: str,
    descriptions: Path | None,
    hold_out: tuple[Path, ...],
    cache: Path,
    seed: int,
) -> None:
    """Build a bundle in DESTINATION. If it is interrupted, the same command resumes.

    \b
    Example:
      revdict-train build my-bundle
      revdict --data my-bundle "a young dog"
    """
    with options.train_extra():
        from revdict_train import build as pipeline
        from revdict_train.queries import DESCRIPTIONS

    chosen = pipeline.Options(dictd, descriptions or DESCRIPTIONS, encoder, hold_out, cache, seed)
    pipeline.build(chosen, destination)
    click.echo(f"Built {destination}")


@commands.command()
@click.argument("destination", type=options.FOLDER)
@_dictd
@options.seed
def wordlist(destination: Path, dictd: Path, seed: int) -> None:
    """Draw lists of words to write descriptions for, into DESTINATION."""
    with options.train_extra():
        from revdict_train.lexicon.inflections import Inflector
        from revdict_train.sources import wiktionary, wordnet
        from revdict_train.wordlist import draw

    if destination.exists() and any(destination.iterdir()):
        raise RevdictError(f"{destination} is not empty: choose another folder")
    entries = wiktionary.read(dictd)
    draw(wordnet.read() + entries, Inflector(wordnet.read_exceptions()), destination, seed)


def main() -> None:
    run(commands)
