"""Write the network as an ONNX graph of ONNX Runtime's fused operators, with 4-bit weights.

The graph is spelt out rather than traced: a traced MPNet has ten times the nodes, and on a short
query their overhead rivals the arithmetic. A test holds its output to the network's.
"""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from revdict_train.encoder.network import Layer, Network
from revdict_train.encoder.quantize import BLOCK, pack, quantize

_RUNTIME = "com.microsoft"
_INT8_ARITHMETIC = 4


def export(network: Network, path: Path) -> None:
    """Inputs: `ids` (texts, tokens) and `is_query`, 0 or 1. Outputs: `vectors` and `shapes`."""
    graph = _Graph()
    network = network.float().cpu()
    length = graph.op("Shape", "ids", start=1)
    zero = torch.tensor([0])
    positions = graph.op("Slice", network.positions, zero, length)
    square = graph.op("Concat", length, length, axis=0)
    bias = graph.op("Slice", _bias(graph, network), zero.repeat(2), square, torch.tensor([2, 3]))

    states = graph.op("Add", graph.embedding(network.words, "ids"), positions)
    norm = network.input_norm
    states = graph.op("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)
    for depth, layer in enumerate(network.layers):
        if depth == network.frozen:
            states = graph.op("Add", states, graph.op("Mul", network.query_marker, "is_query"))
        states = _layer(graph, layer, states, bias)

    pooled = graph.op("ReduceMean", states, torch.tensor([1]), keepdims=0)
    vectors = graph.op("Sub", graph.op("LpNormalization", pooled), network.centre)
    change = graph.op("Mul", graph.linear(network.query_head, vectors), "is_query")
    vectors = graph.op("LpNormalization", graph.op("Add", vectors, change))
    head = network.shape_head
    shapes = graph.op("LogSoftmax", graph.op("Gemm", pooled, head.weight, head.bias, transB=1))
    graph.save(
        {"vectors": (vectors, head.in_features), "shapes": (shapes, head.out_features)}, path
    )


def _bias(graph: "_Graph", network: Network) -> str:
    """The attention bias depends only on the offset between two tokens, and is stored so."""
    table = network.attention_bias
    by_offset = torch.cat([table[:, 1:, 0].flip(1), table[:, 0]], 1)
    steps = torch.arange(table.shape[1])
    offsets = graph.op("Sub", steps[None] + len(steps) - 1, steps[:, None])
    return graph.op("Gather", by_offset[None], offsets, axis=2)


def _layer(graph: "_Graph", layer: Layer, states: str, bias: str) -> str:
    qkv = graph.ops("Split", 3, graph.linear(layer.qkv, states), axis=-1, num_outputs=3)
    attended = graph.op(
        "MultiHeadAttention", *qkv, "", "", bias, num_heads=layer.heads, domain=_RUNTIME
    )
    states = graph.add_and_norm(layer.attention_norm, graph.linear(layer.mix, attended), states)
    hidden = graph.op("Gelu", graph.linear(layer.up, states), domain=_RUNTIME)
    return graph.add_and_norm(layer.output_norm, graph.linear(layer.down, hidden), states)


class _Graph:
    """Collects nodes. An input is the name of an earlier output, or a tensor to store."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._stored: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | Tensor, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, count: int, *inputs: str | Tensor, **attributes: Any) -> list[str]:
        outputs = [f"{kind}_{len(self._nodes)}_{number}" for number in range(count)]
        names = [value if isinstance(value, str) else self._store(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, outputs, **attributes))
        return outputs

    def linear(self, linear: nn.Linear, inputs: str) -> str:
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

    def add_and_norm(self, norm: nn.LayerNorm, change: str, states: str) -> str:
        inputs = (change, states, norm.weight, norm.bias)
        return self.op("SkipLayerNormalization", *inputs, epsilon=norm.eps, domain=_RUNTIME)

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

    def _store(self, tensor: Tensor) -> str:
        name = f"weight_{len(self._stored)}"
        self._stored.append(numpy_helper.from_array(tensor.detach().numpy(), name))
        return name
