"""From each run's ranks to the figures that are reported."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from revdict.bundle import Array
from revdict.evaluation import wilson
from revdict.hill.splits import Splits
from revdict.paper.report import BY_SYNSET, CUTOFFS
from revdict_train.paper.material import Material
from revdict_train.paper.table import Run

_GROUPS = {"1": (1, 1), "2": (2, 2), "3-5": (3, 5), "6 or more": (6, 255)}


def summarise(material: Material, splits: Splits, runs: Sequence[Run]) -> dict[str, Any]:
    by_row: dict[tuple[str, str, str], list[Run]] = {}
    for run in runs:
        by_row.setdefault(_name(run), []).append(run)
    space = material.space
    counts = {
        "senses": space.word_senses.lengths[space.sense_word[splits.by_synset]],
        "sense rank": space.sense_rank[splits.by_synset],
    }
    groups = {
        f"{kind}: {name}": (values >= low) & (values <= high)
        for kind, values in counts.items()
        for name, (low, high) in _GROUPS.items()
    }
    groups = {name: members for name, members in groups.items() if members.any()}
    return {
        "space": material.summary,
        "stock_encoder": Path(material.options.stock_encoder).name,
        "training_pairs": len(splits.training),
        "tests": {name: len(cases) for name, cases in splits.tests.items()},
        "groups": {name: int(members.sum()) for name, members in groups.items()},
        "rows": [
            _row(name, seeds, by_row.get((*name[:2], "word")), groups)
            for name, seeds in by_row.items()
        ],
    }


def _name(run: Run) -> tuple[str, str, str]:
    if not run.settings:
        return "baseline", "", ""
    encoder = run.settings.encoder + ("" if run.reader == "words" else f", {run.reader}")
    return encoder, run.settings.loss, run.target


def _row(
    name: tuple[str, str, str], seeds: list[Run], words: list[Run] | None, groups: dict[str, Array]
) -> dict[str, Any]:
    row: dict[str, Any] = dict(zip(("encoder", "loss", "target"), name, strict=True))
    row["runs"] = [run.record for run in seeds]
    row["tests"] = {test: _scores(seeds, test) for test in seeds[0].ranks}
    if words and words is not seeds:
        row["gains"] = {test: _gain(seeds, words, test) for test in seeds[0].ranks}
    if BY_SYNSET in seeds[0].ranks:
        hits = _hits(seeds, BY_SYNSET, 10).mean(0)
        row["groups"] = {group: _round(hits[members].mean()) for group, members in groups.items()}
    return row


def _hits(seeds: list[Run], test: str, cutoff: int) -> Array:
    """Shaped (seeds, rows)."""
    return np.array([run.ranks[test] <= cutoff for run in seeds])


def _scores(seeds: list[Run], test: str) -> dict[str, Any]:
    scores: dict[str, Any] = {"median_rank": float(np.median([x.ranks[test] for x in seeds]))}
    for cutoff in CUTOFFS:
        hits = _hits(seeds, test, cutoff)
        share = wilson(hits.sum() / len(hits), hits.shape[1])
        scores[str(cutoff)] = {
            "accuracy": _round(share.value),
            "interval": [_round(share.low), _round(share.high)],
            "by_seed": list(map(_round, hits.mean(1))),
        }
    return scores


def _gain(seeds: list[Run], words: list[Run], test: str) -> list[float]:
    """At 10, row by row: the mean difference, and the half-width of its 95% interval."""
    gains = _hits(seeds, test, 10).mean(0) - _hits(words, test, 10).mean(0)
    return [_round(gains.mean()), _round(1.96 * gains.std() / len(gains) ** 0.5)]


def _round(value: float) -> float:
    return round(float(value), 4)
