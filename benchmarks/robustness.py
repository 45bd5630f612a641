"""Accuracy when the same rows are misspelt, wrapped, padded, or given a hint."""

import re
import statistics
import string
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import click
import timing
from report import table

from revdict import QueryError, ReverseDictionary
from revdict.evaluation import Case, read_cases
from revdict.text import FUNCTION_WORDS, letters

_WRAPPERS = (
    "what do you call {}?",
    "What's the word for {}?",
    "WTW for {}",
    "word meaning {}",
    "is there a word that means {}?",
    "I'm looking for a term for {}",
    "{} - what is it called?",
)
_CHAT = (
    "I was talking to my sister on the phone last night and we got onto all sorts of things.",
    "She has been very busy since the move, so we had not spoken for a couple of weeks.",
    "Anyway, halfway through I went completely blank and it has been bothering me ever since.",
    "I even asked two people at work this morning, but they were no use at all.",
    "I am fairly sure that I came across it in a book that I read on holiday years ago.",
    "Sorry for going on so long.",
)


def misspelt(text: str, random: Random) -> str:
    """One letter dropped, added, changed or swapped, in a content word of four letters or more."""
    words = [x for x in re.finditer(r"[A-Za-z]{4,}", text) if x[0].lower() not in FUNCTION_WORDS]
    if not words:
        return text
    word = random.choice(words)
    at, letter = (
        random.randrange(word.start(), word.end() - 1),
        random.choice(string.ascii_lowercase),
    )
    here, following = text[at], text[at + 1]
    slips = [following, here + letter + following, letter + following, following + here]
    slip = random.choice([x for x in slips if x.lower() != (here + following).lower()])
    return text[:at] + slip + text[at + 2 :]


_Change = Callable[[Case, Random], dict[str, Any]]
CHANGES: dict[str, _Change] = {
    "clean": lambda case, random: {},
    "literal": lambda case, random: {"literal": True},
    "typo": lambda case, random: {"text": misspelt(case.description, random)},
    "wrapped": lambda case, random: {"text": random.choice(_WRAPPERS).format(case.description)},
    "padded": lambda case, random: {"text": " ".join([*random.sample(_CHAT, 5), case.description])},
    "first-letter": lambda case, random: {"starts_with": letters(case.answers[0])[0]},
    "length": lambda case, random: {"length": len(letters(case.answers[0]))},
}


@click.command(help=__doc__)
@timing.files
@click.option("--only", type=click.Choice(list(CHANGES)), multiple=True, help="Can be repeated.")
def main(files: tuple[Path, ...], only: tuple[str, ...]) -> None:
    dictionary = ReverseDictionary()
    sets = [read_cases(path) for path in files]

    def rank(case: Case, change: dict[str, Any]) -> int | None:
        try:
            found = dictionary.search(**{"text": case.description, "length": case.length, **change})
        except QueryError:
            return None
        return case.rank(hit.word for hit in found)

    rows = []
    for name in only or CHANGES:
        random = Random(0)
        ranks = [
            [rank(case, CHANGES[name](case, random)) or 99 for case in cases] for cases in sets
        ]
        means = (
            statistics.fmean(statistics.fmean(x <= k for x in s) for s in ranks) for k in (1, 10)
        )
        rows.append([name, *(f"{mean:.3f}" for mean in means)])
    table(["rows", "at 1", "at 10"], rows)


if __name__ == "__main__":
    main()
