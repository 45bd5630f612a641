"""Fine-tune the encoder so that a query lands near its word's stored entries.

Entries keep their stock vectors, reduced to signs as the bundle stores them. An anchor loss keeps
the encoder able to reproduce those vectors, so that it can embed new entries.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from revdict.grammar import SHAPES
from revdict.text import letters
from revdict_train.encoder.network import Network
from revdict_train.encoder.stock import device, fast_dtype
from revdict_train.queries import Query
from revdict_train.sources import Entry

_CHECKPOINT_STEPS = 150


@dataclass(frozen=True)
class Settings:
    tuned_layers: int = 5
    batch: int = 96
    learning_rate: float = 1e-4
    head_learning_rate: float = 3e-4
    shape_learning_rate: float = 3e-3
    negatives: int = 40_000
    hard_negatives: int = 0  # for each query, the nearest wrong entries of all
    scale: float = 30.0
    anchors: int = 8
    anchor_weight: float = 15.0
    shape_weight: float = 0.5
    query_tokens: int = 36


class Tuner:
    def __init__(
        self, tokenizer: Any, entries: Sequence[Entry], vectors: Tensor, seed: int
    ) -> None:
        """`vectors` are the entries' stock vectors, centred."""
        self._tokenizer, self._seed = tokenizer, seed
        # Shuffled once, so that any slice is a random sample and needs no copying.
        order = np.random.default_rng(seed).permutation(len(entries))
        self._entries = [entries[row] for row in order]
        self._vectors = vectors[order].to(device(), fast_dtype())
        self._signs = self._vectors.sign() / vectors.shape[1] ** 0.5
        self._rows_of = defaultdict(list)
        for row, entry in enumerate(self._entries):
            for lemma in entry.lemmas:
                self._rows_of[letters(lemma.spelling)].append(row)

    def answerable(self, queries: Sequence[Query]) -> list[Query]:
        return [query for query in queries if self._positives(query)]

    def fit(
        self,
        network: Network,
        queries: Sequence[Query],
        settings: Settings,
        checkpoint: Path,
        title: str,
    ) -> None:
        """One pass over `queries`, taken up from `checkpoint` if it exists."""
        order = np.random.default_rng(self._seed).permutation(len(queries))
        steps = -(-len(queries) // settings.batch)
        body = [p for p in network.stack.parameters() if p.requires_grad]
        groups = [
            (body, settings.learning_rate),
            ([network.query_marker, *network.query_head.parameters()], settings.head_learning_rate),
            (list(network.shape_head.parameters()), settings.shape_learning_rate),
        ]
        optimizer = torch.optim.AdamW([{"params": p} for p, _ in groups], fused=True)
        done = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint, map_location=device())
            network.load_state_dict(saved["network"])
            optimizer.load_state_dict(saved["optimizer"])
            done = saved["done"]

        bar = trange(done, steps, initial=done, total=steps, desc=title, unit="step")
        for step in bar:
            warm_then_decay = min((step + 1) / (0.04 * steps), 1 - step / steps)
            for group, (_, rate) in zip(optimizer.param_groups, groups, strict=True):
                group["lr"] = rate * warm_then_decay
            batch = [queries[i] for i in order[step * settings.batch :][: settings.batch]]
            with torch.autocast(device().type, torch.bfloat16, fast_dtype() == torch.bfloat16):
                losses = self._losses(
                    network, batch, settings, np.random.default_rng([self._seed, step])
                )
            total = (
                losses["match"]
                + settings.anchor_weight * losses["anchor"]
                + settings.shape_weight * losses["shape"]
            )
            torch.autograd.backward(total)
            optimizer.step()
            optimizer.zero_grad()
            bar.set_postfix({name: f"{x.item():.3f}" for name, x in losses.items()}, refresh=False)
            if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save({**state, "done": step + 1}, checkpoint.with_suffix(".partial"))
                checkpoint.with_suffix(".partial").replace(checkpoint)

    def _losses(
        self, network: Network, batch: list[Query], settings: Settings, random: np.random.Generator
    ) -> dict[str, Tensor]:
        size = len(batch)
        anchors = random.integers(len(self._entries), size=settings.anchors)
        texts = self._tokenize([query.text for query in batch], settings.query_tokens)
        texts += self._tokenize(
            [self._entries[row].text for row in anchors], len(network.positions)
        )
        is_query = (torch.arange(len(texts), device=device()) < size).float()
        vectors, shapes = network(texts, is_query)
        scaled = vectors[:size] * settings.scale

        negatives = self._negatives(scaled, batch, settings, random)
        rows = torch.nn.utils.rnn.pad_sequence(
            [torch.tensor(self._positives(query)) for query in batch], True, -1
        ).to(device())
        positives = (self._signs[rows] * scaled[:, None]).sum(-1).float()
        positives = positives.masked_fill(rows < 0, -1e4)
        wanted = torch.tensor([SHAPES.index((q.pos, q.inflection)) for q in batch], device=device())
        kept = functional.cosine_similarity(vectors[size:], self._vectors[anchors].float())
        return {
            "match": functional.softplus(negatives.logsumexp(1) - positives.logsumexp(1)).mean(),
            "anchor": (1 - kept).mean(),
            "shape": functional.cross_entropy(shapes[:size].float(), wanted),
        }

    def _negatives(
        self, scaled: Tensor, batch: list[Query], settings: Settings, random: np.random.Generator
    ) -> Tensor:
        """Each query's logits for a random slice of the entries, and for its hard negatives."""
        start = int(random.integers(max(len(self._entries) - settings.negatives, 0) + 1))
        sample = slice(start, start + settings.negatives)
        # No entry of the answer is a negative, not even the one that the query came from.
        barred = torch.zeros(len(batch), len(self._entries), dtype=torch.bool, device=device())
        for number, query in enumerate(batch):
            barred[number, self._rows(query)] = True
        logits: Tensor = (
            (scaled @ self._signs[sample].T).float().masked_fill(barred[:, sample], -1e4)
        )
        if not settings.hard_negatives:
            return logits
        # A word's opposite lies very near it, and a random slice seldom holds that one entry.
        barred = barred.clone()
        barred[:, sample] = True
        nearness = (scaled.detach() @ self._signs.T).masked_fill_(barred, -1e4)
        hard = nearness.topk(min(settings.hard_negatives, len(self._entries)), sorted=False).indices
        hard_logits = (self._signs[hard] @ scaled[..., None])[..., 0].float()
        return torch.cat([logits, hard_logits.masked_fill(barred.gather(1, hard), -1e4)], 1)

    def _tokenize(self, texts: list[str], limit: int) -> list[list[int]]:
        return list(self._tokenizer(texts, truncation=True, max_length=limit)["input_ids"])

    def _rows(self, query: Query) -> list[int]:
        return [row for word in query.headwords for row in self._rows_of.get(letters(word), ())]

    def _positives(self, query: Query) -> list[int]:
        """The answer's entries in the other dictionaries, or the synsets that the query names."""
        return [
            row
            for row in sorted(set(self._rows(query)))
            if (entry := self._entries[row]).pos == query.pos
            and entry.source != query.source
            and (not query.synsets or entry.synset in query.synsets)
        ]
