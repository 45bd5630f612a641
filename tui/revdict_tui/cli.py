"""`revdict-tui`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

import revdict
from revdict.cli.running import FOUND, NOTHING_FOUND, run
from revdict.home import data_folder
from revdict_tui.memory import Memory


@click.command("revdict-tui", context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("text", nargs=-1)
@click.option("--compare", is_flag=True, help="Start with the five systems side by side.")
@click.option("--pick", is_flag=True, help="Print the word chosen with Enter, and exit.")
@click.option("--no-history", is_flag=True, help="Keep no history of this run.")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Use this bundle.")
@click.version_option(revdict.__version__, message="%(prog)s %(version)s")
def command(
    text: tuple[str, ...], compare: bool, pick: bool, no_history: bool, data: Path | None
) -> int:
    """Describe a thing, and see its words as you type. F1 shows the keys.

    \b
    Examples:
      revdict-tui
      revdict-tui --compare a tall wading bird
      word=$(revdict-tui --pick)

    With --pick, the exit code is 1 if no word was chosen.
    """
    with _on_the_terminal():
        from revdict_tui.app import RevdictApp

        app = RevdictApp(
            partial(revdict.ReverseDictionary, data),
            Memory(data_folder(), private=no_history),
            " ".join(text),
            compare=compare,
            pick=pick,
        )
        word = app.run()
    if app.failure:
        raise app.failure
    if word:
        click.echo(word)
    return app.return_code or (NOTHING_FOUND if pick and not word else FOUND)


@contextmanager
def _on_the_terminal() -> Iterator[None]:
    """An editor or a script that calls `--pick` may have redirected any of the three streams."""
    saved = {stream: os.dup(stream) for stream in range(3) if not os.isatty(stream)}
    for stream in saved:
        name = ("CONOUT$" if stream else "CONIN$") if sys.platform == "win32" else "/dev/tty"
        try:
            terminal = os.open(name, os.O_RDWR)
        except OSError as error:
            raise click.ClickException("there is no terminal: use `revdict find`") from error
        os.dup2(terminal, stream)
        os.close(terminal)
    try:
        yield
    finally:
        for stream, original in saved.items():
            os.dup2(original, stream)


def main() -> None:
    run(command)
