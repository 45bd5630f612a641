"""Train the paper's systems on all of WordNet, and put them in a bundle."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from revdict.paper import SPACE, model_part
from revdict_train import publish
from revdict_train.paper import training
from revdict_train.paper.material import Material
from revdict_train.paper.recipes import Choice

_STAND_IN = [
    {"name": "Google News word2vec, NLTK's sample", "version": "2013", "licence": "Apache-2.0"},
    {"name": "spaCy's en_core_web_lg vectors", "version": "3.8", "licence": "CC0"},
]


def add_systems(material: Material, choice: Choice, destination: Path) -> None:
    space, options = material.space, material.options
    senses = np.arange(space.size("sense"))
    jobs = [
        training.Job(space.folder, inputs, target, settings, senses, senses[:0], options.cache)
        for settings in sorted(choice.settings(), key=lambda x: x.encoder != "rnn")
        for inputs in [material.inputs("shipped" if settings.encoder == "transformer" else "words")]
        for target in choice.targets
    ]
    parts = {SPACE: publish.Part(space.folder, settings=material.summary)}
    for job, trained in zip(jobs, training.side_by_side(training.train, jobs), strict=True):
        encoder = job.settings.encoder
        inputs_of = [SPACE, *(["encoder"] if encoder == "transformer" else [])]
        part = publish.Part(trained.folder, inputs_of, asdict(job.settings))
        parts[model_part(encoder, job.target)] = part
    sources = _STAND_IN
    if options.vectors:
        sources = [{"name": options.vectors.name, "version": "unknown", "licence": "its own"}]
    publish.publish(parts, sources, choice.seed, destination, options.base)
