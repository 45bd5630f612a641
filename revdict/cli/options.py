"""The options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

from revdict.dictionary import SYSTEMS
from revdict.grammar import CATEGORY_NAMES, PARTS_OF_SPEECH
from revdict.listing import SORTS
from revdict.paper import ENCODERS, INDEXES

Command = Callable[..., Any]


def _completing(*choices: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Offer the values without checking them, which is the core's job."""
    return lambda context, parameter, typed: [x for x in choices if x.startswith(typed)]


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    """Keep a value where all contexts see it, so that it can come before or after the command."""
    if value:
        context.meta[str(parameter.name)] = value


def chosen(name: str) -> Any:
    """The value of `--data` or `--index`."""
    return click.get_current_context().meta.get(name)


data = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    callback=_remember,
    expose_value=False,
    help="Use this bundle. REVDICT_DATA does the same.",
)
index = click.option(
    "--index",
    type=click.Choice(INDEXES),
    callback=_remember,
    expose_value=False,
    help="How the paper's systems find neighbours.  [default: exact]",
)
encoder = click.option(
    "--encoder",
    type=click.Choice(ENCODERS),
    default=ENCODERS[0],
    help="For the systems word, sense and supersense.  [default: bow]",
)
glossary = click.option("--glossary", metavar="NAME", help="Search only this glossary.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
system = click.option(
    "--system",
    type=click.Choice(SYSTEMS),
    default="best",
    help="Which system searches.  [default: best]",
)
offensive = click.option("--offensive", is_flag=True, help="Include offensive senses, labelled.")

# Each is named after the keyword of `search` and `compare` that it sets.
_SEARCH = [
    click.option(
        "-n", "--limit", type=int, default=10, metavar="N", help="How many words.  [default: 10]"
    ),
    click.option(
        "--pos",
        metavar="POS",
        shell_complete=_completing(*PARTS_OF_SPEECH),
        help="noun, verb, adjective, adverb or other.",
    ),
    click.option("--pattern", metavar="PATTERN", help="A spelling pattern, such as 'l?b?n?n'."),
    click.option("--length", metavar="N", help="Letters: 5, or a range such as 5-7."),
    click.option("--starts-with", metavar="LETTERS", help="The first letters."),
    click.option("--ends-with", metavar="LETTERS", help="The last letters."),
    click.option("--syllables", metavar="N", help="Syllables: 2, or a range such as 2-3."),
    click.option("--stress", metavar="MARKS", help="Strong and weak syllables: x/ or /xx."),
    click.option("--rhymes-with", metavar="WORD", help="Alike from the last stressed vowel on."),
    click.option("--sounds-like", metavar="WORD", help="Said the same or nearly so."),
    click.option(
        "--category",
        metavar="NAME",
        shell_complete=_completing(*CATEGORY_NAMES),
        help="A supersense: animal, food, feeling...",
    ),
    click.option(
        "--like", metavar="WORD", multiple=True, help="More like this word. Can be repeated."
    ),
    click.option(
        "--unlike",
        metavar="WORD",
        multiple=True,
        help="Not this word or its kind. Can be repeated.",
    ),
    click.option(
        "--sort",
        type=click.Choice(list(SORTS), case_sensitive=False),
        default="best",
        help="The order of the words.",
    ),
    click.option("--literal", is_flag=True, help="No patterns, hints or spelling correction."),
    offensive,
    glossary,
    encoder,
    index,
]


def search(command: Command) -> Command:
    return reduce(lambda wrapped, option: option(wrapped), reversed(_SEARCH), command)
