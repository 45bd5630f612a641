"""The words nearest a vector in one target space. A word scores as its best point."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from revdict.bundle import Array
from revdict.paper.approximate import Approximate
from revdict.paper.space import Space
from revdict.ragged import run_starts


class Target:
    def __init__(self, space: Space, name: str) -> None:
        self.name, self.space = name, space
        self.owners = self.space.owners(name)[: self.space.size(name)]
        self._of_sense = self.space.points(name, np.arange(self.space.size("sense")))

    def passing(self, senses: Array, unlisted: bool) -> Array:
        """Which points have a sense that passes. `unlisted` is for words outside WordNet."""
        points = np.full(len(self.owners), unlisted)
        points[: self._of_sense[-1] + 1] = False
        points[self._of_sense.compress(senses)] = True
        return points

    def senses(self, point: int) -> range:
        if self.name == "sense":
            return range(point, point + 1)
        space = self.space
        return (space.word_senses if self.name == "word" else space.supersense_senses)[point]


class Nearest:
    def __init__(self, target: Target, vector: Array, passing: Array) -> None:
        self._target, self._vector, self._passing = target, vector, passing

    def words(self, count: int, index: Approximate | None = None) -> Iterator[tuple[int, float]]:
        """Each word's best point and its cosine, best first. `count` is how many may be wanted."""
        seen = set()
        for point, cosine in self._points(3 * count + 20, index):
            if self._passing[point] and (word := self._target.owners[point]) not in seen:
                seen.add(word)
                yield point, cosine

    def rank(self, words: Sequence[int]) -> int | None:
        """Where the best of `words` stands, or None if none of them passes."""
        owners = self._target.owners
        best = self._cosines[np.isin(owners, words)].max(initial=-np.inf)
        return None if best == -np.inf else 1 + len(run_starts(owners[self._cosines > best]))

    def _points(self, count: int, index: Approximate | None) -> Iterator[tuple[int, float]]:
        """An index gives the first few. If they are not enough, the scan gives more."""
        if index:
            yield from zip(*(x.tolist() for x in index.nearest(self._vector, count)), strict=True)
        cosines, total = self._cosines, int(np.count_nonzero(self._passing))
        while total:
            count = min(count, total)
            points = np.flatnonzero(cosines >= np.partition(cosines, -count)[-count])
            points = points[np.argsort(-cosines[points], kind="stable")]
            yield from zip(points.tolist(), cosines[points].tolist(), strict=True)
            if count == total:
                return
            count *= 4

    @cached_property
    def _cosines(self) -> Array:
        cosines = self._target.space.cosines(self._target.name, self._vector)
        return np.where(self._passing, cosines, -np.inf)
