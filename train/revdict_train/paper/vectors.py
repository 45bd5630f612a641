"""Word vectors, read and written through gensim."""

import gzip
import pickle
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from revdict.bundle import Array
from revdict.errors import FileError

FEWEST_DIMENSIONS, MOST_DIMENSIONS = 8, 4096
LEAST_COVERAGE = 0.05  # of WordNet's lemmas

_GZIP, _PICKLE = b"\x1f\x8b", b"\x80"


@dataclass(frozen=True)
class WordVectors:
    rows: dict[str, int]  # by the word in lower case, with spaces in a phrase
    table: Array

    @classmethod
    def of(cls, keys: Sequence[str], table: Array, no_names: Collection[str] = ()) -> "WordVectors":
        """Of `bear` and `Bear`, the one in lower case counts, or else the first.

        A word in `no_names` takes only a vector that is in lower case.
        """
        rows: dict[str, int] = {}
        has_direction = np.asarray(table.any(axis=1))
        for row, key in enumerate(map(str, keys)):
            word = " ".join(key.replace("_", " ").lower().split())
            may_be_name = word not in rows and word not in no_names
            if word and has_direction[row] and (key.islower() or may_be_name):
                rows[word] = row
        return cls(rows, table)


def read(path: Path, lemmas: Collection[str], no_names: Collection[str] = ()) -> WordVectors:
    """A word2vec text or binary file, or saved KeyedVectors; gzipped or not."""
    try:
        loaded = _load(path)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror or error}") from error
    except (EOFError, pickle.UnpicklingError) as error:
        raise FileError(f"{path} is truncated: it ends before its last vector") from error
    except (ValueError, AttributeError) as error:
        raise FileError(
            f"{path} is truncated, has vectors of other dimensions than its first line gives, "
            f"or is not a word2vec file ({error})"
        ) from error
    if not FEWEST_DIMENSIONS <= loaded.vector_size <= MOST_DIMENSIONS:
        raise FileError(
            f"{path} has {loaded.vector_size} dimensions: "
            f"from {FEWEST_DIMENSIONS} to {MOST_DIMENSIONS} are needed"
        )
    if not np.isfinite(loaded.vectors.sum(dtype=np.float64)):
        raise FileError(f"{path} holds values that are not numbers")
    vectors = WordVectors.of(loaded.index_to_key, loaded.vectors, no_names)
    shared = sum(lemma in vectors.rows for lemma in lemmas)
    if shared < LEAST_COVERAGE * len(lemmas):
        raise FileError(
            f"{path} shares too few words with WordNet: {shared:,} of {len(lemmas):,}, "
            f"and {LEAST_COVERAGE:.0%} are needed; check its language, and the dimensions "
            "in its first line"
        )
    return vectors


def write(names: Sequence[str], table: Array, path: Path, binary: bool) -> None:
    vectors = KeyedVectors(table.shape[1])
    vectors.add_vectors([name.replace(" ", "_") for name in names], table)
    vectors.save_word2vec_format(str(path), binary=binary)


def _load(path: Path) -> KeyedVectors:
    with path.open("rb") as file:
        is_gzip = file.read(2) == _GZIP
    with (gzip.open if is_gzip else open)(path, "rb") as file:
        header, first = file.readline(100), file.readline(1 << 17)
    if header.startswith(_PICKLE):
        saved = KeyedVectors.load(str(path))
        return saved if isinstance(saved, KeyedVectors) else saved.wv
    # Nothing in the format says which kind it is, but only text has numbers after the first word.
    numbers = first.partition(b" ")[2]
    is_text = len(numbers) > FEWEST_DIMENSIONS and not numbers.strip(b"0123456789.eE+-naif \r\n")
    return KeyedVectors.load_word2vec_format(
        str(path), binary=not is_text, unicode_errors="replace"
    )
