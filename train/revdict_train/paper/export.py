"""Write a trained encoder as the files that `revdict.paper.models` reads."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from revdict import nibbles
from revdict.bundle import Array, save_arrays
from revdict.hill.encoders import Encoder, Head, Inputs, Recurrent

# The words' corrections are most of a model's size, and few levels compress well in a wheel. At a
# low rank, 3 came within half a point of 15 on the development sets.
_FULL_RANK_LEVELS, _LOW_RANK_LEVELS = 15, 3


@torch.no_grad()
def export(encoder: Encoder, vocabulary: Array, folder: Path) -> None:
    """`vocabulary` gives each input word's number in the space."""
    output = encoder.output
    if isinstance(encoder, Head):
        # Only the output's direction counts, so the inputs' scale can be moved into the biases.
        arrays = _layer("hidden", encoder.hidden.weight, encoder.hidden.bias / encoder.scale)
        arrays |= _layer("output", output.weight, output.bias / encoder.scale)
    else:
        arrays = _layer("output", output.weight, output.bias) | _inputs(encoder.inputs, vocabulary)
    if isinstance(encoder, Recurrent):
        from_input, recurrent, bias, other_bias = encoder.lstm.parameters()
        arrays |= _layer("input", encoder.scale * from_input, bias + other_bias)
        arrays |= _matrix("recurrent", recurrent)
    save_arrays(folder, arrays)


def _inputs(inputs: Inputs, vocabulary: Array) -> dict[str, Array]:
    if not inputs.rank:
        return {}
    moved = inputs.corrections.any(1)
    levels = _FULL_RANK_LEVELS if inputs.is_learned else _LOW_RANK_LEVELS
    return {
        "corrected": vocabulary[moved.numpy()].astype(np.int32),
        **_matrix("corrections", inputs.corrections[moved], levels),
        **_matrix("basis", inputs.basis),
    }


def _layer(name: str, weight: Tensor, bias: Tensor) -> dict[str, Array]:
    return {**_matrix(name, weight), f"{name}_bias": bias.detach().numpy()}


def _matrix(name: str, weight: Tensor, levels: int = 127) -> dict[str, Array]:
    steps = weight.abs().amax(1).clamp(min=1e-12) / levels
    rounded = (weight / steps[:, None]).round().to(torch.int8)
    if levels < 8 and weight.shape[1] % 2 == 0:
        return {f"{name}_nibbles": nibbles.pack(rounded.numpy()), f"{name}_steps": steps.numpy()}
    return {f"{name}_levels": rounded.numpy(), f"{name}_steps": steps.numpy()}
