"""A small neural network that scores each shortlisted form from its features."""

from pathlib import Path

import numpy as np

from revdict.best.wording import Features
from revdict.bundle import Array, load_arrays


def matrix(columns: Features, names: list[str]) -> Array:
    return np.array([columns[name] for name in names], np.float32).T


class Ranker:
    def __init__(self, folder: Path) -> None:
        self._weights = load_arrays(folder)
        self._names = self._weights["features"].tolist()

    def probabilities(self, columns: Features) -> Array:
        """The chance that each form is the answer, given that one of them is."""
        weights = self._weights
        inputs = (matrix(columns, self._names) - weights["mean"]) / weights["deviation"]
        # A row at a time: one large product would wake BLAS's threads, which then spin, and take
        # the cores from the encoder's.
        rows = np.ascontiguousarray(inputs)[:, None]
        hidden = np.tanh(rows @ weights["hidden"] + weights["hidden_bias"])
        scores = (hidden @ weights["output"] + rows @ weights["direct"])[:, 0]
        odds = np.exp((scores - scores.max()).astype(np.float64))
        chances: Array = odds / odds.sum()
        return chances
