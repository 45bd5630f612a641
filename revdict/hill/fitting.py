"""Fit an encoder to pairs of a definition and a target, with early stopping and checkpoints."""

import copy
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from revdict.bundle import Array
from revdict.hill.encoders import PADDING, BagOfWords, Encoder, Head, Inputs, Recurrent
from revdict.hill.losses import cosine_loss, ranking_loss, softmax_loss
from revdict.ragged import Ragged

PATIENCE = 2  # epochs without a gain on the validation split

_POOLED_BATCHES = 32
_WARM_UP = 0.03  # of the steps
_NEGATIVES = 2048  # of the softmax loss


@dataclass(frozen=True)
class Settings:
    encoder: str
    loss: str
    epochs: int  # at most
    batch: int  # definitions
    rate: float
    dropout: float
    seed: int = 0
    rank: int = 0  # of the inputs' correction
    input_rate: float = 0.0
    margin: float = 1.0  # of the ranking loss
    scale: float = 20.0  # of the softmax loss
    hidden: int = 0  # units in the transformer's head


@dataclass(frozen=True)
class Pairs:
    inputs: Tensor  # a row for each definition: word numbers, or a sentence vector
    definitions: Array  # of each pair, ascending
    points: Array  # of each pair, in `targets`
    targets: Tensor


def new_encoder(settings: Settings, pretrained: Tensor, features: int) -> Encoder:
    torch.manual_seed(settings.seed)
    if settings.encoder == "transformer":
        return Head(features, settings.hidden, pretrained.shape[1], settings.dropout)
    kind = BagOfWords if settings.encoder == "bow" else Recurrent
    return kind(Inputs(pretrained, settings.rank), settings.dropout)


def fit(
    encoder: Encoder,
    pairs: Pairs,
    settings: Settings,
    validate: Callable[[], float] | None,
    checkpoint: Path,
    name: str,
) -> int:
    """Leave `encoder` as it was after its best epoch, or its last if there is no validation.

    Returns that epoch. A run resumes from `checkpoint`, and ends as an unbroken one would.
    """
    optimizers = _optimizers(encoder, settings)
    state: dict[str, Any] = {"epoch": 0, "best_epoch": 0, "best_score": -1.0}
    if checkpoint.exists():
        state = torch.load(checkpoint)
        for part, saved in zip([encoder, *optimizers], state["parts"], strict=True):
            part.load_state_dict(saved)

    while state["epoch"] < min(settings.epochs, state["best_epoch"] + PATIENCE):
        started = time.perf_counter()
        encoder.train()
        loss = _epoch(encoder, optimizers, pairs, settings, state["epoch"])
        encoder.eval()
        state["epoch"] += 1
        score = validate() if validate else state["epoch"]
        if score > state["best_score"]:
            best = copy.deepcopy(encoder.state_dict())
            state |= {"best_epoch": state["epoch"], "best_score": score, "best": best}
        state["parts"] = [encoder.state_dict(), *(x.state_dict() for x in optimizers)]
        torch.save(state, checkpoint.with_suffix(".saving"))
        checkpoint.with_suffix(".saving").replace(checkpoint)
        print(
            f"{name}: epoch {state['epoch']} of at most {settings.epochs}, loss {loss:.3f}, "
            + (f"validation {score:.3f}, " if validate else "")
            + f"{time.perf_counter() - started:.0f} s",
            file=sys.stderr,
        )
    encoder.load_state_dict(state["best"])
    encoder.eval()
    return int(state["best_epoch"])


def _optimizers(encoder: Encoder, settings: Settings) -> list[torch.optim.Optimizer]:
    learned = {name: x for name, x in encoder.named_parameters() if x.requires_grad}
    corrections = learned.pop("inputs.corrections", None)
    dense = torch.optim.Adam(learned.values(), settings.rate, fused=True)
    if corrections is None:
        return [dense]
    return [dense, torch.optim.SparseAdam([corrections], settings.input_rate)]


def _epoch(
    encoder: Encoder,
    optimizers: list[torch.optim.Optimizer],
    pairs: Pairs,
    settings: Settings,
    epoch: int,
) -> float:
    random = np.random.default_rng([settings.seed, epoch])
    torch.manual_seed(int(random.integers(1 << 62)))
    by_definition = Ragged(np.bincount(pairs.definitions))
    batches = list(_batches(pairs, settings.batch, random))
    use_bfloat16 = settings.encoder == "rnn" and torch.cpu._is_avx512_bf16_supported()
    total = 0.0
    for step, number in enumerate(random.permutation(len(batches))):
        progress = (epoch + (step + 0.5) / len(batches)) / settings.epochs
        for optimizer in optimizers:
            rate = optimizer.defaults["lr"] * min(progress / _WARM_UP, 1 - progress)
            optimizer.param_groups[0]["lr"] = rate
            optimizer.zero_grad()
        # Synonyms share a definition, which is encoded once for all of them.
        chosen, rows = by_definition.gather(batches[number])
        with torch.autocast("cpu", torch.bfloat16, use_bfloat16):
            outputs = encoder(pairs.inputs[batches[number]])
        y = functional.normalize(outputs.float())[rows]
        loss = _loss(y, pairs, pairs.points[chosen], settings, random)
        loss.backward()  # type: ignore[no-untyped-call]
        for optimizer in optimizers:
            optimizer.step()
        total += loss.item()
    return total / len(batches)


def _batches(pairs: Pairs, size: int, random: np.random.Generator) -> Iterator[Array]:
    """Definitions of about one length go together, so that the LSTM reads little padding."""
    lengths = (pairs.inputs != PADDING).sum(1).numpy()
    order = random.permutation(np.unique(pairs.definitions))
    for pool in np.array_split(order, -(-len(order) // (size * _POOLED_BATCHES))):
        pool = pool[np.argsort(lengths[pool], kind="stable")]
        yield from np.array_split(pool, -(-len(pool) // size))


def _loss(
    y: Tensor, pairs: Pairs, points: Array, settings: Settings, random: np.random.Generator
) -> Tensor:
    t = pairs.targets[points]
    if settings.loss == "cosine":
        return cosine_loss(y, t)
    if settings.loss == "ranking":
        r = pairs.targets[random.choice(pairs.points, len(points))]
        return ranking_loss(y, t, r, settings.margin)
    r = pairs.targets[random.integers(len(pairs.targets), size=_NEGATIVES)]
    return softmax_loss(y, t, r, settings.scale)
