"""The time and memory that adding a glossary takes, and a query beside a million added entries."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from string import ascii_lowercase
from unittest import mock

import click
import numpy as np
import timing
from report import table

from revdict import Glossaries, ReverseDictionary
from revdict.best.encoder import Encoder
from revdict.bundle import Array

_MANY = 1_000_000


@contextmanager
def glossary_file(rows: Iterable[tuple[str, str]]) -> Iterator[Path]:
    """In an empty data folder."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, REVDICT_HOME=home):
        with (path := Path(home) / "rows.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerow(("term", "definition"))
            csv.writer(file).writerows(rows)
        yield path


def made_up(texts: Sequence[str], count: int) -> Iterator[tuple[str, str]]:
    random = Random(0)
    for _ in range(count):
        term = "".join(random.choices(ascii_lowercase, k=random.randint(5, 12)))
        yield term, " ".join(random.choice(texts).split()[:30])


def add(path: Path) -> list[str]:
    start = time.perf_counter()
    command: list[str | Path] = [Path(sys.executable).with_name("revdict"), "glossary", "add", path]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert not process.returncode
    return [f"{time.perf_counter() - start:.1f} s", f"{usage.ru_maxrss * 1024 / 1e6:.0f} MB"]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@timing.files
def adding(files: tuple[Path, ...]) -> None:
    texts, rows = timing.descriptions(files), []
    full = [" ".join(texts[start : start + 30]) for start in range(len(texts) - 30)]
    for source, count in ((texts, 1000), (full, 1000), (texts, 10_000)):
        entries = list(made_up(source, count))
        words = np.mean([len(definition.split()) for _, definition in entries])
        with glossary_file(entries) as path:
            rows.append([f"{count:,}", f"{words:.0f}", *add(path), add(path)[0]])
    table(["rows", "words a row", "time", "peak memory", "again, unchanged"], rows)


@main.command()
@timing.files
def million(files: tuple[Path, ...]) -> None:
    """The vectors are random, since real ones would take hours."""
    texts, random = timing.descriptions(files), np.random.default_rng(0)

    def random_vectors(encoder: Encoder, batch: Sequence[str]) -> Array:
        return random.random((len(batch), 768), np.float32) - 0.5

    with glossary_file(made_up(texts, _MANY)) as path:
        start = time.perf_counter()
        with mock.patch.object(Encoder, "entries", random_vectors):
            Glossaries().add(path)
        print(f"reading, storing and indexing: {time.perf_counter() - start:.0f} s")
        plain, large = ReverseDictionary(glossaries=()), ReverseDictionary()
        calls: dict[str, Callable[[ReverseDictionary], Callable[[str], object]]] = {
            "a description": lambda x: x.search,
            "with a length": lambda x: lambda text: x.search(text, length=7),
            "with a typo": lambda x: lambda text: x.search(f"{text} somthing"),
        }
        rows = [
            [name, *(f"{timing.milliseconds(call(x), texts[:100]):.0f} ms" for x in (plain, large))]
            for name, call in calls.items()
        ]
    table(["query", "plain", "with a million entries"], rows)


if __name__ == "__main__":
    main()
