"""Train one of the paper's models, or several side by side, each at most once."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import joblib
import numpy as np
import torch
from torch import Tensor

from revdict.bundle import Array, load_arrays
from revdict.hill import encoders, fitting, losses, scoring
from revdict.hill.fitting import Pairs, Settings
from revdict.paper.space import Space
from revdict_train.paper import export
from revdict_train.stages import digest, stage

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Job:
    space: Path
    inputs: Path  # as `Material.inputs` gives it
    target: str
    settings: Settings
    training: Array  # senses
    validation: Array  # senses; with none, every epoch is run
    cache: Path

    @property
    def name(self) -> str:
        settings = self.settings
        return f"{settings.encoder}-{settings.loss}-{self.target}-seed{settings.seed}"


@dataclass(frozen=True)
class Trained:
    folder: Path  # as `revdict.paper.models` reads it
    epoch: int  # the one that was kept
    seconds: float  # of the run that finished it


def train(job: Job) -> Trained:
    code = (Path(module.__file__ or "") for module in (encoders, losses, fitting, export))
    senses = job.training.tolist(), job.validation.tolist()
    key = digest(job.inputs.name, job.target, job.settings, senses, *code)
    checkpoint = job.cache / f"{job.name}-{key}.checkpoint"

    def make(folder: Path) -> None:
        started = time.perf_counter()
        (folder / "model").mkdir()
        epoch = _fit(job, checkpoint, folder / "model")
        record = {"epoch": epoch, "seconds": round(time.perf_counter() - started)}
        (folder / "record.json").write_text(json.dumps(record))

    folder = stage(job.cache, job.name, key, make)
    checkpoint.unlink(missing_ok=True)
    return Trained(folder / "model", **json.loads((folder / "record.json").read_bytes()))


def side_by_side(work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    """These models are small, so a core each is faster than all cores on one."""
    workers = min(joblib.cpu_count(only_physical_cores=True), len(tasks), 8)
    return list(joblib.Parallel(workers, batch_size=1)(map(joblib.delayed(work), tasks)))


def candidates(space: Space, target: str) -> tuple[Tensor, Tensor]:
    """The points of WordNet's candidates, and the word of each."""
    points = np.arange(int(space.points(target, np.array(space.size("sense") - 1))) + 1)
    owners = space.owners(target)[points].astype(np.int64)
    return torch.from_numpy(space.vectors(target, points)), torch.from_numpy(owners)


def _fit(job: Job, checkpoint: Path, folder: Path) -> int:
    space, inputs = Space(job.space), load_arrays(job.inputs)
    rows, of_sense = torch.tensor(inputs["rows"]), inputs["of_sense"]
    vocabulary = inputs.get("vocabulary", np.zeros(1, np.intp))
    is_readable = (rows != encoders.PADDING).any(1).numpy()[of_sense]
    training, validation = (x[is_readable[x]] for x in (job.training, job.validation))
    training = training[np.argsort(of_sense[training], kind="stable")]

    targets, owners = candidates(space, job.target)
    pairs = Pairs(rows, of_sense[training], space.points(job.target, training), targets)
    pretrained = torch.from_numpy(space.vectors("word", vocabulary))
    encoder = fitting.new_encoder(job.settings, pretrained, rows.shape[1])

    @torch.no_grad()
    def validate() -> float:
        """The mean of accuracy at 10 and at 100."""
        outputs = torch.cat([encoder(x) for x in torch.split(rows[of_sense[validation]], 256)])
        ranks = scoring.ranks(outputs, targets, owners, space.sense_word[validation, None].tolist())
        return float(np.mean([ranks <= 10, ranks <= 100]))

    watched = validate if len(validation) else None
    epoch = fitting.fit(encoder, pairs, job.settings, watched, checkpoint, job.name)
    export.export(encoder, vocabulary, folder)
    return epoch
