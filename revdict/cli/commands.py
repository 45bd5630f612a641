"""The commands. Each calls the public interface and hands the answer to `layout`."""

import json
import sys
from dataclasses import asdict
from io import BufferedReader
from itertools import count
from pathlib import Path
from typing import Any

import click
from click.shell_completion import get_completion_class

import revdict
from revdict import QueryError, ReverseDictionary, evaluation
from revdict.bundle import Bundle
from revdict.cli import layout, options, progress
from revdict.cli.glossary import glossary
from revdict.cli.lines import arrivals
from revdict.cli.running import FAILED, FOUND, NOTHING_FOUND, tell


class _FindByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        start = 2 if args[:1] == ["--data"] else 1 if args and args[0].startswith("--data=") else 0
        first = args[start] if len(args) > start else "--help"
        is_ours = first in (*self.commands, "-h", "--help", "--version")
        return super().parse_args(ctx, args if is_ours else ["find", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        completions = super().shell_complete(ctx, incomplete)
        return completions + [
            x
            for x in find.shell_complete(ctx, incomplete)
            if x.value not in {c.value for c in completions}
        ]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # The reader has all that it wants, which is no failure.
            sys.stdout = None
            return FOUND


def _dictionary(throughput: bool = False) -> ReverseDictionary:
    index = options.chosen("index") or "exact"
    with progress.shown() as shown:
        return ReverseDictionary(
            options.chosen("data"), index=index, progress=shown, throughput=throughput
        )


def _print_json(value: object) -> None:
    click.echo(json.dumps(value))


@click.group(
    "revdict",
    cls=_FindByDefault,
    invoke_without_command=True,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@options.data
@click.option("--version", is_flag=True, help="Show the program's and the bundle's versions.")
@click.pass_context
def commands(context: click.Context, version: bool) -> None:
    """Describe a thing, get the word. With no command, revdict runs `find`.

    \b
    Examples:
      revdict "a crystal of snow"
      revdict "very thirsty, starts with p"
      revdict "??lon:synthetic fabric"
      revdict define geese
      revdict compare "an organization to gain political power"

    The exit code is 0 for results, 1 for none and 2 for an error.
    """
    if version:
        click.echo(
            f"revdict {revdict.__version__} (bundle {Bundle(context.meta.get('data')).version})"
        )
        context.exit()
    if context.invoked_subcommand is None:
        raise click.UsageError("there is nothing to search: give a description or a command")


commands.add_command(glossary)


@commands.command()
@click.argument("text", nargs=-1)
@options.search
@options.system
@options.as_json
@options.data
def find(text: tuple[str, ...], as_json: bool, **search: Any) -> int:
    """Find words by description, pattern or both.

    \b
    Patterns (quote them, or the shell will expand them):
      *  any letters    ?  one letter    #  a consonant    @  a vowel
      a*,*z     both patterns        //listen  an anagram
      sp???-ei  without e or i       *+ban     only b, a and n

    \b
    Examples:
      revdict find "fear of heights"
      revdict find "walk slowly" --pos verb --length 5-7
      revdict find unhappy --rhymes-with drum
      revdict find "a small boat" --like kayak --unlike yacht
      revdict find "l?b?n?n"
    """
    results = _dictionary().search(" ".join(text), **search)
    if as_json:
        _print_json(results.as_dict())
    elif results:
        layout.show_results(results)
    else:
        tell(f"No word fits: {results.note or results.reading}")
    return FOUND if results else NOTHING_FOUND


@commands.command()
@click.argument("text", nargs=-1)
@click.option("--target", metavar="WORD", help="Show this word's rank in each system.")
@options.search
@options.as_json
@options.data
def compare(text: tuple[str, ...], as_json: bool, **search: Any) -> int:
    """Show the paper's systems and ours side by side.

    \b
    Examples:
      revdict compare "an organization to gain political power" --target party
      revdict compare "a tall wading bird" --encoder transformer
    """
    comparison = _dictionary().compare(" ".join(text), **search)
    if as_json:
        _print_json(comparison.as_dict())
    else:
        layout.show_comparison(comparison)
    return FOUND if any(comparison.values()) else NOTHING_FOUND


@commands.command()
@click.argument("word", nargs=-1, required=True)
@click.option(
    "--biasing-words", is_flag=True, help="Show the words that shape each sense's vector."
)
@options.offensive
@options.as_json
@options.data
def define(word: tuple[str, ...], biasing_words: bool, offensive: bool, as_json: bool) -> int:
    """Show a word's senses and related words.

    \b
    Examples:
      revdict define crane
      revdict define give up --json
    """
    dictionary, text = _dictionary(), " ".join(word)
    senses = dictionary.define(text, offensive=offensive)
    suggestions = [] if senses else dictionary.suggest(text)
    if as_json:
        _print_json({"word": text, "senses": list(map(asdict, senses)), "suggestions": suggestions})
    elif senses:
        layout.show_senses(senses, biasing_words)
    else:
        hint = f" Did you mean {', '.join(suggestions)}?" if suggestions else ""
        tell(f"{text!r} is not in the dictionary.{hint}")
    return FOUND if senses else NOTHING_FOUND


@commands.command()
@click.argument("file", type=click.File("rb"))
@options.search
@options.system
@options.data
def batch(file: BufferedReader, **search: Any) -> int:
    """Search each line of a file.

    FILE can be - for standard input. Each line gets one line of JSON. One that cannot be searched
    gets {"query", "line", "error"} and the rest go on; unless it was blank, the exit code is 2.

    \b
    Example:
      revdict batch clues.txt -n 3 > answers.jsonl
    """
    dictionary = _dictionary(throughput=True)
    # A bad option is reported before any input is waited for.
    dictionary.search_many([], **search)
    found = failed = False
    numbers = count(1)
    for lines in arrivals(file):
        answers = dictionary.search_many([x for x in lines if not _fault(x)], **search)
        for line, number in zip(lines, numbers, strict=False):
            if isinstance(answer := _fault(line) or next(answers), QueryError):
                _print_json({"query": line, "line": number, "error": str(answer)})
                failed |= bool(line.strip())
            else:
                _print_json(answer.as_dict())
                found |= bool(answer)
    return FAILED if failed else FOUND if found else NOTHING_FOUND


def _fault(line: str) -> QueryError | None:
    if "\ufffd" in line or "\0" in line:
        return QueryError("the line is not UTF-8 text: save the file as UTF-8")
    return None if line.strip() else QueryError("the line is empty")


@commands.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.system
@options.encoder
@options.index
@options.glossary
@options.as_json
@options.data
def evaluate(files: tuple[Path, ...], as_json: bool, **search: Any) -> int:
    """Score the search on descriptions with known answers.

    FILES are TSV, CSV, xlsx or JSON. The columns are `word` (acceptable answers joined by |),
    `description` and, if the number of letters is given as in a crossword, `length`.

    \b
    Example:
      revdict evaluate clues.tsv
    """
    sets = [(path, evaluation.read_cases(path)) for path in files]
    dictionary = _dictionary()
    # A refused query counts as a miss, which a bad option must not.
    dictionary.search("?", **search)
    scores = {}
    for path, cases in sets:
        with click.progressbar(
            cases, label=path.name, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            scores[path] = evaluation.score(
                [evaluation.rank(dictionary, case, **search) for case in bar]
            )
    if as_json:
        _print_json([{"file": str(path), **asdict(score)} for path, score in scores.items()])
    else:
        layout.show_scores(scores)
    return FOUND


@commands.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> int:
    """Print the script that turns on tab completion.

    \b
    Add one of these to your shell's start-up file:
      eval "$(revdict completion bash)"
      eval "$(revdict completion zsh)"
      revdict completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(commands, {}, "revdict", "_REVDICT_COMPLETE").source())
    return FOUND
