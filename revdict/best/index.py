"""The searchable entries: one sign bit for each dimension, and term lists.

A *row* is one text: a dictionary entry, or a model-written description. A *link* ties a row to a
sense. A synset's row has a link for each of its words; a description's row has one link, to the
nearest sense of the word that it describes.
"""

from pathlib import Path

import numpy as np
import simsimd

from revdict.bundle import Array, load_arrays
from revdict.ragged import Ragged

_EXCLUDED = np.uint16(0xFFFF)


def pack_signs(vectors: Array) -> Array:
    return np.packbits(vectors > 0, axis=-1)


class Terms:
    """A list of `text.terms` for each row."""

    def __init__(self, arrays: dict[str, Array], name: str) -> None:
        self.values = arrays[f"{name}_terms"]
        self.rows = Ragged(arrays[f"{name}_term_count"])


class Index:
    def __init__(self, folder: Path) -> None:
        self.arrays = arrays = load_arrays(folder)
        self._signs = arrays["signs"]
        self.link_row = arrays["link_row"]
        self.link_sense = arrays["link_sense"]
        self.word_links = Ragged(arrays["word_link_count"])
        self.heads = Terms(arrays, "head")
        self.glosses = Terms(arrays, "gloss")
        self.term_rows = arrays["term_row_count"]  # how many glosses hold each term

    def __len__(self) -> int:
        return len(self._signs)

    def nearest(self, vector: Array, hidden_links: Array, count: int) -> Array:
        """Just over `count` links, none of them hidden, whose signs are most like the vector's."""
        query = pack_signs(vector[None])
        by_row = simsimd.cdist(query, self._signs, "hamming", dtype="bin8", out_dtype="uint16")  # type: ignore[arg-type]
        distances = np.asarray(by_row).take(self.link_row)
        distances |= hidden_links * _EXCLUDED
        last = min(count, len(distances) - 1)
        return np.flatnonzero(distances <= min(np.partition(distances, last)[last], _EXCLUDED - 1))

    def similarities(self, vector: Array, rows: Array) -> Array:
        """Cosines between a unit vector and the signs of `rows`."""
        if not len(rows):
            return np.zeros(0, np.float32)
        # In 8-bit integers the products are ten times as fast, and good to three decimal places.
        step = np.abs(vector).max() / 127
        levels = np.rint(vector / step).astype(np.int8)
        over_set_bits = np.asarray(simsimd.dot(self._bits(rows).view(np.int8), levels), np.float32)
        found: Array = (2 * over_set_bits.ravel() - int(levels.sum())) * (step / len(vector) ** 0.5)
        return found

    def vectors(self, rows: Array) -> Array:
        """The signs of `rows`, as unit vectors."""
        bits = self._bits(rows)
        return (bits * np.float32(2) - 1) / np.float32(bits.shape[1] ** 0.5)

    def _bits(self, rows: Array) -> Array:
        return np.unpackbits(self._signs.take(rows, axis=0), axis=1)
