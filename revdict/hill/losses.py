"""Losses between outputs `y` and their targets `t`. All vectors are unit vectors."""

import torch
from torch import Tensor


def cosine_loss(y: Tensor, t: Tensor) -> Tensor:
    return (1 - (y * t).sum(1)).mean()


def ranking_loss(y: Tensor, t: Tensor, r: Tensor, margin: float) -> Tensor:
    """`r` holds one random other target for each output."""
    return (margin - (y * t).sum(1) + (y * r).sum(1)).relu().mean()


def softmax_loss(y: Tensor, t: Tensor, r: Tensor, scale: float) -> Tensor:
    """Not in the paper: each output must pick its target from among all the random ones in `r`."""
    y = scale * y
    right = (y * t).sum(1)
    return (torch.logaddexp(right, (y @ r.T).logsumexp(1)) - right).mean()
