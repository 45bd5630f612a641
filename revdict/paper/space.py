"""The three target spaces. Only word vectors are stored: the other two are mixed from them.

*Words* are in lower case. They are numbered so that the *candidates*, WordNet's lemmas that have a
vector, come first, then the other words with a vector, then the lemmas without. *Senses* are in the
order of their words, and a *supersense* is a run of them.
"""

from functools import cached_property
from pathlib import Path

import numpy as np
import simsimd

from revdict.bundle import Array, load_arrays
from revdict.grammar import CATEGORIES
from revdict.hill.deconf import sense_sums, supersense_sums, unit
from revdict.ragged import Ragged, run_starts
from revdict.text import tokens

WORDS = "words.txt"
PLACES = 32  # more than any synset has lemmas
_POS_LETTERS = "nvar"
_BLOCK = 1024


def synset_key(offset: Array, pos: Array) -> Array:
    """WordNet 3.0's identifier of a synset, as one number."""
    key: Array = offset.astype(np.int64) * len(_POS_LETTERS) + pos
    return key


class Space:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.arrays = arrays = load_arrays(folder)
        self._levels, self._steps = arrays["word_levels"], arrays["word_steps"]
        self._biasing, self._weights = arrays["biasing_words"], arrays["biasing_weights"]
        self.with_vector, self.dimensions = self._levels.shape
        self.candidates = int(arrays["candidates"][0])
        self.word_senses = Ragged(arrays["word_sense_count"])
        self.sense_word = self.word_senses.owners()
        self.sense_synset = arrays["sense_synset"]
        self.sense_rank = arrays["sense_rank"]
        self.sense_category = arrays["synset_category"].take(self.sense_synset)
        starts = run_starts(self.sense_word.astype(np.int64) << 8 | self.sense_category)
        self.supersense_senses = Ragged(np.diff(starts, append=len(self.sense_word)))

    @cached_property
    def words(self) -> list[str]:
        return (self.folder / WORDS).read_bytes().decode().split("\n")

    @cached_property
    def ids(self) -> dict[str, int]:
        """The words that have a vector."""
        return dict(zip(self.words, range(self.with_vector), strict=False))

    def encode(self, text: str) -> Array:
        """The words of `text` that have a vector."""
        return np.array([self.ids[x] for x in tokens(text) if x in self.ids], np.intp)

    def owners(self, target: str) -> Array:
        """The word of each point in a target space. The candidates' points come first."""
        if target == "word":
            return np.arange(self.with_vector)
        starts = self.supersense_senses.starts[:-1]
        return self.sense_word if target == "sense" else self.sense_word.take(starts)

    def size(self, target: str) -> int:
        """How many points the candidates have."""
        return self.candidates if target == "word" else len(self.arrays[f"{target}_norm"])

    def points(self, target: str, senses: Array) -> Array:
        """Where each sense lies in a target space."""
        if target == "supersense":
            return np.searchsorted(self.supersense_senses.starts, senses, "right") - 1
        return senses if target == "sense" else self.sense_word[senses]

    def vectors(self, target: str, points: Array) -> Array:
        return unit(self.sums(target, points))

    def sums(self, target: str, points: Array) -> Array:
        """Vectors before they are normalised."""
        if len(points) > _BLOCK:
            blocks = np.array_split(points, len(points) // _BLOCK + 1)
            return np.concatenate([self.sums(target, block) for block in blocks])
        if target == "word":
            return self._word_vectors(points)
        if target == "sense":
            e_b = self._word_vectors(self._biasing[self.sense_synset[points]])
            return sense_sums(self._word_vectors(self.sense_word[points]), e_b, self._weights)
        senses, owners = self.supersense_senses.gather(points)
        return supersense_sums(self.vectors("sense", senses), run_starts(owners))

    def cosines(self, target: str, vector: Array) -> Array:
        """Between a unit vector and all the candidates' points.

        A cosine is linear in the point, so Eq. 1 applies to the words' cosines as it does to their
        vectors, and only the words need scanning.
        """
        if target == "supersense":
            norms = self.arrays["supersense_norm"]
            starts = self.supersense_senses.starts[: len(norms)]
            cosines: Array = supersense_sums(self.cosines("sense", vector), starts) / norms
            return cosines
        of_words = self.word_cosines(vector)
        if target == "word":
            return of_words
        norms, (biasing, synsets) = self.arrays["sense_norm"], self._candidates_biasing
        of_biasing = np.append(of_words, np.float32(0)).take(biasing)
        biases = np.einsum("i,ij->j", self._weights, of_biasing)
        sums: Array = of_words.take(self.sense_word[: len(norms)]) + biases.take(synsets)
        sums /= norms
        return sums

    def word_cosines(self, vector: Array) -> Array:
        """In 8-bit integers, which need no float copy of the table, and err by about .0005."""
        step = np.abs(vector).max() / 127
        levels, count = np.rint(vector / step).astype(np.int8), self.candidates
        products = simsimd.cdist(levels[None], self._levels[:count], "dot", out_dtype="float32")
        cosines: Array = np.asarray(products).ravel() * (step * self._steps[:count])
        return cosines

    def biasing_words(self, sense: int) -> Array:
        words: Array = self._biasing[self.sense_synset[sense]]
        return words[words >= 0]

    def name(self, target: str, point: int) -> str:
        """`crane` for a word, `crane.n.04` for a sense, `crane.noun.animal` for a supersense."""
        if target == "word":
            return self.words[point]
        sense = point if target == "sense" else self.supersense_senses.starts[point]
        word = self.words[self.sense_word[sense]]
        if target == "supersense":
            return f"{word}.{CATEGORIES[self.sense_category[sense]]}"
        pos = _POS_LETTERS[self.arrays["synset_key"][self.sense_synset[sense]] % len(_POS_LETTERS)]
        return f"{word}.{pos}.{self.sense_rank[sense]:02d}"

    def _word_vectors(self, words: Array) -> Array:
        steps = self._steps.take(words, mode="clip") * ((words >= 0) & (words < self.with_vector))
        vectors: Array = self._levels.take(words, axis=0, mode="clip") * steps[..., None]
        return vectors

    @cached_property
    def _candidates_biasing(self) -> tuple[Array, Array]:
        """The biasing lists that candidates use, one a column, and each sense's list among them."""
        used, synsets = np.unique(self.sense_synset[: self.size("sense")], return_inverse=True)
        lists = self._biasing[used].T.astype(np.intp, order="C")
        lists[(lists < 0) | (lists > self.candidates)] = self.candidates
        return lists, synsets
