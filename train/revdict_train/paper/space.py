"""Run DeConf over WordNet, and write the files that `revdict.paper.space` reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from revdict.bundle import Array, save_arrays
from revdict.grammar import CATEGORIES, PARTS_OF_SPEECH
from revdict.hill.deconf import biasing_weights, unit
from revdict.hill.walks import BIASING_WORDS, Walks, semantic_network
from revdict.paper.space import PLACES, WORDS, Space, synset_key
from revdict.text import letters
from revdict_train.paper.vectors import WordVectors
from revdict_train.sources import Entry, wordnet

# Six bits leave a vector at a cosine of .9995 from the original, and compress well in a wheel.
_LEVELS = 31
_BLOCK = 1 << 16


def lemmas(synsets: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(x.spelling.lower() for synset in synsets for x in synset.lemmas))


def write(
    synsets: Sequence[Entry],
    vectors: WordVectors,
    all_words: bool,
    alpha: float,
    delta: float,
    folder: Path,
) -> None:
    """`all_words` makes a candidate of every word that has a vector, in WordNet or not."""
    in_wordnet = lemmas(synsets)
    candidates = [word for word in in_wordnet if word in vectors.rows]
    others = _other_words(vectors, set(candidates), all_words)
    words = [*candidates, *others, *(word for word in in_wordnet if word not in vectors.rows)]
    ids = {word: number for number, word in enumerate(words)}
    members = [[ids[x.spelling.lower()] for x in synset.lemmas] for synset in synsets]
    rows = {synset.synset: row for row, synset in enumerate(synsets)}
    pointers = np.array([(rows[a], rows[b]) for a, b in wordnet.read_pointers()])
    keys = synset_key(
        np.array([int((synset.synset or "")[:8]) for synset in synsets]),
        np.array([PARTS_OF_SPEECH.index(synset.pos) for synset in synsets]),
    )
    (folder / WORDS).write_bytes("\n".join(words).encode())
    arrays = {
        **_quantized(vectors, candidates + others),
        **_senses(synsets, members, keys, len(words)),
        "candidates": np.array([len(candidates) + all_words * len(others)]),
        "synset_key": keys.astype(np.int32),
        "biasing_words": Walks(semantic_network(len(synsets), pointers)).biasing_words(members),
        "biasing_weights": biasing_weights(BIASING_WORDS, alpha, delta),
    }
    save_arrays(folder, arrays)
    space = Space(folder)
    for target in ("sense", "supersense"):
        sums = space.sums(target, np.flatnonzero(space.owners(target) < space.candidates))
        save_arrays(folder, {f"{target}_norm": np.linalg.norm(sums, axis=1)})


def _other_words(vectors: WordVectors, candidates: set[str], all_words: bool) -> list[str]:
    """Beside the candidates, the first 100,000 words that a description could hold are kept."""
    others = [word for word in vectors.rows if word not in candidates]
    return others if all_words else [word for word in others if word == letters(word)][:100_000]


def _quantized(vectors: WordVectors, words: Sequence[str]) -> dict[str, Array]:
    levels = np.empty((len(words), vectors.table.shape[1]), np.int8)
    steps = np.empty(len(words), np.float32)
    for start in range(0, len(words), _BLOCK):
        block = slice(start, start + _BLOCK)
        units = unit(vectors.table[[vectors.rows[word] for word in words[block]]])
        levels[block] = np.rint(units * (_LEVELS / np.abs(units).max(1, keepdims=True)))
        steps[block] = 1 / np.linalg.norm(levels[block], axis=1)
    return {"word_levels": levels, "word_steps": steps}


def _senses(
    synsets: Sequence[Entry], members: list[list[int]], keys: Array, words: int
) -> dict[str, Array]:
    categories = [CATEGORIES.index(synset.category or "") for synset in synsets]
    ranks = {
        (word, number): lemma.rank
        for number, synset in enumerate(synsets)
        for word, lemma in reversed(list(zip(members[number], synset.lemmas, strict=True)))
    }
    senses = sorted(ranks, key=lambda x: (x[0], categories[x[1]], ranks[x], x[1]))
    # A lexicon keeps one of `e-mail` and `email`, so a sense is known by the places of both.
    spelt = [[letters(lemma.spelling) for lemma in synset.lemmas] for synset in synsets]
    places = [
        (keys[synset] * PLACES + place, sense)
        for sense, (word, synset) in enumerate(senses)
        for place, other in enumerate(spelt[synset])
        if other == spelt[synset][members[synset].index(word)]
    ]
    of_word, of_synset = np.array(senses, np.int32).T
    return {
        "word_sense_count": np.bincount(of_word, minlength=words).astype(np.uint8),
        "sense_synset": of_synset,
        "sense_rank": np.array([ranks[sense] for sense in senses], np.uint8),
        "synset_category": np.array(categories, np.uint8),
        "places": np.array(sorted(places), np.int32).T,
    }
