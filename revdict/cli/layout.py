"""Tables for a terminal, and plain lines for a pipe."""

import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

import click

from revdict import Hit, Results, Sense
from revdict.cli.running import printable, tell
from revdict.evaluation import CUTOFFS, DEPTH, Scores

_RELATIONS = ("synonyms", "antonyms", "broader", "narrower")
_MOST_RELATED = 12
_INDENT = " " * 6


def show_results(results: Results) -> None:
    reading = results.reading
    if reading.filters or reading.corrections or reading.meaning.lower() != results.query.lower():
        tell(f"Read as: {reading}")
    if not sys.stdout.isatty():
        _plain([[hit.word, hit.pos, _explained(hit)] for hit in results])
        return
    _table(
        {"#": "dim", "word": "bold cyan", "part of speech": "green", "definition": ""},
        [
            [str(n), ", ".join([x.word, *x.variants]), x.pos, _explained(x)]
            for n, x in enumerate(results, 1)
        ],
    )


def show_senses(senses: Sequence[Sense]) -> None:
    from rich.console import Console
    from rich.text import Text

    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    lines = []

    def add(text: str, style: str = "", lead: str = _INDENT) -> None:
        indents = {"initial_indent": lead, "subsequent_indent": _INDENT}
        lines.append(Text(textwrap.fill(printable(text), max(width, 20), **indents), style))  # type: ignore[arg-type]

    for (word, pos, inflection), group in groupby(senses, lambda x: (x.word, x.pos, x.inflection)):
        members = list(group)
        sounds = "".join(f"  /{sound}/" for sound in members[0].pronunciations)
        forms = f"  ({', '.join(members[0].forms)})" if members[0].forms else ""
        origin = f"{inflection} of " if inflection else ""
        lines += [
            Text(),
            Text.assemble(origin, (word, "bold cyan"), "  ", (pos, "green"), sounds, forms),
        ]
        for number, sense in enumerate(members, 1):
            add(_labelled(sense.labels, sense.definition), lead=f"{number:>4}. ")
            for example in sense.examples:
                add(f'"{example}"', "italic")
            for relation in _RELATIONS:
                if words := getattr(sense, relation):
                    add(f"{relation}: {_some_of(words)}", "dim")
    console = Console(soft_wrap=True)
    with console.capture() as captured:
        console.print(Text("\n").join(lines[1:]))
    click.echo(captured.get(), nl=False)


def show_scores(scores: Mapping[Path, Scores]) -> None:
    header = ["file", "rows", *(f"at {cutoff}" for cutoff in CUTOFFS), "median rank", "MRR"]
    names = [path.name for path in scores]
    rows = [
        [
            path.name if names.count(path.name) == 1 else str(path),
            str(score.rows),
            *map(str, score.accuracy.values()),
            f">{DEPTH}" if score.median_rank is None else f"{score.median_rank:g}",
            f"{score.mrr:.3f}",
        ]
        for path, score in scores.items()
    ]
    if sys.stdout.isatty():
        _table(dict.fromkeys(header, ""), rows)
    else:
        _plain([header, *rows])


def _explained(hit: Hit) -> str:
    origin = [f"{hit.inflection} of {hit.lemma}"] if hit.inflection else []
    return _labelled([*origin, *hit.labels], hit.definition)


def _labelled(labels: Sequence[str], definition: str) -> str:
    return f"[{', '.join(labels)}] {definition}" if labels else definition


def _some_of(words: Sequence[str]) -> str:
    more = len(words) - _MOST_RELATED
    return ", ".join(words[:_MOST_RELATED]) + (f" and {more} more" if more > 0 else "")


def _plain(rows: Sequence[Sequence[str]]) -> None:
    click.echo("\n".join("\t".join(map(printable, row)) for row in rows))


def _table(styles: Mapping[str, str], rows: Sequence[Sequence[str]]) -> None:
    # Imported here, since a pipe or --json should not pay for it.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="dim")
    for name, style in styles.items():
        table.add_column(
            name, style=style, overflow="fold", justify="right" if name == "#" else "left"
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)
