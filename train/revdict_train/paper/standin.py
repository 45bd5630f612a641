"""A stand-in for the Google News vectors, made from data that package managers carry.

NLTK's slice of the real vectors is kept. The vectors of WordNet's other words are predicted from
their spaCy vectors and their sentence-encoder vectors.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import nltk
import numpy as np

from revdict.hill.deconf import unit
from revdict.text import tokens
from revdict_train.encoder import stock
from revdict_train.paper import vectors
from revdict_train.paper.vectors import WordVectors
from revdict_train.sources import Entry, MissingSourceError

SPACY_MODEL = "en_core_web_lg"

_ENCODER = "sentence-transformers/all-mpnet-base-v2"
_RIDGE = 1.0


def predict(synsets: Sequence[Entry], spacy_model: str, cache: Path) -> WordVectors:
    spellings = {lemma.spelling for synset in synsets for lemma in synset.lemmas}
    lemmas = set(map(str.lower, spellings))
    # The slice has `Heron` but not `heron`, and a surname says nothing of the bird.
    genuine = vectors.read(_slice(), lemmas, no_names=spellings)
    described = spacy_vectors(spacy_model)
    in_glosses = Counter(token for synset in synsets for token in tokens(synset.definition))
    wanted = {*lemmas, *(token for token, count in in_glosses.items() if count > 1)}
    known = [word for word in genuine.rows if word in described.rows]
    missing = sorted(word for word in wanted - genuine.rows.keys() if word in described.rows)

    words = known + missing
    of_spacy = unit(described.table[[described.rows[word] for word in words]])
    inputs = np.hstack([of_spacy, stock.embed(_ENCODER, words, cache), np.ones((len(words), 1))])
    x, y = inputs[: len(known)], unit(genuine.table[[genuine.rows[word] for word in known]])
    weights = np.linalg.solve(x.T @ x + _RIDGE * np.eye(x.shape[1]), x.T @ y)
    predicted = inputs[len(known) :] @ weights

    rows = {word: row for row, word in enumerate(missing, len(genuine.table))}
    return WordVectors(genuine.rows | rows, np.vstack([genuine.table, predicted], dtype=np.float32))


def _slice() -> Path:
    try:
        return Path(nltk.data.find("models/word2vec_sample/pruned.word2vec.txt").path)
    except LookupError as error:
        raise MissingSourceError(
            "nltk cannot find `word2vec_sample`: run `python -m nltk.downloader word2vec_sample`, "
            "or pass --vectors"
        ) from error


def spacy_vectors(model: str) -> WordVectors:
    import spacy

    try:
        vocabulary = spacy.load(model, enable=[]).vocab
    except OSError as error:
        raise MissingSourceError(
            f"spaCy cannot load `{model}`: run `python -m spacy download {SPACY_MODEL}`, "
            "or give its folder to --spacy"
        ) from error
    keys, rows = zip(*vocabulary.vectors.key2row.items(), strict=True)
    by_key = WordVectors.of(
        [vocabulary.strings[key] for key in keys], np.ones((len(keys), 1), np.bool_)
    )
    found = {word: rows[number] for word, number in by_key.rows.items()}
    return WordVectors(found, np.asarray(vocabulary.vectors.data))
