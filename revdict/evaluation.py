"""Score a system on descriptions whose answers are known."""

import math
import re
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from revdict.dictionary import ReverseDictionary
from revdict.errors import FileError, QueryError
from revdict.tables import Columns, Table
from revdict.text import letters

CUTOFFS = (1, 10, 100)
DEPTH = max(CUTOFFS)

_COLUMNS = Columns(
    {
        "word": ("word", "words", "answer", "answers", "target", "term"),
        "description": (
            "description",
            "descriptions",
            "definition",
            "definitions",
            "clue",
            "query",
        ),
    },
    {"length": ("length", "letters")},
)
_Z95 = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Case:
    description: str
    answers: tuple[str, ...]
    length: int | None = None

    def rank(self, words: Iterable[str]) -> int | None:
        """Where the first acceptable answer stands, ignoring case, accents, spaces and hyphens."""
        wanted = {letters(answer) for answer in self.answers}
        return next((n for n, word in enumerate(words, 1) if letters(word) in wanted), None)


@dataclass(frozen=True)
class Accuracy:
    """A share of hits, with its 95% Wilson interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}-{self.high:.2f})"


@dataclass(frozen=True)
class Scores:
    rows: int
    accuracy: dict[int, Accuracy]  # by cutoff
    median_rank: float | None  # None when it lies beyond DEPTH
    mrr: float  # a rank beyond DEPTH counts 0


def read_cases(path: Path) -> list[Case]:
    """A table of `word` (answers joined by |), `description` and perhaps `length`."""
    cases = []
    for line, cells in Table(path, _COLUMNS):
        place = f"{path}, {line}"
        if empty := [column for column in _COLUMNS.required if not cells[column]]:
            raise FileError(f"{place}: the {empty[0]} is missing")
        # A spreadsheet may write 7 as 7.0.
        length = re.fullmatch(r"0*([1-9][0-9]?)(?:[.,]0{1,2})?|", cells["length"])
        if not length:
            raise FileError(f"{place}: the length {cells['length']!r} is not a number from 1 to 99")
        answers = tuple(answer.strip() for answer in cells["word"].split("|"))
        cases.append(Case(cells["description"], answers, int(length[1]) if length[1] else None))
    if not cases:
        raise FileError(f"{path} has no rows")
    return cases


def rank(
    dictionary: ReverseDictionary,
    case: Case,
    system: str = "best",
    encoder: str = "bow",
    glossary: str | None = None,
) -> int | None:
    """Where a search with default settings puts the answer. A query that it refuses is a miss."""
    try:
        results = dictionary.search(
            case.description, DEPTH, system, encoder=encoder, length=case.length, glossary=glossary
        )
    except QueryError:
        return None
    return case.rank(hit.word for hit in results)


def score(ranks: Sequence[int | None]) -> Scores:
    """Summarise each row's rank. A miss is None, and stays in every denominator."""
    found = [math.inf if rank is None or rank > DEPTH else rank for rank in ranks]
    median = statistics.median(found)
    return Scores(
        rows=len(found),
        accuracy={k: wilson(sum(rank <= k for rank in found), len(found)) for k in CUTOFFS},
        median_rank=median if math.isfinite(median) else None,
        mrr=statistics.fmean(1 / rank for rank in found),
    )


def wilson(hits: float, rows: int) -> Accuracy:
    centre = (hits + _Z95**2 / 2) / (rows + _Z95**2)
    half = _Z95 * math.sqrt(hits * (rows - hits) / rows + _Z95**2 / 4) / (rows + _Z95**2)
    return Accuracy(hits / rows, max(centre - half, 0.0), min(centre + half, 1.0))
