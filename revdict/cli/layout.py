"""Tables for a terminal, and plain lines for a pipe."""

import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby, zip_longest
from pathlib import Path

import click

from revdict import Added, Comparison, Glossary, Hit, Results, Sense
from revdict.cli.running import tell
from revdict.evaluation import CUTOFFS, DEPTH, Scores
from revdict.text import letters, printable

_RELATIONS = ("synonyms", "antonyms", "broader", "narrower")
_MOST_RELATED = 12
_INDENT = " " * 6


def show_results(results: Results) -> None:
    _show_reading(results)
    if not sys.stdout.isatty():
        _plain([[hit.word, hit.pos, hit.explained] for hit in results])
        return
    _table(
        {"#": "dim", "word": "bold cyan", "part of speech": "green", "definition": ""},
        [
            [str(n), ", ".join([x.word, *x.variants]), x.pos, x.explained]
            for n, x in enumerate(results, 1)
        ],
    )


def show_comparison(comparison: Comparison) -> None:
    _show_reading(comparison)
    if sys.stdout.isatty():
        _columns(comparison)
    else:
        words = zip_longest(
            *([x.sense or x.word for x in y] for y in comparison.values()), fillvalue=""
        )
        ranks = [list(map(comparison.standing, comparison))] if comparison.target else []
        _plain([list(comparison), *words, *ranks])
    for system, results in comparison.items():
        if results.note:
            tell(f"{system}: {results.note}")


def show_added(added: Added) -> None:
    click.echo(
        f"{'Replaced' if added.replaced else 'Added'} {added.name}: {added.entries:,} "
        f"{'entry' if added.entries == 1 else 'entries'} ({added.embedded:,} newly embedded), "
        f"{sum(added.skipped.values()):,} skipped."
    )
    for reason, count in added.skipped.items():
        click.echo(printable(f"{count:>9,}  {reason} (first at {added.first_skipped[reason]})"))
    if added.encoding == "windows-1252":
        tell("Read as Windows-1252. If letters look wrong, add it again with --encoding.")


def show_glossaries(glossaries: Sequence[Glossary]) -> None:
    rows = [[x.name, str(x.entries), x.added, x.file] for x in glossaries]
    if sys.stdout.isatty():
        _table({"name": "bold cyan", "entries": "", "added": "", "from": "dim"}, rows)
    else:
        _plain(rows)


def show_senses(senses: Sequence[Sense], biasing_words: bool) -> None:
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
            Text.assemble(
                origin, (printable(word), "bold cyan"), "  ", (pos, "green"), sounds, forms
            ),
        ]
        for number, sense in enumerate(members, 1):
            add(sense.explained, lead=f"{number:>4}. ")
            for example in sense.examples:
                add(f'"{example}"', "italic")
            for relation in _RELATIONS:
                if words := getattr(sense, relation):
                    add(f"{relation}: {_some_of(words)}", "dim")
            if biasing_words and sense.biasing_words:
                add(f"biasing words of {sense.name}: {', '.join(sense.biasing_words)}", "magenta")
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


def _show_reading(found: Results | Comparison) -> None:
    reading = found.reading
    if reading.filters or reading.corrections or reading.meaning.lower() != found.query.lower():
        tell(f"Read as: {reading}")


def _columns(comparison: Comparison) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(hit: Hit | None) -> Text:
        if not hit:
            return Text()
        is_target = letters(hit.word) == letters(comparison.target or "")
        word = Text(printable(hit.word), "reverse" if is_target else "")
        return Text.assemble(word, (f" {hit.sense_label}" if hit.sense else "", "dim"))

    table = Table(box=None, pad_edge=False, header_style="bold cyan", footer_style="green")
    table.show_footer = bool(comparison.target)
    table.add_column(style="dim", justify="right")
    for system in comparison:
        table.add_column(system, comparison.standing(system), overflow="fold")
    for number, row in enumerate(zip_longest(*comparison.values()), 1):
        table.add_row(str(number), *map(cell, row))
    Console().print(table)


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
