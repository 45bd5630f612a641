"""`revdict-train`. It imports the heavy libraries late, so that `--help` works without them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from revdict import __version__
from revdict.cli.running import run
from revdict.errors import RevdictError

_FOLDER = click.Path(path_type=Path, file_okay=False)

_dictd = click.option(
    "--dictd",
    type=_FOLDER,
    default="/usr/share/dictd",
    show_default=True,
    help="The folder with the FreeDict and GCIDE files.",
)
_seed = click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="Seeds every draw."
)


@contextmanager
def _train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise RevdictError(
            f"this command needs the train extra ({error.name} is missing): "
            'run `pip install ".[train]"` in a clone of revdict'
        ) from error


@click.group("revdict-train", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="revdict-train", message="%(prog)s %(version)s")
def commands() -> None:
    """Build revdict's data."""


@commands.command()
@click.argument("destination", type=_FOLDER)
@_dictd
@click.option(
    "--encoder",
    default="sentence-transformers/all-mpnet-base-v2",
    show_default=True,
    help="An MPNet sentence-transformers model, by name or folder.",
)
@click.option(
    "--descriptions", type=_FOLDER, help="A folder of lists/ and written/, to replace ours."
)
@click.option(
    "--hold-out",
    type=click.Path(path_type=Path),
    multiple=True,
    help="An evaluation file. Nothing close to its rows is trained on. Can be repeated.",
)
@click.option(
    "--cache", type=_FOLDER, help="Where stages are kept.  [default: the user's cache folder]"
)
@_seed
def build(
    destination: Path,
    dictd: Path,
    encoder: str,
    descriptions: Path | None,
    hold_out: tuple[Path, ...],
    cache: Path | None,
    seed: int,
) -> None:
    """Build a bundle in DESTINATION. If it is interrupted, the same command resumes.

    \b
    Example:
      revdict-train build my-bundle
      revdict --data my-bundle "a young dog"
    """
    with _train_extra():
        from platformdirs import user_cache_path

        from revdict_train import build as pipeline
        from revdict_train.queries import DESCRIPTIONS

    cache = cache or user_cache_path("revdict")
    options = pipeline.Options(dictd, descriptions or DESCRIPTIONS, encoder, hold_out, cache, seed)
    pipeline.build(options, destination)
    click.echo(f"Built {destination}")


@commands.command()
@click.argument("destination", type=_FOLDER)
@_dictd
@_seed
def wordlist(destination: Path, dictd: Path, seed: int) -> None:
    """Draw lists of words to write descriptions for, into DESTINATION."""
    with _train_extra():
        from revdict_train.lexicon.inflections import Inflector
        from revdict_train.sources import wiktionary, wordnet
        from revdict_train.wordlist import draw

    if destination.exists() and any(destination.iterdir()):
        raise RevdictError(f"{destination} is not empty: choose another folder")
    entries = wiktionary.read(dictd)
    draw(wordnet.read() + entries, Inflector(wordnet.read_exceptions()), destination, seed)


def main() -> None:
    run(commands)
