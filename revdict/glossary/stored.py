"""A glossary on disk: one SQLite file, which is written whole and never changed."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import xxhash

from revdict.errors import GlossaryError
from revdict.glossary.entries import Entry, Skips

FORMAT = 1
MAX_ENTRIES = 5_000_000
SUFFIX = ".sqlite"

_SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE about (file TEXT, added TEXT, entries INTEGER, revision TEXT);
CREATE TABLE entries (term TEXT, definition TEXT, pos TEXT, labels TEXT, examples TEXT);
"""
_CHUNK = 2000


@dataclass(frozen=True)
class Glossary:
    name: str
    file: str  # that it was added from
    added: str  # the date
    entries: int
    revision: str  # changes when an entry does
    path: Path  # where it is stored

    def chunks(self) -> Iterator[list[Entry]]:
        with _reading(self.path) as database:
            if database.execute("SELECT revision FROM about").fetchone() != (self.revision,):
                raise GlossaryError(f"the glossary {self.name} has just changed: try again")
            rows = database.execute("SELECT * FROM entries ORDER BY rowid")
            while chunk := rows.fetchmany(_CHUNK):
                yield list(map(Entry._make, chunk))


def read(path: Path) -> Glossary:
    with _reading(path) as database:
        if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise GlossaryError(
                f"the glossary {path.stem} was stored by a newer revdict: upgrade revdict"
            )
        [(file, added, entries, revision)] = database.execute("SELECT * FROM about")
    return Glossary(path.stem, file, added, entries, revision, path)


def write(path: Path, file: str, rows: Iterable[tuple[str, Entry]], skips: Skips) -> Glossary:
    seen: set[int] = set()
    revision = xxhash.xxh3_64()

    def distinct() -> Iterator[Entry]:
        for place, entry in rows:
            content = "\0".join(entry).encode()
            if (key := xxhash.xxh3_128_intdigest(content)) in seen:
                skips.add("repeats an earlier row", place)
                continue
            if len(seen) == MAX_ENTRIES:
                raise GlossaryError(f"{file} is over the limit of {MAX_ENTRIES:,} entries")
            seen.add(key)
            revision.update(content + b"\0")
            yield entry

    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        database.executescript(_SCHEMA)
        database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", distinct())
        about = file, date.today().isoformat(), len(seen), revision.hexdigest()
        database.execute("INSERT INTO about VALUES (?, ?, ?, ?)", about)
        database.commit()
    return read(path)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            yield database
    except (sqlite3.Error, ValueError) as error:
        raise GlossaryError(
            f"the glossary {path.stem} cannot be read ({error}): "
            f"run `revdict glossary remove {path.stem}`, and add it again"
        ) from error
