"""Where the right word stands among all candidates, when each scores as its best point."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from revdict.bundle import Array

MISS = 1 << 30

_BLOCK_SCORES = 1 << 24


def ranks(
    outputs: Tensor, points: Tensor, owners: Tensor, answers: Sequence[Sequence[int]]
) -> Array:
    """`owners` gives each point's word. A tie counts against the answer.

    A row whose output is zero, or that has no candidate among its answers, is a MISS.
    """
    found = np.full(len(outputs), MISS)
    size = max(_BLOCK_SCORES // len(points), 1)
    for start in range(0, len(outputs), size):
        for row, scores in enumerate(outputs[start : start + size] @ points.T, start):
            spans = (torch.searchsorted(owners, torch.tensor([x, x + 1])) for x in answers[row])
            if answers[row] and outputs[row].any():
                best = max(float(scores[first:end].max()) for first, end in spans)
                ahead = owners.numpy()[scores.numpy() >= best]
                found[row] = 1 + np.count_nonzero(np.diff(ahead))
    return found
