"""Fit the network that `revdict.best.ranker` runs, on shortlists that the bundle really makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm, trange

from revdict.best.ranker import matrix
from revdict.best.system import Retriever
from revdict.bundle import Array, save_arrays
from revdict.grammar import SHAPES
from revdict.query.filters import make_filter, select
from revdict_train.queries import Query


@dataclass(frozen=True)
class Settings:
    hidden: int = 48
    epochs: int = 8
    batch: int = 64
    learning_rate: float = 5e-3
    weight_decay: float = 0.05


@dataclass(frozen=True)
class Examples:
    names: list[str]
    inputs: list[Array]  # for each query, the features of each form
    right: list[Array]  # for each query, which forms are answers


def collect(retriever: Retriever, queries: Sequence[Query]) -> Examples:
    """Features for each query whose answer reaches the shortlist."""
    lexicon = retriever.lexicon
    names: list[str] = []
    inputs, right = [], []
    probes = retriever.probes([query.text for query in queries])
    for query, probe in zip(tqdm(queries, "shortlists", unit="query"), probes, strict=True):
        answers = [lexicon.forms(word)[0] for word in query.headwords if lexicon.forms(word)]
        if query.inflection:
            shape = SHAPES.index((query.pos, query.inflection))
            answers = [
                f for w in answers for f in lexicon.inflections(w) if lexicon.form_shape[f] == shape
            ]
        if not answers:
            continue
        length = len(lexicon.letters[answers[0]])
        filters = [make_filter("length", length)] if query.style == "crossword" else []
        found = retriever.shortlist(
            probe, select(lexicon, filters, lexicon.forms(query.text), False)
        )
        is_answer = np.isin(
            found.forms, [f for a in answers for f in lexicon.forms(lexicon.letters[a])]
        )
        if is_answer.any():
            columns, _ = retriever.features(probe, found)
            names = list(columns)
            inputs.append(matrix(columns, names))
            right.append(is_answer)
    return Examples(names, inputs, right)


def fit(examples: Examples, settings: Settings, seed: int, folder: Path) -> None:
    """Maximise the softmax probability of the answer within its shortlist."""
    generator = torch.Generator().manual_seed(seed)
    everything = np.concatenate(examples.inputs)
    mean = everything.mean(0, np.float64).astype(np.float32)
    deviation = (everything.std(0, np.float64) + 1e-3).astype(np.float32)
    inputs = [torch.from_numpy((x - mean) / deviation) for x in examples.inputs]
    # 2 for an answer and 1 for another form, so that padding is 0.
    marks = [torch.from_numpy(right) + 1 for right in examples.right]

    width = len(examples.names)
    weights = {
        "hidden": torch.randn(width, settings.hidden, generator=generator) * 0.5 / width**0.5,
        "hidden_bias": torch.randn(settings.hidden, generator=generator) * 0.5,
        "output": torch.zeros(settings.hidden),
        "direct": torch.zeros(width),
    }
    parameters = [weight.requires_grad_() for weight in weights.values()]
    optimizer = torch.optim.AdamW(parameters, weight_decay=settings.weight_decay)
    steps = settings.epochs * -(-len(inputs) // settings.batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, settings.learning_rate, steps)
    for _ in trange(settings.epochs, desc="ranker", unit="epoch"):
        for batch in torch.split(torch.randperm(len(inputs), generator=generator), settings.batch):
            x = pad_sequence([inputs[row] for row in batch.tolist()], batch_first=True)
            mark = pad_sequence([marks[row] for row in batch.tolist()], batch_first=True)
            hidden = torch.tanh(x @ weights["hidden"] + weights["hidden_bias"])
            scores = hidden @ weights["output"] + x @ weights["direct"]
            chances = scores.masked_fill(mark == 0, -1e4).log_softmax(1)
            torch.autograd.backward(-chances.masked_fill(mark != 2, -1e4).logsumexp(1).mean())
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    save_arrays(
        folder,
        {**arrays, "mean": mean, "deviation": deviation, "features": np.array(examples.names)},
    )
