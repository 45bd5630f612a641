"""The encoder's matrices: 4 bits on disk, and 8 in memory, where they multiply twice as fast.

A matrix is stored in blocks of rows. Each block has a level from -8 to 7 for each weight, two to a
byte, and for each column a multiplier in sixteenths.
"""

from pathlib import Path

import numpy as np

from revdict.bundle import Array, load_arrays

FRACTION_BITS = 4
# Without VNNI, x86 sums pairs of products in 16 bits, which a larger weight could overflow.
LARGEST_WEIGHT = 64


def matrices(folder: Path) -> dict[str, Array]:
    """Each layer's matrices, by their names in the graph."""
    arrays = load_arrays(folder)
    kinds = [name.removesuffix("_levels") for name in arrays if name.endswith("_levels")]
    return {
        f"{kind}_{depth}": _widen(levels, arrays[f"{kind}_multipliers"][depth])
        for kind in kinds
        for depth, levels in enumerate(arrays[f"{kind}_levels"])
    }


def _widen(levels: Array, multipliers: Array) -> Array:
    blocks, half, columns = levels.shape
    matrix = np.empty((blocks, 2, half, columns), np.int8)
    # A block at a time, so that the work stays in the processor's cache.
    wide = np.empty((2, half, columns), np.int16)
    for packed, multiplier, block in zip(levels.view(np.int8), multipliers, matrix, strict=True):
        wide[1] = packed
        np.left_shift(wide[1], 12, out=wide[0])
        wide[0] >>= 12
        wide[1] >>= 4
        wide *= multiplier
        wide += 1 << FRACTION_BITS - 1
        wide >>= FRACTION_BITS
        block[:] = wide
    return matrix.reshape(-1, columns)
