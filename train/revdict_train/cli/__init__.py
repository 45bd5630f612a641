"""`revdict-train`. It imports the heavy libraries late, so that `--help` works without them."""

from pathlib import Path
from typing import TextIO

import click

from revdict import __version__
from revdict.bundle import Bundle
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
_descriptions = click.option(
    "--descriptions",
    type=options.FOLDER,
    default="descriptions",
    show_default=True,
    help="The folder of model-written texts, as a clone of revdict has it.",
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
    "--spacy",
    default="en_core_web_lg",
    show_default=True,
    help="A spaCy model with word vectors, by name or folder.",
)
@_descriptions
@click.option(
    "--base",
    type=options.FOLDER,
    help="A bundle whose encoder and entry vectors are kept, which saves most of the time.",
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
    spacy: str,
    descriptions: Path,
    base: Path | None,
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

    kept = Bundle(base) if base else None
    chosen = pipeline.Options(dictd, descriptions, encoder, spacy, kept, hold_out, cache, seed)
    pipeline.build(chosen, destination)
    click.echo(f"Built {destination}")


@commands.command()
@click.argument("destination", type=options.FOLDER)
@_dictd
@_descriptions
@click.option(
    "--spellings",
    type=click.File(encoding="utf-8", errors="replace"),
    multiple=True,
    help="A spelling checker's list, one word a line, to vouch for rare words. Can be repeated.",
)
@options.seed
def wordlist(
    destination: Path, dictd: Path, descriptions: Path, spellings: tuple[TextIO, ...], seed: int
) -> None:
    """Draw lists of words to write descriptions and meanings for, into DESTINATION."""
    with options.train_extra():
        from revdict_train import corpus, headwords
        from revdict_train.lexicon.inflections import Inflector
        from revdict_train.queries import rows
        from revdict_train.sources import wiktionary, wordnet
        from revdict_train.wordlist import draw

    if destination.exists() and any(destination.iterdir()):
        raise RevdictError(f"{destination} is not empty: choose another folder")
    entries = wordnet.read() + wiktionary.read(dictd)
    draw(entries, Inflector(wordnet.read_exceptions()), destination, seed)
    known = {line.strip() for file in spellings for line in file}
    recalled = [x for path in descriptions.glob("recalled/*.txt") for (x,) in rows(path, 1)]
    headwords.draw(corpus.completed(entries), known, recalled, destination, seed)


def main() -> None:
    run(commands)
