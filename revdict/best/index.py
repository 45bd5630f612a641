"""The searchable entries: one sign bit for each dimension, and term lists.

A *row* is one text: a dictionary entry, or a model-written description. A *link* ties a row to a
sense. A synset's row has a link for each of its words; a description's row has one link, to the
nearest sense of the word that it describes. The descriptions' rows come last, and have fewer bits,
along axes of their own.
"""

from functools import cached_property
from pathlib import Path

import numpy as np
import simsimd

from revdict.best.clues import Clues
from revdict.bundle import Array, load_arrays
from revdict.ragged import Ragged

SHARE_STEPS = 255  # stored steps in a cosine of 1
USUAL_COHERENCE = 0.3  # for a word with one row, to which a glossary may add more

_EXCLUDED = np.uint16(0xFFFF)
_SAMPLE_STRIDE = 32


def pack_signs(vectors: Array) -> Array:
    return np.packbits(vectors > 0, axis=-1)


def unpack_signs(signs: Array) -> Array:
    """As unit vectors."""
    bits = np.unpackbits(signs, axis=-1)
    return (bits * np.float32(2) - 1) / np.float32(bits.shape[-1] ** 0.5)


class Terms:
    """A list of `text.terms` for each row."""

    def __init__(self, arrays: dict[str, Array], name: str) -> None:
        self.values = arrays[f"{name}_terms"]
        self.rows = Ragged(arrays[f"{name}_term_count"])


class Index:
    def __init__(self, folder: Path) -> None:
        self.arrays = arrays = _upgraded(load_arrays(folder))
        self._signs = arrays["signs"]
        self.link_row = arrays["link_row"]
        self.link_sense = arrays["link_sense"]
        self.word_links = Ragged(arrays["word_link_count"])
        self.heads = Terms(arrays, "head")
        self.glosses = Terms(arrays, "gloss")
        self.clue_words = Terms(arrays, "clue")
        self.clues = Clues(arrays)
        self.term_rows = arrays["term_row_count"]  # how many glosses hold each term
        # How near a row is to the queries that are nearest it. A vague row is near many.
        self.hubness = arrays["row_hubness"]
        self.coherence = arrays["word_coherence"]  # the mean cosine between two of a word's rows
        self._written_signs = arrays["written_signs"]
        # Descriptions are embedded as queries are, so they lie nearer to one than entries do. The
        # lengths of their axes make up for it.
        self._written_axes = arrays["written_axes"].astype(np.float32)

    def __len__(self) -> int:
        return len(self.hubness)

    def nearest(self, vector: Array, shown: Array | None, count: int) -> Array:
        """Just over `count` of the rows that are `shown`, with signs most like the vector's."""
        turned = np.vecdot(self._written_axes, vector)
        written = _distances(turned, self._written_signs) - np.float32(len(turned) / 2)
        written *= np.linalg.norm(turned) * len(vector) / len(turned)
        written += len(vector) / 2
        distances = np.concatenate([_distances(vector, self._signs), written.astype(np.uint16)])
        if shown is not None:
            distances |= ~shown * _EXCLUDED
        # A sample gives a bound that leaves few to be sorted.
        bound = _lowest(distances[::_SAMPLE_STRIDE], 2 * count // _SAMPLE_STRIDE + 16)
        near = np.flatnonzero(distances <= bound)
        if len(near) <= count:
            near = np.flatnonzero(distances < _EXCLUDED)
        return near[distances[near] <= _lowest(distances[near], count)]

    def rows_of(self, senses: Array) -> Array:
        """Which rows speak for any of the senses that are marked."""
        rows = np.zeros(len(self), bool)
        rows[self.link_row.compress(senses.take(self.link_sense))] = True
        return rows

    def links_of(self, rows: Array) -> Array:
        by_row, row_links = self._by_row
        links: Array = np.sort(by_row.take(row_links.gather(rows)[0]))
        return links

    @cached_property
    def _by_row(self) -> tuple[Array, Ragged]:
        counts = np.bincount(self.link_row, minlength=len(self)).astype(np.uint8)
        # Sorting numbers is several times as fast as sorting places.
        packed = np.sort(self.link_row.astype(np.int64) << 32 | np.arange(len(self.link_row)))
        return packed.astype(np.int32), Ragged(counts)

    def similarities(self, vector: Array, rows: Array) -> Array:
        """Cosines between a unit vector and the signs of `rows`."""
        is_entry = rows < len(self._signs)
        found = np.empty(len(rows), np.float32)
        found[is_entry] = _products(vector, self._signs.take(rows[is_entry], axis=0))
        written = self._written_signs.take(rows[~is_entry] - len(self._signs), axis=0)
        found[~is_entry] = _products(np.vecdot(self._written_axes, vector), written)
        return found

    def vectors(self, entries: Array) -> Array:
        return unpack_signs(self._signs.take(entries, axis=0))


def _distances(vector: Array, signs: Array) -> Array:
    if not len(signs):
        return np.zeros(0, np.uint16)
    query = pack_signs(vector[None])
    scanned = simsimd.cdist(query, signs, "hamming", dtype="bin8", out_dtype="uint16")  # type: ignore[arg-type]
    return np.asarray(scanned).ravel()


def _products(vector: Array, signs: Array) -> Array:
    """In 8-bit integers they are ten times as fast, and good to three decimal places."""
    if not len(signs):
        return np.zeros(0, np.float32)
    step = np.abs(vector).max() / 127
    levels = np.rint(vector / step).astype(np.int8)
    bits = np.unpackbits(signs, axis=1).view(np.int8)
    over_set_bits = np.asarray(simsimd.dot(bits, levels), np.float32).ravel()
    found: Array = (2 * over_set_bits - int(levels.sum())) * (step / len(vector) ** 0.5)
    return found


def _lowest(distances: Array, place: int) -> int:
    """The distance at `place` in rising order, or else the greatest that is not excluded."""
    found = np.partition(distances, place)[place] if place < len(distances) else _EXCLUDED
    return min(int(found), int(_EXCLUDED) - 1)


def _upgraded(arrays: dict[str, Array]) -> dict[str, Array]:
    """Neutral values for what format 1 lacks. Its ranker reads none of them."""
    if "row_hubness" in arrays:
        return arrays
    (rows, width), words = arrays["signs"].shape, len(arrays["word_link_count"])
    return arrays | {
        **dict.fromkeys(("row_hubness", "clue_count", "clue_term_count"), np.zeros(rows, np.uint8)),
        "clue_keys": np.zeros(0, np.uint32),
        "clue_terms": np.zeros(0, np.uint16),
        "written_signs": np.zeros((0, 1), np.uint8),
        "written_axes": np.zeros((8, width * 8)),
        "word_coherence": np.zeros(words, np.uint8),
        "word_vector_count": np.zeros(words, np.uint8),
        "vectors": np.zeros((1, 1), np.int8),
        "guess_hidden": np.zeros((0, width * 8)),
        "guess_bias": np.zeros(0),
        "guess_output": np.ones((2, width * 8)),
    }
