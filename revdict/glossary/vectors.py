"""The sign bits of a glossary's entries: a cache, by each entry's text, for one encoder."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import numpy as np
import xxhash

from revdict.best.encoder import Encoder
from revdict.best.index import pack_signs
from revdict.bundle import Array
from revdict.glossary.entries import Entry
from revdict.glossary.stored import Glossary
from revdict.progress import Progress

_BATCH = 32  # entries: what an interruption can lose


def embed(
    glossary: Glossary, path: Path, encoder: Callable[[], Encoder], progress: Progress
) -> int:
    """Make the vectors that are missing, and count them."""
    try:
        return _embed(glossary, path, encoder, progress)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        path.unlink()
        return _embed(glossary, path, encoder, progress)


def _embed(
    glossary: Glossary, path: Path, encoder: Callable[[], Encoder], progress: Progress
) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(_open(path)) as store:
        total = sum(len(_missing(store, chunk)) for chunk in glossary.chunks())
        done = 0
        for chunk in glossary.chunks() if total else ():
            # The encoder runs texts of one length together.
            texts = sorted(_missing(store, chunk), key=len, reverse=True)
            for start in range(0, len(texts), _BATCH):
                progress("embedding", done, total)
                batch = texts[start : start + _BATCH]
                signs = map(bytes, pack_signs(encoder().entries(batch)))
                with store:
                    rows = zip(map(_key, batch), signs, strict=True)
                    store.executemany("INSERT OR IGNORE INTO signs VALUES (?, ?)", rows)
                done += len(batch)
    if done:
        progress("embedding", total, total)
    return done


def signs(glossary: Glossary, path: Path) -> Array:
    found = bytearray()
    with closing(_open(path)) as store:
        for chunk in glossary.chunks():
            keys = [_key(entry.text) for entry in chunk]
            found += b"".join(map(_stored(store, keys).__getitem__, keys))
    return np.frombuffer(found, np.uint8).reshape(glossary.entries, -1)


def _open(path: Path) -> sqlite3.Connection:
    store = sqlite3.connect(path, timeout=60)
    store.execute("CREATE TABLE IF NOT EXISTS signs (key INTEGER PRIMARY KEY, signs BLOB)")
    return store


def _key(text: str) -> int:
    return xxhash.xxh3_64_intdigest(text.encode()) >> 1


def _stored(store: sqlite3.Connection, keys: list[int]) -> dict[int, bytes]:
    marks = ",".join("?" * len(keys))
    return dict(store.execute(f"SELECT key, signs FROM signs WHERE key IN ({marks})", keys))


def _missing(store: sqlite3.Connection, entries: Iterable[Entry]) -> list[str]:
    texts = {_key(entry.text): entry.text for entry in entries}
    stored = _stored(store, list(texts))
    return [text for key, text in texts.items() if key not in stored]
