"""DeConf's random walks over WordNet, and the sense biasing words that they find."""

from collections.abc import Callable, Sequence
from typing import cast

import numpy as np
from numba import njit
from scipy import sparse

from revdict.bundle import Array

DAMPING = 0.85
THRESHOLD = 1e-4  # of a synset's residual, for each of its edges
BIASING_WORDS = 25
NO_WORD = -1


def semantic_network(synsets: int, pointers: Array) -> sparse.csr_array:
    """One node a synset, and one unweighted, undirected edge wherever a pointer runs."""
    sources, targets = pointers[pointers[:, 0] != pointers[:, 1]].T
    graph = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (synsets, synsets))
    return (graph + graph.T).sign()


class Walks:
    def __init__(self, graph: sparse.csr_array) -> None:
        self._starts, self._neighbours = graph.indptr, graph.indices
        size = graph.shape[0]
        self._work = np.zeros((2, size)), np.zeros(size, np.bool_), np.zeros((2, size), np.int32)

    def personalized_pagerank(
        self, synset: int, threshold: float = THRESHOLD
    ) -> tuple[Array, Array]:
        """The synsets that walks from `synset` reach, and their scores, highest first."""
        reached, scores = _push(self._starts, self._neighbours, synset, threshold, *self._work)
        order = np.argsort(-scores, kind="stable")
        return reached[order], scores[order]

    def biasing_words(self, lemmas: Sequence[Sequence[int]]) -> Array:
        """For each synset: its own lemmas, then those of the others by falling score."""
        table = np.full((len(lemmas), BIASING_WORDS), NO_WORD, np.int32)
        for synset, own in enumerate(lemmas):
            words = dict.fromkeys(own)
            for other in self.personalized_pagerank(synset)[0]:
                if len(words) >= BIASING_WORDS:
                    break
                words.update(dict.fromkeys(lemmas[other]))
            table[synset, : len(words)] = list(words)[:BIASING_WORDS]
        return table


def _local_push(
    starts: Array,
    neighbours: Array,
    source: int,
    threshold: float,
    mass: Array,
    is_reached: Array,
    lists: Array,
) -> tuple[Array, Array]:
    """The approximation of Andersen, Chung and Lang (2006), which never visits a far node.

    The last three arguments are scratch space, and are left clean.
    """
    scores, residual = mass[0], mass[1]
    reached, queue = lists[0], lists[1]
    residual[source], is_reached[source] = 1.0, True
    reached[0] = queue[0] = source
    count, head, tail = 1, 0, 1
    while head < tail:
        node = queue[head % len(queue)]
        head += 1
        edges = neighbours[starts[node] : starts[node + 1]]
        scores[node] += (1 - DAMPING) * residual[node]
        share = DAMPING * residual[node] / max(len(edges), 1)
        residual[node] = 0
        for other in edges:
            if not is_reached[other]:
                is_reached[other], reached[count] = True, other
                count += 1
            bar = threshold * (starts[other + 1] - starts[other])
            if residual[other] < bar <= residual[other] + share:
                queue[tail % len(queue)] = other
                tail += 1
            residual[other] += share
    found = reached[:count].copy()
    estimates = scores[found] + (1 - DAMPING) * residual[found]
    scores[found], residual[found], is_reached[found] = 0, 0, False
    return found, estimates


_push = cast(Callable[..., tuple[Array, Array]], njit(_local_push))
