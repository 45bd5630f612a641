"""A trained encoder, as `revdict.hill.encoders` defines it, run in numpy.

Products go through `vecdot`. `@` would wake BLAS's threads, which then spin, and take the cores
from the sentence encoder's: a comparison took half as long again.
"""

from pathlib import Path

import numpy as np

from revdict import nibbles
from revdict.bundle import Array, load_arrays
from revdict.hill.deconf import unit
from revdict.paper.space import Space


class Model:
    """Each matrix is `NAME_levels` or `NAME_nibbles`, and a step for each row, `NAME_steps`."""

    def __init__(self, space: Space, folder: Path) -> None:
        self._space = space
        self._arrays = arrays = load_arrays(folder)
        self._matrices = {
            name: self._rows(name, slice(None))
            for name in ("output", "hidden", "input", "recurrent", "basis")
            if f"{name}_levels" in arrays
        }

    def encode(self, inputs: Array) -> Array:
        """A unit vector, from word numbers or, for a transformer's head, a sentence vector."""
        if "hidden" in self._matrices:
            state = np.concatenate([inputs, np.maximum(self._affine("hidden", inputs), 0)])
        elif "recurrent" in self._matrices:
            state = self._last_state(self._input_vectors(inputs))
        else:
            state = self._input_vectors(inputs).mean(0)
        return unit(self._affine("output", state))

    def _input_vectors(self, words: Array) -> Array:
        vectors = self._space.vectors("word", words)
        if "corrected" in self._arrays:
            corrected = self._arrays["corrected"]
            rows = np.searchsorted(corrected, words.astype(corrected.dtype))
            found = corrected.take(rows, mode="clip") == words
            corrections = self._rows("corrections", rows[found])
            vectors[found] += np.vecdot(corrections[:, None], self._matrices["basis"].T)
        return vectors

    def _last_state(self, vectors: Array) -> Array:
        recurrent = self._matrices["recurrent"]
        state = cell = np.zeros(recurrent.shape[1], np.float32)
        for from_input in self._affine("input", vectors):
            gates = (from_input + np.vecdot(recurrent, state)).reshape(4, -1)
            let_in, kept, _, let_out = 0.5 + 0.5 * np.tanh(0.5 * gates)
            cell = kept * cell + let_in * np.tanh(gates[2])
            state = let_out * np.tanh(cell)
        return state

    def _affine(self, name: str, inputs: Array) -> Array:
        outputs: Array = np.vecdot(inputs[..., None, :], self._matrices[name])
        outputs += self._arrays[f"{name}_bias"]
        return outputs

    def _rows(self, name: str, rows: Array | slice) -> Array:
        arrays, steps = self._arrays, self._arrays[f"{name}_steps"][rows]
        if f"{name}_nibbles" in arrays:
            levels = nibbles.unpack(arrays[f"{name}_nibbles"][rows])
        else:
            levels = arrays[f"{name}_levels"][rows]
        values: Array = levels * steps[:, None].astype(np.float32)
        return values


def add_words(space: Space, words: Array) -> Array:
    """The baseline, which needs no training."""
    return unit(space.vectors("word", words).sum(0))
