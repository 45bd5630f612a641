"""Run a command so that every failure is one line and exit code 2."""

import io
import os
import sys

import click

from revdict.errors import RevdictError
from revdict.text import printable

FOUND, NOTHING_FOUND, FAILED = 0, 1, 2
_INTERRUPTED = 130


def tell(message: str) -> None:
    """A line for the person, kept out of the output that a pipe receives."""
    click.echo(printable(message), err=True)


def run(command: click.Command) -> None:
    program = command.name or ""
    # Started with its input closed, Python has no stdin, and click would fail on `-`.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(command.main(prog_name=program, standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        tell(f"{program}: {error.format_message()}")
    except RevdictError as error:
        tell(f"{program}: {error}")
    except OSError as error:
        tell(
            f"{program}: {error.strerror or error}{f': {error.filename}' if error.filename else ''}"
        )
        # What could not be written would fail again, noisily, when Python flushes it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except click.Abort:
        sys.exit(_INTERRUPTED)
    sys.exit(FAILED)
