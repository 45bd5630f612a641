"""Whole numbers from -8 to 7, two to a byte."""

import numpy as np

from revdict.bundle import Array


def pack(levels: Array) -> Array:
    """A row's first half goes in the low bits. A row of odd length gains a 0."""
    even = np.pad(levels.clip(-8, 7).astype(np.int8), ((0, 0), (0, levels.shape[1] % 2)))
    low, high = np.hsplit(even, 2)
    packed: Array = low & 15 | high << 4
    return packed


def unpack(packed: Array) -> Array:
    return np.hstack([packed << 4 >> 4, packed >> 4])
