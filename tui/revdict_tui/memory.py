"""History, stars and settings. Each change is one SQLite transaction, so copies can share them."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

FILE = "history.sqlite"
FORMAT = 1
SHOWN_SEARCHES = 1000

_SCHEMA = [
    "CREATE TABLE IF NOT EXISTS searches (text TEXT PRIMARY KEY, time REAL)",
    "CREATE TABLE IF NOT EXISTS stars (word TEXT PRIMARY KEY, definition TEXT, time REAL)",
    "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT)",
]

_Change = tuple[str, tuple[object, ...]]


class Star(NamedTuple):
    word: str
    definition: str


class Memory:
    """A change that cannot be saved still counts for this run, and is tried again with the next."""

    def __init__(self, folder: Path, private: bool = False) -> None:
        self.on_failure: Callable[[str], None] = lambda cause: None
        self._path, self._private = folder / FILE, private
        self._unsaved: list[_Change] = []
        self._draft: str | None = None

    @property
    def keeps_history(self) -> bool:
        return not self._private and self.setting("history") != "off"

    def keep_history(self, keep: bool) -> None:
        self._private = False
        self.set("history", "on" if keep else "off")

    def searches(self) -> list[str]:
        sql = f"SELECT text FROM searches ORDER BY time DESC LIMIT {SHOWN_SEARCHES}"
        return [text for (text,) in self._read(sql)]

    def record(self, text: str, is_draft: bool = False) -> None:
        """A draft is a search that was only paused on. Typing on replaces it."""
        if not text.strip() or not self.keeps_history:
            return
        if self._draft and text.startswith(self._draft):
            self.forget(self._draft)
        is_new = not self._read("SELECT 1 FROM searches WHERE text = ?", text)
        self._draft = text if is_draft and is_new else None
        self._write("REPLACE INTO searches VALUES (?, ?)", text, time.time())

    def forget(self, text: str) -> None:
        self._write("DELETE FROM searches WHERE text = ?", text)

    def clear_history(self) -> None:
        self._write("DELETE FROM searches")

    def stars(self) -> list[Star]:
        return list(
            map(Star._make, self._read("SELECT word, definition FROM stars ORDER BY -time"))
        )

    def star(self, word: str, definition: str) -> None:
        self._write("REPLACE INTO stars VALUES (?, ?, ?)", word, definition, time.time())

    def unstar(self, word: str) -> None:
        self._write("DELETE FROM stars WHERE word = ?", word)

    def setting(self, name: str) -> str | None:
        rows = self._read("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else None

    def set(self, name: str, value: str) -> None:
        self._write("REPLACE INTO settings VALUES (?, ?)", name, value)

    def _read(self, sql: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(":memory:")) as copy:
            with suppress(OSError, sqlite3.Error), closing(self._open()) as saved:
                if not self._unsaved:
                    return saved.execute(sql, values).fetchall()
                saved.backup(copy, progress=_give_up_if_busy)
            self._apply(copy)
            return copy.execute(sql, values).fetchall()

    def _write(self, sql: str, *values: object) -> None:
        self._unsaved.append((sql, values))
        try:
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not self._path.exists():
                self._path.touch(0o600)
            with closing(self._open()) as saved:
                self._apply(saved)
            self._unsaved.clear()
        except (OSError, sqlite3.Error) as error:
            if len(self._unsaved) == 1:
                cause = getattr(error, "strerror", None) or error
                self.on_failure(f"History and stars cannot be saved in {self._path}: {cause}")

    def _open(self) -> sqlite3.Connection:
        database = sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=rw", 2, uri=True)
        if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise sqlite3.DatabaseError("a newer revdict wrote it")
        database.execute("PRAGMA secure_delete = ON")
        return database

    def _apply(self, database: sqlite3.Connection) -> None:
        with database:
            database.execute("BEGIN IMMEDIATE")
            for sql in (*_SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                database.execute(sql)
            for change in self._unsaved:
                database.execute(*change)


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("the database is locked")
