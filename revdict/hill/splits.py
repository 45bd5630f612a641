"""Which senses are trained on, and which are kept to test with."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from revdict.bundle import Array
from revdict.evaluation import Case
from revdict.text import letters

# A small WordNet gives at most a twentieth of its senses to each.
SIZES = {"seen": 500, "unseen": 500, "unseen by synset": 2000, "validation": 1000}


@dataclass(frozen=True)
class Splits:
    training: Array  # senses
    validation: Array  # senses whose definitions are not trained on
    by_synset: Array  # likewise: the senses of the test of that name
    tests: dict[str, list[Case]]


def draw(
    words: Sequence[str],
    definitions: Sequence[str],
    seed: int,
    seen: Sequence[Case] = (),
    unseen: Sequence[Case] = (),
) -> Splits:
    """`words` and `definitions` describe each sense. A test that is not given is drawn.

    An unseen word loses every definition, but its synonyms keep theirs. The split by synset and
    the validation split take a definition away from all its words.
    """
    random = np.random.default_rng(seed)
    keys = np.array([letters(word) for word in words])
    texts = np.unique(np.array(definitions, object), return_inverse=True)[1]

    def sample(name: str, allowed: Array, distinct: Array) -> Array:
        order = random.permutation(np.flatnonzero(allowed))
        firsts = np.sort(np.unique(distinct[order], return_index=True)[1])
        return order[firsts[: min(SIZES[name], max(len(words) // 20, 1))]]

    def cases(senses: Array) -> list[Case]:
        return [Case(definitions[sense], (words[sense],)) for sense in senses]

    def answering(tests: Sequence[Case]) -> Array:
        return np.isin(keys, [letters(answer) for case in tests for answer in case.answers])

    unseen = unseen or cases(sample("unseen", ~answering(seen), keys))
    training = ~answering(unseen)
    seen = seen or cases(sample("seen", training, keys))
    # The definitions of those two tests stay, or they would not be the tests that Hill made.
    free = ~np.isin(texts, texts[answering(seen) | answering(unseen)])
    by_synset = sample("unseen by synset", free, texts)
    validation = sample("validation", free & ~np.isin(texts, texts[by_synset]), texts)
    training &= ~np.isin(texts, texts[np.concatenate([by_synset, validation])])
    tests = {"seen": list(seen), "unseen": list(unseen), "unseen by synset": cases(by_synset)}
    return Splits(np.flatnonzero(training), validation, by_synset, tests)
