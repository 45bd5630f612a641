"""What each part of `best` adds, and how accuracy grows with the number of descriptions.

The ranker is refitted for each row of both tables, on a sample of its own descriptions. The encoder
and the word vectors' network stay as shipped.
"""

import re
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import click
import numpy as np
import timing
from matplotlib.figure import Figure
from report import table

from revdict import ReverseDictionary, evaluation
from revdict.best.index import Index
from revdict.best.ranker import Ranker
from revdict.best.system import Best, Retriever, encoded_texts
from revdict.bundle import Array, Bundle
from revdict.evaluation import Case
from revdict.grammar import SHAPES
from revdict.lexicon import Lexicon
from revdict.ragged import Ragged
from revdict_train import queries, ranker
from revdict_train.queries import Query

_QUERIES = 6000
# The ranker's features that each row goes without.
_WITHOUT = {
    "the word vectors": "has vector|guessed|.*associated",
    "hubness and coherence": "hubness|distinct lead|coherence|centre lead",
    "the clues": ".*clue.*",
    "shared wording and echoes": ".*covered.*|.*purely|.*phrasing|.*named|echo.*",
    "word and sense frequencies": ".*zipf|sense .*|us(ual|ed) lead|place",
    "every feature but the nearest entry": "(?!lead$).*",
}
_SHARES = (0, 1 / 8, 1 / 4, 1 / 2)


class Trial:
    def __init__(self, sets: dict[str, list[Case]], descriptions: Path) -> None:
        self._sets, self._dictionary = sets, ReverseDictionary(glossaries=())
        # A trial swaps parts that no user can.
        self._engine = self._dictionary._engine
        self.index, self.lexicon = self._engine.index, self._engine.lexicon
        self._encoder = self._engine.best().encoder
        rows = queries.descriptions(descriptions, "ranker", _uninflected(self.lexicon))
        self._queries: list[Query] = Random(0).sample(rows, min(len(rows), _QUERIES))
        asked = [case.description for cases in sets.values() for case in cases]
        read = [self._dictionary._meaning(text, False)[0].meaning for text in asked]
        pieces = [piece for meaning in read for piece in encoded_texts(meaning)]
        self._encoder.expect([query.text for query in self._queries] + pieces)

    def examples(self, index: Index) -> ranker.Examples:
        return ranker.collect(Retriever(self.lexicon, index, self._encoder), self._queries)

    def score(
        self, index: Index, examples: ranker.Examples, hidden: int | None = None
    ) -> list[float]:
        """The mean of the sets at 1 and at 10, and of their reciprocal ranks."""
        settings = ranker.Settings() if hidden is None else ranker.Settings(hidden=hidden)
        with tempfile.TemporaryDirectory() as folder:
            ranker.fit(examples, settings, 0, Path(folder))
            retriever = Retriever(self.lexicon, index, self._encoder)
            self._engine._best = Best(retriever, Ranker(Path(folder)))
            scores = [
                evaluation.score([evaluation.rank(self._dictionary, case) for case in cases])
                for cases in self._sets.values()
            ]
        figures = [(x.accuracy[1].value, x.accuracy[10].value, x.mrr) for x in scores]
        return list(map(statistics.fmean, zip(*figures, strict=True)))


def _uninflected(lexicon: Lexicon) -> queries.Uninflected:
    found: queries.Uninflected = defaultdict(list)
    for form in lexicon.inflection_form:
        key = lexicon.spelling(form, 0), SHAPES[lexicon.form_shape[form]][1]
        found[key].append(lexicon.letters[lexicon.form_word[form]])
    return found


def _without(examples: ranker.Examples, features: str) -> ranker.Examples:
    kept = [n for n, name in enumerate(examples.names) if not re.fullmatch(features, name)]
    names = [examples.names[number] for number in kept]
    return ranker.Examples(names, [x[:, kept] for x in examples.inputs], examples.right)


class Thinned(Index):
    """The bundle's index, with only a random `share` of the descriptions."""

    def __init__(self, lexicon: Lexicon, share: float) -> None:
        super().__init__(Bundle().part("index"))
        self._kept = np.random.default_rng(0).random(len(self)) < share
        self._kept[: len(lexicon.entry_source)] = True
        links = self._kept[self.link_row]
        self.link_row, self.link_sense = self.link_row[links], self.link_sense[links]
        words = lexicon.sense_word[self.link_sense]
        self.word_links = Ragged(np.bincount(words, minlength=len(lexicon.letters)))

    def nearest(self, vector: Array, shown: Array | None, count: int) -> Array:
        return super().nearest(vector, self._kept if shown is None else shown, count)


def _plot(counts: Sequence[int], figures: Sequence[list[float]], path: Path) -> None:
    figure = Figure((7, 2.8), dpi=110, layout="constrained")
    for column, (axes, cutoff) in enumerate(zip(figure.subplots(1, 2), (1, 10), strict=True)):
        axes.plot([count / 1000 for count in counts], [x[column] for x in figures], "o-")
        axes.set(xlabel="thousands of descriptions searched", title=f"Accuracy at {cutoff}")
        axes.grid(alpha=0.3)
    figure.savefig(path)


@click.command(help=__doc__)
@timing.files
@click.option("--plot", type=click.Path(path_type=Path), help="Where to draw the second table.")
def main(files: tuple[Path, ...], plot: Path | None) -> None:
    trial = Trial({path.stem: evaluation.read_cases(path) for path in files}, timing.DESCRIPTIONS)
    index, header = trial.index, ["at 1", "at 10", "MRR"]
    examples = trial.examples(index)
    rows = {"nothing": trial.score(index, examples)}
    rows["the hidden layer"] = trial.score(index, examples, hidden=0)
    rows |= {name: trial.score(index, _without(examples, x)) for name, x in _WITHOUT.items()}
    table(["without", *header], [[name, *(f"{x:.3f}" for x in rows[name])] for name in rows])

    thinned = (Thinned(trial.lexicon, share) for share in _SHARES)
    figures = [*(trial.score(x, trial.examples(x)) for x in thinned), rows["nothing"]]
    counts = [round(x * (len(index) - len(trial.lexicon.entry_source))) for x in (*_SHARES, 1)]
    cells = zip(counts, figures, strict=True)
    table(["descriptions", *header], [[f"{n:,}", *(f"{x:.3f}" for x in row)] for n, row in cells])
    if plot:
        _plot(counts, figures, plot)


if __name__ == "__main__":
    main()
