"""An annoy index of a target space, for sets of vectors too large to scan."""

import os
from pathlib import Path

import numpy as np

from revdict.bundle import Array
from revdict.errors import BundleError, RevdictError
from revdict.hill.deconf import unit
from revdict.paper.space import Space

TREES = 32
# How many nodes a search may visit: annoy's `search_k`. The first that is good enough is used.
EFFORTS = tuple(2500 << doublings for doublings in range(9))
LEAST_RECALL = 0.85

_BLOCK = 1 << 14
_PROBES, _NEIGHBOURS = 20, 10


class Approximate:
    def __init__(self, space: Space, target: str, path: Path) -> None:
        """Load the index at `path`, after building it if need be. Either way, check its recall."""
        try:
            from annoy import AnnoyIndex
        except ImportError as error:
            raise RevdictError(
                "the annoy index needs annoy: run `pip install annoy`, or use the exact index"
            ) from error
        self._space, self._target = space, target
        self._index = AnnoyIndex(space.dimensions, "angular")
        try:
            if not path.exists():
                self._build(path)
            self._index.load(str(path))
        except OSError as error:
            raise BundleError(
                f"cannot use the annoy index {path} ({error.strerror or error}): "
                "delete it, or use the exact index"
            ) from error
        self.recall, self.effort = 0.0, EFFORTS[0]
        if self._index.get_n_items() == space.size(target):
            self._calibrate()
        if self.recall < LEAST_RECALL:
            raise BundleError(
                f"the annoy index {path} finds only {self.recall:.0%} of the true neighbours: "
                "delete it to have it rebuilt, or use the exact index"
            )

    def nearest(self, vector: Array, count: int) -> tuple[Array, Array]:
        """Points and their cosines, nearest first."""
        effort = max(self.effort, count * TREES)
        points, distances = self._index.get_nns_by_vector(vector.tolist(), count, effort, True)
        return np.array(points, int), 1 - np.array(distances) ** 2 / 2

    def _build(self, path: Path) -> None:
        size = self._space.size(self._target)
        for points in np.array_split(np.arange(size), size // _BLOCK + 1):
            for point, vector in zip(
                points, self._space.vectors(self._target, points), strict=True
            ):
                self._index.add_item(point, vector.tolist())
        self._index.set_seed(0)
        self._index.build(TREES)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.partial")
        try:
            self._index.save(str(partial))
            self._index.unload()
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _calibrate(self) -> None:
        """A description lands between points, and so does each probe."""
        space, target = self._space, self._target
        count = min(_NEIGHBOURS, space.size(target))
        mixed = np.random.default_rng(0).integers(space.size(target), size=(_PROBES, 3))
        probes = [unit(space.vectors(target, points).sum(0)) for points in mixed]
        truths = [np.argpartition(space.cosines(target, x), -count)[-count:] for x in probes]
        for effort in EFFORTS:
            self.effort = effort
            found = (self.nearest(probe, count)[0] for probe in probes)
            self.recall = float(np.mean(list(map(np.isin, truths, found))))
            if self.recall >= LEAST_RECALL:
                return
