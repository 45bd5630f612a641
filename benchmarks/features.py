"""The time that each feature takes through the API and the command line, beside a plain query."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import click
import timing
from report import table
from robustness import misspelt
from timing import milliseconds

from revdict import ReverseDictionary
from revdict.evaluation import read_cases

_FILTERS: list[dict[str, Any]] = [
    {"pos": "verb"},
    {"length": "5-7"},
    {"starts_with": "s"},
    {"ends_with": "ing"},
    {"pattern": "?a??e"},
    {"pattern": "*"},
    {"pattern": "*a*e*i*s*t*r*n*"},
    {"pattern": "*e*,*t*-ou"},
    {"pattern": "//retains??"},
    {"syllables": 3},
    {"stress": "x/x"},
    {"rhymes_with": "nation"},
    {"sounds_like": "flower"},
    {"category": "animal"},
    {"pos": "noun", "starts_with": "c", "syllables": 2, "length": "5-9"},
]


@click.command(help=__doc__)
@timing.files
def main(files: tuple[Path, ...]) -> None:
    random = Random(0)
    everything = [case for path in files for case in read_cases(path)]
    cases = random.choices(everything, k=60)
    texts, words = [x.description for x in cases], [x.answers[0] for x in cases]
    long = [". ".join(random.choices(texts, k=900)) for _ in range(5)]
    dictionary = ReverseDictionary()
    search = dictionary.search
    plain = milliseconds(search, texts)

    def cell(call: Callable[[Any], object], inputs: Sequence[Any]) -> str:
        taken = milliseconds(call, inputs)
        return f"{taken:.1f} ms ({taken / plain:.1f}x)"

    rows = [
        [f"`{x}`", *(cell(partial(search, **x), inputs) for inputs in (texts, [""] * 15))]
        for x in _FILTERS
    ]
    table(["filter", "with a description", "alone"], rows)
    others: dict[str, tuple[Callable[[Any], object], Sequence[Any]]] = {
        "a plain query": (search, texts),
        "with a typo": (search, [misspelt(text, random) for text in texts]),
        "like and unlike": (partial(search, like="tool", unlike="person"), texts),
        "1,000 results": (partial(search, limit=1000), texts[:10]),
        "500 characters": (search, [text[:500] for text in long]),
        "5,000 characters": (search, [text[:5000] for text in long]),
        "define": (dictionary.define, words),
        "compare": (dictionary.compare, texts),
    }
    table(["call", "time"], [[name, cell(*timed)] for name, timed in others.items()])

    def command(arguments: list[str]) -> None:
        lines = "\n".join(x.description for x in random.choices(everything, k=500))
        program = Path(sys.executable).with_name("revdict")
        subprocess.run(
            [program, *arguments], input=lines, text=True, capture_output=True, check=True
        )

    commands = {
        "find": ["find", texts[0]],
        "find, with a typo": ["find", "a large grey animal with a trnuk"],
        "find, a pattern": ["find", "s?o*"],
        "define": ["define", "run"],
        "compare": ["compare", texts[0]],
        "batch, 500 lines": ["batch", "-"],
    }
    times = [
        [name, f"{milliseconds(command, [x] * 3) / 1000:.2f} s"] for name, x in commands.items()
    ]
    table(["command", "whole process"], times)


if __name__ == "__main__":
    main()
