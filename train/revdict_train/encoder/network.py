"""An MPNet sentence encoder that reads a text as either a query or an entry.

It borrows a sentence-transformers model's weights but has its own forward pass, which takes texts
in groups of equal length. Nothing is padded, so a batch can mix short and long texts for free.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from revdict.errors import RevdictError
from revdict.grammar import SHAPES
from revdict_train.encoder.quantize import rounded

_TOKEN_MULTIPLE = 64


class Layer(nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        attention = stock.attention.attn
        projections = (attention.q, attention.k, attention.v)
        self.heads: int = attention.num_attention_heads
        self.qkv = nn.Linear(attention.q.in_features, 3 * attention.q.out_features)
        self.qkv.weight.data = torch.cat([linear.weight.data for linear in projections])
        self.qkv.bias.data = torch.cat([linear.bias.data for linear in projections])
        self.mix: nn.Linear = attention.o
        self.attention_norm: nn.LayerNorm = stock.attention.LayerNorm
        self.up: nn.Linear = stock.intermediate.dense
        self.down: nn.Linear = stock.output.dense
        self.output_norm: nn.LayerNorm = stock.output.LayerNorm

    def forward(self, states: Tensor, groups: Sequence[Tensor], bias: Tensor) -> Tensor:
        attended = []
        projected = self.qkv(states).float()
        # On texts this short, plain float32 attention is several times faster than the fused kind.
        with torch.autocast(states.device.type, enabled=False):
            for qkv in _by_group(projected, groups):
                q, k, v = torch.unflatten(qkv, -1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
                length, size = q.shape[-2:]
                weights = (q @ k.mT / size**0.5 + bias[:, :length, :length]).softmax(-1)
                attended.append((weights @ v).transpose(1, 2).flatten(2).flatten(0, 1))
        states = self.attention_norm(states + self.mix(torch.cat(attended)))
        output: Tensor = self.output_norm(states + self.down(functional.gelu(self.up(states))))
        return output


class Network(nn.Module):
    positions: Tensor
    centre: Tensor
    attention_bias: Tensor

    def __init__(self, model: Any, centre: Tensor, tuned_layers: int, max_tokens: int) -> None:
        """`centre` is the mean stock vector. Only the top `tuned_layers` layers learn."""
        super().__init__()
        stock = model[0].auto_model
        if stock.config.model_type != "mpnet":
            raise RevdictError(f"the encoder must be an MPNet model, not {stock.config.model_type}")
        width = stock.config.hidden_size
        self.words: nn.Embedding = stock.embeddings.word_embeddings
        self.input_norm: nn.LayerNorm = stock.embeddings.LayerNorm
        self.layers = [Layer(layer) for layer in stock.encoder.layer]
        self.stack = nn.ModuleList(self.layers)
        self.frozen = max(len(self.layers) - tuned_layers, 0)

        first = stock.embeddings.padding_idx + 1
        positions = stock.embeddings.position_embeddings.weight[first : first + max_tokens]
        bias = stock.encoder.compute_position_bias(positions[None])[0]
        self.register_buffer("positions", positions.detach())
        self.register_buffer("attention_bias", bias.detach())
        self.register_buffer("centre", centre)

        # What sets a query apart from an entry. Both start as no change.
        self.query_marker = nn.Parameter(torch.zeros(width))
        self.query_head = nn.Linear(width, width)
        self.shape_head = nn.Linear(width, len(SHAPES))
        for parameter in (*self.query_head.parameters(), *self.shape_head.parameters()):
            nn.init.zeros_(parameter)

        # Frozen weights are rounded now, so that the tuned ones learn to make up for it.
        for module in (self.words, self.input_norm, *self.layers[: self.frozen]):
            for parameter in module.requires_grad_(False).parameters():
                if parameter.ndim == 2:
                    parameter.data = rounded(parameter)

    def forward(self, texts: Sequence[Sequence[int]], is_query: Tensor) -> tuple[Tensor, Tensor]:
        """Centred unit vectors and shape logits, for texts given as token ids."""
        device, count = self.centre.device, len(texts)
        # A filler text rounds off the batch, since each new size costs a new matrix kernel.
        if filler := -sum(map(len, texts)) % _TOKEN_MULTIPLE:
            texts, is_query = [*texts, [0] * filler], functional.pad(is_query, (0, 1))
        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        lengths = torch.tensor([len(texts[row]) for row in order], device=device)
        groups = [
            torch.tensor([text for text in texts if len(text) == length], device=device)
            for length in sorted({len(text) for text in texts})
        ]
        placed = [
            (self.words(ids) + self.positions[: ids.shape[1]]).flatten(0, 1) for ids in groups
        ]
        states = self.input_norm(torch.cat(placed))
        for depth, layer in enumerate(self.layers):
            if depth == self.frozen:
                marked = is_query[order].repeat_interleave(lengths)
                states = states + marked[:, None] * self.query_marker
            states = layer(states, groups, self.attention_bias)
        pooled = torch.cat([group.mean(1) for group in _by_group(states.float(), groups)])
        pooled = pooled[torch.tensor(order, device=device).argsort()[:count]]
        vectors = functional.normalize(pooled) - self.centre
        vectors = vectors + is_query[:count, None] * self.query_head(vectors)
        return functional.normalize(vectors), self.shape_head(pooled)


def _by_group(states: Tensor, groups: Sequence[Tensor]) -> list[Tensor]:
    parts = torch.split(states, [ids.numel() for ids in groups])
    return [part.view(*ids.shape, -1) for part, ids in zip(parts, groups, strict=True)]
