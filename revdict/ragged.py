"""Many short lists stored end to end in one array."""

import numpy as np

from revdict.bundle import Array


class Ragged:
    def __init__(self, lengths: Array) -> None:
        self.lengths = lengths
        self.starts = np.zeros(len(lengths) + 1, np.int32)
        np.cumsum(lengths, out=self.starts[1:])

    def __getitem__(self, row: int) -> range:
        return range(self.starts[row], self.starts[row + 1])

    def gather(self, rows: Array) -> tuple[Array, Array]:
        """The positions of all the items of `rows`, and which of `rows` each belongs to."""
        lengths = self.lengths.take(rows).astype(np.intp)
        shifts = self.starts.take(rows) - (lengths.cumsum() - lengths)
        owners = np.arange(len(rows)).repeat(lengths)
        return np.arange(len(owners)) + shifts.take(owners), owners

    def owners(self) -> Array:
        """The row of every item."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)


def run_starts(owners: Array) -> Array:
    """Where each run of equal values begins, as `reduceat` wants it."""
    is_start = np.ones(len(owners), bool)
    np.not_equal(owners[1:], owners[:-1], out=is_start[1:])
    return np.flatnonzero(is_start)
