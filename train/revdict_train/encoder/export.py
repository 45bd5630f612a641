"""Write the network as an ONNX graph of ONNX Runtime's fused operators, and its 4-bit weights.

The graph is spelt out rather than traced: a traced MPNet has ten times the nodes, and on a short
query their overhead rivals the arithmetic. A test holds its output to the network's.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from revdict.bundle import Array, save_arrays
from revdict_train.encoder.network import Layer, Network
from revdict_train.encoder.quantize import BLOCK, for_widening, pack, quantize

_RUNTIME = "com.microsoft"
_INT8_ARITHMETIC = 4
_LARGEST_INPUT = 127


def export(network: Network, path: Path) -> None:
    """Inputs: `ids` (texts, tokens) and `is_query`, 0 or 1. Outputs: `vectors` and `shapes`."""
    graph = _Graph()
    network = network.float().cpu()
    length = graph.op("Shape", "ids", start=1)
    positions = graph.op("Slice", network.positions, torch.tensor([0]), length)
    bias = _bias(graph, network, length)

    states = graph.normed_sum(network.input_norm, graph.embedding(network.words, "ids"), positions)
    for depth, layer in enumerate(network.layers):
        if depth == network.frozen:
            states = graph.op("Add", states, graph.op("Mul", network.query_marker, "is_query"))
        states = _layer(graph, layer, states, bias)

    pooled = graph.op("ReduceMean", states, torch.tensor([1]), keepdims=0)
    vectors = graph.op("Sub", graph.op("LpNormalization", pooled), network.centre)
    change = graph.op("Mul", graph.narrow_linear(network.query_head, vectors), "is_query")
    vectors = graph.op("LpNormalization", graph.op("Add", vectors, change))
    head = network.shape_head
    shapes = graph.op("LogSoftmax", graph.op("Gemm", pooled, head.weight, head.bias, transB=1))
    graph.save(
        {"vectors": (vectors, head.in_features), "shapes": (shapes, head.out_features)}, path
    )


def _bias(graph: "_Graph", network: Network, length: str) -> str:
    """The attention bias depends only on the offset between two tokens, and is stored so."""
    table = network.attention_bias
    by_offset = torch.cat([table[:, 1:, 0].flip(1), table[:, 0]], 1)
    steps, zero = torch.arange(table.shape[1]), torch.tensor([0])
    across = graph.op("Slice", steps + len(steps) - 1, zero, length)
    offsets = graph.op("Sub", across, graph.op("Slice", steps[:, None], zero, length))
    return graph.op("Gather", by_offset[None], offsets, axis=2)


def _layer(graph: "_Graph", layer: Layer, states: str, bias: str) -> str:
    qkv = graph.ops("Split", 3, graph.product("qkv", layer.qkv, states), axis=-1, num_outputs=3)
    inputs: tuple[str | Tensor, ...] = (*qkv, layer.qkv.bias, "", bias)
    attended = graph.op("MultiHeadAttention", *inputs, num_heads=layer.heads, domain=_RUNTIME)
    mixed = graph.product("mix", layer.mix, attended)
    states = graph.normed_sum(layer.attention_norm, mixed, layer.mix.bias, states)
    raised = graph.product("up", layer.up, states)
    hidden = graph.op("BiasGelu", raised, layer.up.bias, domain=_RUNTIME)
    lowered = graph.product("down", layer.down, hidden)
    return graph.normed_sum(layer.output_norm, lowered, layer.down.bias, states)


class _Graph:
    """Collects nodes. An input is the name of an earlier output, or a tensor to store."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._stored: list[TensorProto] = []
        self._to_widen: defaultdict[str, list[Array]] = defaultdict(list)

    def op(self, kind: str, *inputs: str | Tensor, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, count: int, *inputs: str | Tensor, **attributes: Any) -> list[str]:
        outputs = [f"{kind}_{len(self._nodes)}_{number}" for number in range(count)]
        names = [value if isinstance(value, str) else self._store(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, outputs, **attributes))
        return outputs

    def product(self, kind: str, linear: nn.Linear, inputs: str) -> str:
        """`linear` without its bias, in 8 bits. `revdict.best.weights` supplies the matrix."""
        levels, multipliers, steps = for_widening(linear.weight)
        name = f"{kind}_{len(self._to_widen[f'{kind}_levels'])}"
        self._to_widen[f"{kind}_levels"].append(levels.numpy())
        self._to_widen[f"{kind}_multipliers"].append(multipliers.numpy())
        supplied = TensorProto(
            name=name,
            data_type=TensorProto.INT8,
            dims=(linear.in_features, linear.out_features),
            data_location=TensorProto.EXTERNAL,
        )
        supplied.external_data.add(key="location", value=f"{kind}_levels.npy")
        self._stored.append(supplied)

        # Each token has its own scale: one for them all is swamped by MPNet's few huge values.
        peak = self.op("ReduceMax", self.op("Abs", inputs), torch.tensor([-1]))
        step, zero = torch.tensor(1 / _LARGEST_INPUT), torch.tensor(128, dtype=torch.uint8)
        rounded = self.op("QuantizeLinear", self.op("Div", inputs, peak), step, zero)
        summed = self.op("MatMulIntegerToFloat", rounded, name, step, steps, zero, domain=_RUNTIME)
        return self.op("Mul", summed, peak)

    def narrow_linear(self, linear: nn.Linear, inputs: str) -> str:
        levels, scales = quantize(linear.weight)
        return self.op(
            "MatMulNBits",
            *(inputs, pack(levels), scales, "", "", linear.bias),
            K=linear.in_features,
            N=linear.out_features,
            bits=4,
            block_size=BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
            domain=_RUNTIME,
        )

    def embedding(self, table: nn.Embedding, ids: str) -> str:
        levels, scales = quantize(table.weight)
        packed = pack(levels).flatten(1)
        return self.op(
            "GatherBlockQuantized", packed, ids, scales, block_size=BLOCK, domain=_RUNTIME
        )

    def normed_sum(self, norm: nn.LayerNorm, total: str, *others: str | Tensor) -> str:
        """Spelt out, since the fused SkipLayerNormalization is five times as slow."""
        for other in others:
            total = self.op("Add", total, other)
        return self.op("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def save(self, outputs: dict[str, tuple[str, int]], path: Path) -> None:
        renames = [helper.make_node("Identity", [old], [new]) for new, (old, _) in outputs.items()]
        graph = helper.make_graph(
            self._nodes + renames,
            "revdict",
            [
                helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "tokens"]),
                helper.make_tensor_value_info("is_query", TensorProto.FLOAT, []),
            ],
            [
                helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", width])
                for name, (_, width) in outputs.items()
            ],
            self._stored,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        # Weights in a file of their own are memory-mapped instead of parsed and copied.
        onnx.save(model, path, save_as_external_data=True, location="weights.bin")
        save_arrays(path.parent, {name: np.stack(x) for name, x in self._to_widen.items()})

    def _store(self, tensor: Tensor) -> str:
        name = f"weight_{len(self._stored)}"
        self._stored.append(numpy_helper.from_array(tensor.detach().numpy(), name))
        return name
