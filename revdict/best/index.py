"""The searchable entries: one sign bit for each dimension, and term lists.

A *row* is one text: a dictionary entry, or a model-written description. A *link* ties a row to a
sense. A synset's row has a link for each of its words; a description's row has one link, to the
nearest sense of the word that it describes.
"""

from functools import cached_property
from pathlib import Path

import numpy as np

from revdict.bundle import Array, load_arrays
from revdict.ragged import Ragged

_SIGNS = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0).astype(np.float32) * 2 - 1
_EXCLUDED = np.iinfo(np.uint16).max
_SCAN_BLOCK = 1 << 15  # rows, so that the scan's scratch space stays in the processor's cache


def pack_signs(vectors: Array) -> Array:
    """One 64-bit word for each 64 dimensions, shaped (words, vectors)."""
    return np.packbits(vectors > 0, axis=-1).view(np.uint64).T


class Terms:
    """A list of `text.terms` for each row."""

    def __init__(self, arrays: dict[str, Array], name: str) -> None:
        self.values = arrays[f"{name}_terms"]
        self.rows = Ragged(arrays[f"{name}_term_count"])


class Index:
    def __init__(self, folder: Path) -> None:
        arrays = load_arrays(folder)
        self._signs = arrays["signs"]
        self.link_row = arrays["link_row"]
        self.link_sense = arrays["link_sense"]
        self.word_links = Ragged(arrays["word_link_count"])
        self.heads = Terms(arrays, "head")
        self.glosses = Terms(arrays, "gloss")
        self.term_rows = arrays["term_row_count"]  # how many glosses hold each term

    def __len__(self) -> int:
        return int(self._signs.shape[1])

    def nearest(self, vector: Array, hidden_links: Array, count: int) -> Array:
        """Just over `count` links, none of them hidden, whose signs are most like the vector's."""
        distances = self._distances(pack_signs(vector[None])[:, 0]).take(self.link_row)
        distances[hidden_links] = _EXCLUDED
        last = min(count, len(distances) - 1)
        return np.flatnonzero(distances <= min(np.partition(distances, last)[last], _EXCLUDED - 1))

    def similarities(self, vector: Array, rows: Array) -> Array:
        """Cosines between a unit vector and the signs of `rows`."""
        # The product with every possible byte is worked out once, then looked up.
        products = vector.reshape(-1, 8) @ _SIGNS / np.float32(len(vector) ** 0.5)
        found: Array = products.take(self._bytes(rows) + self._byte_offsets).sum(1)
        return found

    def vectors(self, rows: Array) -> Array:
        """The signs of `rows`, as unit vectors."""
        bits = np.unpackbits(self._bytes(rows), axis=1)
        return (bits * np.float32(2) - 1) / np.float32(bits.shape[1] ** 0.5)

    def _bytes(self, rows: Array) -> Array:
        return np.ascontiguousarray(self._signs.take(rows, axis=1).T).view(np.uint8)

    @cached_property
    def _byte_offsets(self) -> Array:
        return np.arange(len(self._signs) * 8) * 256

    def _distances(self, query: Array) -> Array:
        distances = np.zeros(len(self), np.uint16)
        for start in range(0, len(self), _SCAN_BLOCK):
            block = slice(start, start + _SCAN_BLOCK)
            for stored, word in zip(self._signs, query, strict=True):
                distances[block] += np.bitwise_count(stored[block] ^ word)
        return distances
