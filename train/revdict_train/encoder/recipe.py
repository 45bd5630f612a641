"""The encoder part of a bundle: what it is tuned on, in which order, and its files."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray

from revdict.best.encoder import MAX_TOKENS, MODEL, TOKENIZER
from revdict_train import queries
from revdict_train.corpus import Corpus
from revdict_train.encoder import stock
from revdict_train.encoder.export import export
from revdict_train.encoder.network import Network
from revdict_train.encoder.tuning import Settings, Tuner
from revdict_train.queries import Query
from revdict_train.stages import digest, stage

DEFINITIONS = Settings()
DESCRIPTIONS = replace(DEFINITIONS, learning_rate=8e-5, hard_negatives=48)
DEFINITION_ROWS = 80_000
# Definitions mixed in with the descriptions, for each description, so that they are not forgotten.
REHEARSAL = 0.4


def summary(descriptions: int) -> dict[str, object]:
    return {
        "definitions": {"most rows": DEFINITION_ROWS, **asdict(DEFINITIONS)},
        "descriptions": {
            "rows": descriptions,
            **asdict(DESCRIPTIONS),
        },
    }


def build(
    name: str,
    corpus: Corpus,
    vectors: NDArray[np.float32],
    described: Sequence[Query],
    allowed: Callable[[Sequence[Query]], list[Query]],
    cache: Path,
    seed: int,
) -> Path:
    """Tune the model called `name`, whose stock `vectors` for the entries are given."""
    model = stock.load_model(name)
    centre = torch.from_numpy(vectors.mean(0))
    tuner = Tuner(model.tokenizer, corpus.entries, torch.from_numpy(vectors) - centre, seed)
    defined = queries.definitions(corpus.entries + corpus.gcide)
    defined = allowed(tuner.answerable([q for q in defined if not queries.kept_for_ranker(q)]))
    Random(seed).shuffle(defined)
    # The rehearsal takes definitions that the first pass leaves out, as far as there are any.
    defined, rehearsed = defined[:DEFINITION_ROWS], defined[::-1][: int(REHEARSAL * len(described))]
    mixed = [
        *tuner.answerable(described),
        *allowed(queries.opposites(corpus.entries, seed)),
        *rehearsed,
    ]
    # Keyed by data and settings, not by code, so that an unrelated edit costs no retraining.
    first = digest(
        stock.identity(name), seed, [entry.text for entry in corpus.entries], defined, DEFINITIONS
    )
    second = digest(first, mixed, DESCRIPTIONS)

    def make(folder: Path) -> None:
        network = Network(model, centre, DEFINITIONS.tuned_layers, MAX_TOKENS).to(stock.device())
        tuner.fit(network, defined, DEFINITIONS, cache / f"tuning-{first}.pt", "definitions")
        tuner.fit(network, mixed, DESCRIPTIONS, cache / f"tuning-{second}.pt", "descriptions")
        export(network, folder / MODEL)
        tokenizer = model.tokenizer.backend_tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.save(str(folder / TOKENIZER), pretty=False)

    return stage(cache, "encoder", digest(second, Path(__file__).with_name("export.py")), make)
