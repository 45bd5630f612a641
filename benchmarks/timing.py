"""Timing a call, and the descriptions to time it on."""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import click

from revdict.evaluation import read_cases

DESCRIPTIONS = Path(__file__).parents[1] / "descriptions"

files = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))


def descriptions(paths: Sequence[Path]) -> list[str]:
    """The distinct ones, shuffled."""
    texts = sorted({case.description for path in paths for case in read_cases(path)})
    return Random(0).sample(texts, len(texts))


def milliseconds(call: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    """The median, after one call to warm up."""
    call(inputs[-1])
    times = []
    for item in inputs:
        start = time.perf_counter()
        call(item)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000
