"""The company that words keep in running text, which no definition records.

Each word has one vector, from a corpus. A small network says where the answer's should lie.
"""

import numpy as np

from revdict import nibbles
from revdict.bundle import Array
from revdict.hill.deconf import unit
from revdict.ragged import Ragged

# Every stored vector has this length before it is rounded, so that its numbers fit in four bits.
STEPS_A_DIMENSION = 2.5


class Associations:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self._table = arrays["vectors"]
        self._rows = Ragged(arrays["word_vector_count"])
        self._hidden, self._bias, self._output = (
            arrays[f"guess_{name}"].astype(np.float32) for name in ("hidden", "bias", "output")
        )

    def guess(self, vector: Array) -> Array:
        """From a description's vector to its answer's."""
        # `@` would wake BLAS's threads, which then take the cores from the encoder's.
        hidden = np.maximum(np.vecdot(self._hidden, vector) + self._bias, 0)
        return unit(np.vecdot(self._output, np.concatenate([vector, hidden])))

    def known(self, words: Array) -> Array:
        has: Array = self._rows.lengths[words] > 0
        return has

    def vectors(self, words: Array) -> Array:
        """About unit vectors, and zeros for a word that has none."""
        rows = nibbles.unpack(self._table.take(self._rows.starts[words], axis=0, mode="clip"))
        scale = self.known(words) / np.float32(STEPS_A_DIMENSION * rows.shape[1] ** 0.5)
        scaled: Array = rows * scale[:, None]
        return scaled
