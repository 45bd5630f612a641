"""Fit the arrays that `revdict.best.associations` reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from revdict import nibbles
from revdict.best.associations import STEPS_A_DIMENSION
from revdict.bundle import Array
from revdict.hill.deconf import unit
from revdict.lexicon import ZIPF_STEPS, Lexicon
from revdict_train.paper.vectors import WordVectors


@dataclass(frozen=True)
class Settings:
    dimensions: int = 128
    rarest: float = 1.3  # Zipf frequency; rarer words have poor vectors, and are seldom wanted
    hidden: int = 512
    dropout: float = 0.15
    epochs: int = 5
    batch: int = 512
    negatives: int = 4096
    learning_rate: float = 2e-3
    scale: float = 25.0


def table(lexicon: Lexicon, source: WordVectors, settings: Settings) -> dict[str, Array]:
    """The words' vectors, reduced to their principal components and half whitened."""
    rows = {}
    for word in np.flatnonzero(lexicon.form_shape == 0).tolist():
        spelling = lexicon.headword(lexicon.senses(word)[0]).lower()
        if spelling in source.rows and lexicon.form_zipf[word] >= settings.rarest * ZIPF_STEPS:
            rows[word] = source.rows[spelling]
    vectors = unit(source.table[list(rows.values())].astype(np.float32))
    vectors -= vectors.mean(0)
    variances, axes = (x[..., -settings.dimensions :] for x in np.linalg.eigh(vectors.T @ vectors))
    reduced = unit(vectors @ (axes / np.maximum(variances, 1e-6) ** 0.25))
    levels = np.rint(reduced * STEPS_A_DIMENSION * reduced.shape[1] ** 0.5)
    counts = np.bincount(list(rows), minlength=len(lexicon.letters))
    return {"vectors": nibbles.pack(levels), "word_vector_count": counts.astype(np.uint8)}


def fit(
    arrays: dict[str, Array], vectors: Array, words: Sequence[int], settings: Settings, seed: int
) -> dict[str, Array]:
    """Learn to guess each of `words` from its text's vector. `arrays` come from `table`."""
    torch.manual_seed(seed)
    counts = arrays["word_vector_count"]
    usable = torch.from_numpy(np.flatnonzero(counts[words]))
    answers = torch.from_numpy(np.cumsum(counts, dtype=np.int64)[words] - 1)
    targets = functional.normalize(torch.from_numpy(nibbles.unpack(arrays["vectors"])).float())
    inputs, width = torch.from_numpy(vectors), vectors.shape[1]
    hidden = nn.Linear(width, settings.hidden)
    output = nn.Linear(width + settings.hidden, targets.shape[1], bias=False)

    def loss(batch: Tensor) -> Tensor:
        x, right = inputs[batch].float() * width**0.5, answers[batch]
        inner = functional.dropout(hidden(x).relu(), settings.dropout)
        guesses = functional.normalize(output(torch.cat([x, inner], 1))) * settings.scale
        wrong = torch.randint(len(targets), (settings.negatives,))
        rivals = (guesses @ targets[wrong].T).masked_fill(wrong == right[:, None], -1e4)
        return functional.softplus(rivals.logsumexp(1) - (guesses * targets[right]).sum(1)).mean()

    optimizer = torch.optim.AdamW([*hidden.parameters(), *output.parameters()])
    steps = settings.epochs * -(-len(usable) // settings.batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, settings.learning_rate, steps)
    for _ in trange(settings.epochs, desc="associations", unit="epoch"):
        for batch in torch.split(usable[torch.randperm(len(usable))], settings.batch):
            torch.autograd.backward(loss(batch))
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    # Only the guess's direction counts, so the inputs' scale can be moved into the bias.
    weights = {"hidden": hidden.weight, "bias": hidden.bias / width**0.5, "output": output.weight}
    return {f"guess_{name}": x.detach().half().numpy() for name, x in weights.items()}
