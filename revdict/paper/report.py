"""The results of `revdict-train paper` as tables, for its own report, the docs and the demo."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from revdict.paper import TARGETS

RESULTS = Path(__file__).with_name("results.json")
BY_SYNSET = "unseen by synset"
CUTOFFS = (10, 100)

_PAPER_TESTS = ("seen", "unseen", "descriptions")
# Table 1 of Pilehvar 2019: accuracy at 10 and at 100 on each of those, in thousandths.
_PAPER = {
    ("rnn", "cosine", "supersense"): (656, 824, 150, 310, 230, 480),
    ("rnn", "ranking", "supersense"): (694, 836, 162, 352, 335, 630),
    ("bow", "cosine", "supersense"): (642, 820, 250, 416, 280, 590),
    ("bow", "ranking", "supersense"): (706, 872, 310, 474, 390, 735),
    ("rnn", "cosine", "sense"): (742, 854, 164, 336, 275, 505),
    ("rnn", "ranking", "sense"): (668, 840, 180, 372, 325, 615),
    ("bow", "cosine", "sense"): (678, 826, 290, 456, 300, 620),
    ("bow", "ranking", "sense"): (692, 848, 292, 470, 380, 735),
    ("rnn", "cosine", "word"): (462, 652, 56, 162, 215, 400),
    ("rnn", "ranking", "word"): (534, 728, 86, 188, 190, 475),
    ("bow", "cosine", "word"): (446, 652, 136, 264, 175, 465),
    ("bow", "ranking", "word"): (562, 740, 160, 292, 320, 600),
    ("baseline", "", ""): (104, 346, 54, 158, 65, 300),
}
_NAMES = {"bow": "BoW", "rnn": "RNN"}

Results = dict[str, Any]
Row = dict[str, Any]


class Table(NamedTuple):
    title: str
    caption: str
    header: list[str]
    rows: list[list[str]]


def shipped() -> Results:
    results: Results = json.loads(RESULTS.read_bytes())
    return results


def published(row: Row, test: str) -> tuple[float, ...]:
    """The paper's accuracy at each of CUTOFFS, if it has this row and this test."""
    figures = _PAPER.get((row["encoder"], row["loss"], row["target"]), ())
    start = 2 * _PAPER_TESTS.index(test) if test in _PAPER_TESTS else len(figures)
    return tuple(x / 1000 for x in figures[start : start + 2])


def model_name(row: Row) -> str:
    return f"{_NAMES.get(row['encoder'], row['encoder'])} {row['loss']}".strip()


def ordered(results: Results) -> list[Row]:
    def place(row: Row) -> tuple[bool, str, int]:
        return not row["target"], model_name(row), (*TARGETS, "").index(row["target"])

    return sorted(results["rows"], key=place)


def table_1(results: Results) -> Table:
    columns = [
        (test, is_paper)
        for test in results["tests"]
        for is_paper in (False, True)[: 1 + (test in _PAPER_TESTS)]
    ]

    def cell(row: Row, test: str, is_paper: bool) -> str:
        scores = row["tests"].get(test)
        ours = [scores[str(cutoff)]["accuracy"] for cutoff in CUTOFFS] if scores else []
        return " / ".join(map(_share, published(row, test) if is_paper else ours))

    sizes = ", ".join(f"{test} {rows:,}" for test, rows in results["tests"].items())
    return Table(
        "Table 1",
        f"Accuracy at 10 / 100 among {results['space']['candidates']:,} candidates. Rows: {sizes}. "
        "A figure is the mean over the seeds that were run.",
        ["model", "target", *(f"{x}, paper" if is_paper else x for x, is_paper in columns)],
        [[*_lead(row), *(cell(row, *x) for x in columns)] for row in ordered(results)],
    )


def tables(results: Results) -> list[Table]:
    """Those that have any row."""
    every = [table_1(results), _gains(results), _groups(results), _intervals(results)]
    return [table for table in every if table.rows]


def markdown(table: Table) -> str:
    lines = [table.header, ["---"] * len(table.header), *table.rows]
    body = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return f"## {table.title}\n\n{table.caption}\n\n{body}"


def _gains(results: Results) -> Table:
    def cell(gain: list[float] | None) -> str:
        return f"{100 * gain[0]:+.1f} ± {100 * gain[1]:.1f}" if gain else ""

    return Table(
        "Gain over word targets",
        "Points of accuracy at 10, with the 95% interval of the difference on the same rows.",
        ["model", "target", *results["tests"]],
        [
            [*_lead(row), *(cell(row["gains"].get(test)) for test in results["tests"])]
            for row in ordered(results)
            if "gains" in row
        ],
    )


def _groups(results: Results) -> Table:
    return Table(
        "By ambiguity",
        f"Accuracy at 10 on the rows that are {BY_SYNSET}: by how many senses the word has, and by "
        "the rank of the defined sense in its part of speech. The number of rows is in brackets.",
        ["model", "target", *(f"{name} ({rows})" for name, rows in results["groups"].items())],
        [
            [*_lead(row), *map(_share, row["groups"].values())]
            for row in ordered(results)
            if "groups" in row
        ],
    )


def _intervals(results: Results) -> Table:
    def cell(scores: dict[str, Any] | None) -> str:
        if not scores:
            return ""
        spans = (scores[str(cutoff)]["interval"] for cutoff in CUTOFFS)
        text = " / ".join("-".join(_share(x, 2) for x in span) for span in spans)
        seeds = scores["10"]["by_seed"]
        by_seed = f"; {' '.join(map(_share, seeds))}" if len(seeds) > 1 else ""
        return f"{text}; {scores['median_rank']:g}{by_seed}"

    return Table(
        "Intervals, ranks and seeds",
        "The 95% Wilson intervals at 10 / 100; the median rank; each seed's accuracy at 10.",
        ["model", "target", *results["tests"]],
        [
            [*_lead(row), *(cell(row["tests"].get(test)) for test in results["tests"])]
            for row in ordered(results)
        ],
    )


def _lead(row: Row) -> list[str]:
    return [model_name(row), row["target"]]


def _share(value: float, places: int = 3) -> str:
    return f"{value:.{places}f}".removeprefix("0")
