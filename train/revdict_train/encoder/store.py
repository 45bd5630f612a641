"""Sentence vectors on disk, so that none is made twice."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import xxhash

from revdict.bundle import Array

Batch = tuple[list[str], Array]


def stored_vectors(
    model: str, texts: Sequence[str], cache: Path, make: Callable[[list[str]], Iterable[Batch]]
) -> Array:
    """`make` is given the texts that are new. Each batch is stored at once, so a run resumes."""
    cache.mkdir(parents=True, exist_ok=True)
    path = cache / f"vectors-{xxhash.xxh3_64_hexdigest(model.encode())}.sqlite"
    with closing(sqlite3.connect(path)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT UNIQUE, vector BLOB)")
        missing = sorted(set(texts) - {x for (x,) in store.execute("SELECT text FROM vectors")})
        for batch, made in make(missing) if missing else ():
            blobs = (vector.astype(np.float16).tobytes() for vector in made)
            with store:
                store.executemany(
                    "INSERT OR IGNORE INTO vectors VALUES (?, ?)", zip(batch, blobs, strict=True)
                )
        vectors = dict(store.execute("SELECT text, vector FROM vectors"))
    if not texts:
        return np.zeros((0, 0), np.float32)
    joined = np.frombuffer(b"".join(vectors[text] for text in texts), np.float16)
    return joined.reshape(len(texts), -1).astype(np.float32)
