"""Sense and supersense vectors, in the space of the word vectors."""

import numpy as np

from revdict.bundle import Array

# The paper gives neither value.
ALPHA = 1.0
DELTA = 0.2


def biasing_weights(count: int, alpha: float = ALPHA, delta: float = DELTA) -> Array:
    """The weight of the biasing word at each rank i, from 0: alpha * exp(-delta * i)."""
    weights: Array = alpha * np.exp(-delta * np.arange(count, dtype=np.float32))
    return weights


def sense_sums(e_w: Array, e_b: Array, weights: Array) -> Array:
    """Eq. 1, before it is normalised. A word that has no vector is given as zeros.

    `e_w` is shaped (senses, dimensions) and `e_b` (senses, biasing words, dimensions).
    """
    sums: Array = e_w + weights @ e_b
    return sums


def supersense_sums(sense_vectors: Array, starts: Array) -> Array:
    """Add up each run of one word's senses that share a lexicographer file."""
    return np.add.reduceat(sense_vectors, starts)


def unit(vectors: Array) -> Array:
    """The paper's ||.||: the same direction at length 1. Zeros stay zeros."""
    units: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return units
