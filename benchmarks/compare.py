"""Accuracy and speed beside the reference, in one run. Linux only; run it on an idle machine."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

import click
import reference
import timing
from platformdirs import user_cache_path
from report import accuracy_cells, table

from revdict import ReverseDictionary
from revdict.evaluation import CUTOFFS, DEPTH, Case, read_cases, score
from revdict.text import letters

SYSTEMS = ("revdict", "reference")
_TIMED_QUERIES = 300
_BATCH = 1000
_ROUNDS = 5
_CACHE = user_cache_path("revdict")


class Worker:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.megabytes = 0.0

    def ask(self, text: str | list[str], limit: int, length: int | None) -> tuple[list[str], float]:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([text, limit, length]), file=self._process.stdin, flush=True)
        words, seconds, self.megabytes = json.loads(self._process.stdout.readline())
        return words, seconds


@contextmanager
def started(system: str) -> Iterator[Worker]:
    command = [sys.executable, str(Path(__file__).with_name("worker.py")), system, str(_CACHE)]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as process:
        yield Worker(process)


def command(texts: Sequence[str]) -> float:
    """The seconds that `revdict batch` takes, start and all. The reference is timed warm."""
    program, start = Path(sys.executable).with_name("revdict"), time.perf_counter()
    lines = "\n".join(texts).encode()
    subprocess.run([program, "batch", "-"], input=lines, capture_output=True, check=True)
    return time.perf_counter() - start


def speed(texts: Sequence[str]) -> None:
    """The systems take turns, so that a slow spell of the machine falls on both."""
    figures: dict[tuple[str, str], list[float]] = {}
    for turn in range(_ROUNDS):
        for system in SYSTEMS:
            start = time.perf_counter()
            with started(system) as worker:
                worker.ask(texts[turn % len(texts)], 10, None)
                first = time.perf_counter() - start
                warm = [
                    worker.ask(text, 10, None)[1] * 1000
                    for text in texts[turn:_TIMED_QUERIES:_ROUNDS]
                ]
                batch = Random(turn).sample(texts, min(len(texts), _BATCH))
                taken = worker.ask(batch, 10, None)[1] if system == "reference" else command(batch)
            figures.setdefault(("warm query, median (ms)", system), []).extend(warm)
            figures.setdefault(("start to first answer (s)", system), []).append(first)
            figures.setdefault(("in a batch, a second", system), []).append(len(batch) / taken)
            figures.setdefault(("peak memory (MB)", system), []).append(worker.megabytes)
    rows = []
    for measure in dict.fromkeys(measure for measure, _ in figures):
        summary = max if "memory" in measure else statistics.median
        ours, theirs = (summary(figures[measure, system]) for system in SYSTEMS)
        ratio = ours / theirs if "batch" in measure else theirs / ours
        rows.append([measure, f"{ours:.4g}", f"{theirs:.4g}", f"{ratio:.1f}x"])
    table(["measure", *SYSTEMS, "ratio"], rows)


def accuracy(sets: dict[str, list[Case]]) -> None:
    ranks = {}
    for system in SYSTEMS:
        with started(system) as worker:
            for name, cases in sets.items():
                answers = (worker.ask(x.description, DEPTH, x.length)[0] for x in cases)
                ranks[system, name] = list(map(Case.rank, cases, answers))
    header = ["rows", *(f"at {cutoff}" for cutoff in CUTOFFS), "MRR"]
    rows = [
        [name, system, *accuracy_cells(ranks[system, name])] for name in sets for system in SYSTEMS
    ]
    for system in SYSTEMS:
        scores = [score(ranks[system, name]) for name in sets]
        means = [statistics.fmean(x.accuracy[cutoff].value for x in scores) for cutoff in CUTOFFS]
        means.append(statistics.fmean(x.mrr for x in scores))
        rows.append(["mean of the sets", system, "", *(f"{mean:.3f}" for mean in means)])
    table(["set", "system", *header], rows)

    files = [
        *timing.DESCRIPTIONS.glob("written/encoder-*"),
        *timing.DESCRIPTIONS.glob("*/written/*"),
    ]
    described = {
        letters(x.split("\t")[0]) for path in files for x in path.read_text("utf-8").splitlines()
    }
    dictionary = ReverseDictionary()
    groups: dict[str, list[int | None]] = {}
    for name, cases in sets.items():
        for case, rank in zip(cases, ranks["revdict", name], strict=True):
            if any(letters(answer) in described for answer in case.answers):
                group = "with a model-written description"
            else:
                group = (
                    "without" if any(map(dictionary.define, case.answers)) else "not in the lexicon"
                )
            groups.setdefault(group, []).append(rank)
    table(
        ["answers", *header], [[group, *accuracy_cells(found)] for group, found in groups.items()]
    )


@click.command(help=__doc__)
@timing.files
@click.option("--only", type=click.Choice(["speed", "accuracy"]), help="Run one half.")
def main(files: tuple[Path, ...], only: str | None) -> None:
    sets = {path.stem: read_cases(path) for path in files}
    reference.prepare(_CACHE)
    if only != "accuracy":
        texts = [case.description for cases in sets.values() for case in cases]
        speed(Random(0).sample(texts, len(texts)))
    if only != "speed":
        accuracy(sets)


if __name__ == "__main__":
    main()
