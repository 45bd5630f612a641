"""Find training texts that are too close to texts that must stay unseen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from revdict.text import FUNCTION_WORDS, TERM_COUNT, term, tokens

# The share of their content words, by stem, that two near-duplicates have in common (Jaccard).
THRESHOLD = 0.7

# Ignored too, so that "not tall" and "the opposite of tall" count as one query.
_IGNORED = FUNCTION_WORDS | set(
    tokens("not isn't cannot unable able opposite antonym reverse far anything but all")
)


def near_duplicates(texts: Sequence[str], unseen: Sequence[str]) -> NDArray[np.bool_]:
    """For each of `texts`, whether it is close to any of `unseen`."""
    left, right = _term_sets(texts), _term_sets(unseen)
    shared = (left @ right.T).tocoo()
    union = np.diff(left.indptr)[shared.row] + np.diff(right.indptr)[shared.col] - shared.data
    close = np.zeros(len(texts), bool)
    close[shared.row[shared.data >= THRESHOLD * union]] = True
    return close


def _term_sets(texts: Sequence[str]) -> sparse.csr_array:
    sets = []
    for words in map(tokens, texts):
        content = [word for word in words if word not in _IGNORED]
        sets.append(sorted({term(word) for word in content or words}))
    starts = np.cumsum([0, *map(len, sets)])
    columns = np.array([column for row in sets for column in row], np.int32)
    ones = np.ones(len(columns), np.int16)
    return sparse.csr_array((ones, columns, starts), (len(texts), TERM_COUNT))
