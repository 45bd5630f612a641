"""`revdict glossary`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from revdict import Glossaries
from revdict.cli import layout, options, progress
from revdict.cli.running import FOUND, NOTHING_FOUND, tell


@click.group(no_args_is_help=True)
def glossary() -> None:
    """Search your own dictionaries beside the built-in one."""


@glossary.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="What to call it.  [default: the file's name]")
@click.option("--term-column", metavar="NAME", help="Its header, or its number from 1.")
@click.option("--definition-column", metavar="NAME", help="With two numbers, no header is needed.")
@click.option("--pos-column", metavar="NAME", help="The part of speech.")
@click.option("--encoding", metavar="NAME", help="If not Unicode or Windows-1252: cp1251, say.")
@options.as_json
@options.data
def add(file: Path, as_json: bool, **how: Any) -> int:
    """Add a glossary, or bring one up to date.

    FILE is CSV, TSV, xlsx, JSON or JSON Lines with a term and a definition in each row, or
    Wiktionary as wiktextract publishes it. If it is interrupted, the same command resumes.

    \b
    Examples:
      revdict glossary add terms.xlsx
      revdict glossary add export.csv --name legal --term-column English
    """
    with progress.shown() as shown:
        added = Glossaries(options.chosen("data")).add(file, progress=shown, **how)
    if as_json:
        click.echo(json.dumps(asdict(added)))
    else:
        layout.show_added(added)
    return FOUND


@glossary.command("list")
@options.as_json
def list_(as_json: bool) -> int:
    """Show the glossaries that have been added."""
    found = Glossaries().list()
    if as_json:
        click.echo(json.dumps(list(map(asdict, found)), default=str))
    elif found:
        layout.show_glossaries(found)
    else:
        tell("There are no glossaries. Add one with `revdict glossary add FILE`.")
    return FOUND if found else NOTHING_FOUND


@glossary.command()
@click.argument("name")
def remove(name: str) -> int:
    """Remove a glossary. The file that it came from is left alone."""
    Glossaries().remove(name)
    click.echo(f"Removed {name.lower()}.")
    return FOUND
