"""Table 1: train every configuration once, and rank the right word in every test."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch

from revdict.bundle import Array
from revdict.evaluation import Case
from revdict.hill import scoring, splits
from revdict.hill.fitting import Settings
from revdict.paper.models import Model, add_words
from revdict.paper.space import Space
from revdict.text import letters
from revdict_train.paper import training
from revdict_train.paper.material import Material
from revdict_train.paper.recipes import Choice

# The shipped encoder was fine-tuned on WordNet's definitions, so none of them is unseen to it.
_FAIR_TO_SHIPPED = ("seen", "descriptions")


@dataclass(frozen=True)
class Run:
    """One trained model, or the baseline, and the rank that it gives each test row's answer."""

    target: str
    reader: str  # as `Material.read` takes it
    settings: Settings | None
    ranks: dict[str, Array]
    record: dict[str, Any]


@dataclass(frozen=True)
class _Test:
    inputs: list[Array]
    answers: list[list[int]]


@dataclass(frozen=True)
class _Task:
    job: training.Job
    reader: str
    tests: dict[str, _Test]


def run(
    material: Material, choice: Choice, bow_seeds: int, given: Mapping[str, Sequence[Case]]
) -> tuple[splits.Splits, list[Run]]:
    """`given` may hold the tests "seen", "unseen" and "descriptions"."""
    seen, unseen = (given.get(name, ()) for name in ("seen", "unseen"))
    drawn = splits.draw(material.words, material.definitions, choice.seed, seen, unseen)
    drawn = replace(drawn, tests=drawn.tests | {name: list(x) for name, x in given.items()})
    space, cache = material.space, material.options.cache
    spelt: dict[str, list[int]] = {}
    for number, word in enumerate(space.words[: space.candidates]):
        spelt.setdefault(letters(word), []).append(number)

    def tests(reader: str) -> dict[str, _Test]:
        return {
            name: _Test(
                material.read(reader, [case.description for case in cases]),
                [[n for x in case.answers for n in spelt.get(letters(x), ())] for case in cases],
            )
            for name, cases in drawn.tests.items()
            if reader != "shipped" or name in _FAIR_TO_SHIPPED
        }

    plans = list(_plans(choice, bow_seeds))
    prepared = {x: (material.inputs(x), tests(x)) for x in dict.fromkeys(x for _, x in plans)}
    tasks = [
        _Task(
            training.Job(
                space.folder, inputs, target, settings, drawn.training, drawn.validation, cache
            ),
            reader,
            its_tests,
        )
        for settings, reader in plans
        for inputs, its_tests in [prepared[reader]]
        for target in choice.targets
    ]
    baseline = Run("word", "words", None, _ranks(space, "word", None, tests("words")), {})
    return drawn, [*training.side_by_side(_train_and_test, tasks), baseline]


def _plans(choice: Choice, bow_seeds: int) -> Iterator[tuple[Settings, str]]:
    """The slowest come first, so that no core is left alone with one at the end."""
    for settings in sorted(choice.settings(), key=lambda x: x.encoder != "rnn"):
        if settings.encoder == "transformer":
            yield from ((settings, reader) for reader in ("stock", "shipped"))
            continue
        for loss in [choice.loss] if choice.loss else ["cosine", "ranking"]:
            for number in range(bow_seeds if settings.encoder == "bow" else 1):
                yield replace(settings, loss=loss, seed=settings.seed + number), "words"


def _train_and_test(task: _Task) -> Run:
    job, trained = task.job, training.train(task.job)
    space = Space(job.space)
    ranks = _ranks(space, job.target, Model(space, trained.folder), task.tests)
    record = {**asdict(job.settings), "kept_epoch": trained.epoch, "seconds": trained.seconds}
    return Run(job.target, task.reader, job.settings, ranks, record)


def _ranks(
    space: Space, target: str, model: Model | None, tests: Mapping[str, _Test]
) -> dict[str, Array]:
    """A model is tested as it is exported, which is how it searches."""

    def output(inputs: Array) -> Array:
        if not len(inputs):
            return np.zeros(space.dimensions, np.float32)
        return model.encode(inputs) if model else add_words(space, inputs)

    candidates = training.candidates(space, target)
    return {
        name: scoring.ranks(
            torch.tensor(np.array([output(x) for x in test.inputs])), *candidates, test.answers
        )
        for name, test in tests.items()
    }
