"""Block-wise 4-bit weights."""

import torch
from torch import Tensor

from revdict import nibbles
from revdict.best.weights import FRACTION_BITS, LARGEST_WEIGHT

BLOCK = 64


def quantize(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Levels in -8..7, shaped (rows, blocks, BLOCK), and a scale for each block."""
    blocks = weight.detach().float().reshape(len(weight), -1, BLOCK)
    peak = blocks.gather(-1, blocks.abs().argmax(-1, keepdim=True))
    best_scale = torch.ones_like(peak)
    best_error = torch.full_like(peak, torch.inf)
    # Clipping a block's peak a little often leaves finer steps for the rest.
    for peak_level in (8.0, 7.5, 8.5, 9.0, 9.5, 10.0):
        # A scale with an empty low half costs half as much in a compressed wheel.
        scale = (peak / -peak_level).bfloat16().float()
        scale = torch.where(scale == 0, 1.0, scale)
        error = (_levels(blocks, scale) * scale - blocks).square().sum(-1, keepdim=True)
        best_scale = torch.where(error < best_error, scale, best_scale)
        best_error = torch.minimum(error, best_error)
    return _levels(blocks, best_scale).to(torch.int8), best_scale.squeeze(-1)


def rounded(weight: Tensor) -> Tensor:
    """The weight as it will be after export."""
    levels, scales = quantize(weight)
    return (levels * scales[..., None]).reshape(weight.shape)


def pack(levels: Tensor) -> Tensor:
    """As ONNX Runtime reads them: two levels a byte, low half first, offset by 8."""
    unsigned = (levels + 8).to(torch.uint8)
    return unsigned[..., ::2] | unsigned[..., 1::2] << 4


def for_widening(weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The levels and multipliers of `revdict.best.weights`, and the worth of a step by column."""
    levels, scales = quantize(weight)
    steps = scales.abs().amax(1) * 8 / LARGEST_WEIGHT
    multipliers = (scales / steps[:, None] * 2**FRACTION_BITS).round().to(torch.int16)
    packed = torch.from_numpy(nibbles.pack(levels.flatten(0, 1).numpy())).view(torch.uint8)
    return packed.reshape(*scales.shape, -1).permute(1, 2, 0), multipliers.T, steps


def _levels(blocks: Tensor, scale: Tensor) -> Tensor:
    return (blocks / scale).round().clamp(-8, 7)
