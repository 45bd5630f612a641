"""What the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from platformdirs import user_cache_path

from revdict.errors import RevdictError

FOLDER = click.Path(path_type=Path, file_okay=False)

seed = click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="Seeds every draw."
)
cache = click.option(
    "--cache",
    type=FOLDER,
    default=lambda: user_cache_path("revdict"),
    help="Where stages are kept.  [default: the user's cache folder]",
)


@contextmanager
def train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise RevdictError(
            f"this command needs the train extra ({error.name} is missing): "
            'run `pip install ".[train]"` in a clone of revdict'
        ) from error
