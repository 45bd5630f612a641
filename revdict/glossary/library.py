"""Add, list and remove a user's glossaries."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from anyascii import anyascii

from revdict import home
from revdict.bundle import Bundle
from revdict.errors import FileError, GlossaryError
from revdict.glossary import stored
from revdict.glossary.cache import Cache, members
from revdict.glossary.entries import one_line
from revdict.glossary.stored import Glossary
from revdict.progress import Progress

MAX_GLOSSARIES = 200

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Added:
    name: str
    entries: int
    embedded: int  # the others' vectors were known
    replaced: bool
    skipped: dict[str, int]  # rows, by the reason
    first_skipped: dict[str, str]  # where, by the reason
    encoding: str | None  # that a text table was read in


class Glossaries:
    """A `ReverseDictionary` searches the glossaries that there were when it was made."""

    def __init__(self, data: str | os.PathLike[str] | None = None) -> None:
        """`data` is the bundle that they will be searched with."""
        self._bundle = Bundle(data)
        self._folder = home.data_folder() / "glossaries"
        self._cache = Cache(home.cache_folder(), self._bundle)

    def add(
        self,
        file: str | os.PathLike[str],
        name: str | None = None,
        *,
        term_column: str | None = None,
        definition_column: str | None = None,
        pos_column: str | None = None,
        encoding: str | None = None,
        progress: Progress | None = None,
    ) -> Added:
        """Store a file's entries, in place of any glossary of that name.

        The name defaults to the file's. Until the new glossary is whole, the old one stays.
        """
        # Imported here, since every search opens the glossaries and only this reads a table.
        from revdict.glossary.reading import Reader

        source, progress = Path(file).expanduser(), progress or _silently
        path = self._path(_name_of(source) if name is None else name)
        origin = one_line(str(source.resolve()))
        columns = {"term": term_column, "definition": definition_column, "pos": pos_column}
        reader = Reader(source, columns, encoding, progress)
        staged = self._folder / "adding" / path.name
        with self._saving(), self._lock(path.stem, progress):
            if name is None and path.exists() and (old := stored.read(path)).file != origin:
                raise GlossaryError(
                    f"the glossary {old.name} came from another file ({old.file}): give "
                    f"--name {old.name} to replace it, or another name to keep both"
                )
            if not path.exists() and len(self._paths()) >= MAX_GLOSSARIES:
                raise GlossaryError(f"the limit is {MAX_GLOSSARIES} glossaries: remove one")
            try:
                new = stored.write(staged, origin, reader, reader.skips)
                if not new.entries:
                    reasons = "".join(f" ({x})" for x, _ in reader.skips.counts.most_common(1))
                    raise FileError(f"{source} has no row to add{reasons}")
                embedded = self._cache.embed(new, progress)
                replaced = self._install(new, path, progress)
            finally:
                staged.unlink(missing_ok=True)
        skips = dict(reader.skips.counts.most_common()), reader.skips.firsts
        return Added(new.name, new.entries, embedded, replaced, *skips, reader.encoding)

    def remove(self, name: str) -> None:
        """Delete a glossary and all that was made from it. The file that it came from stays."""
        path = self._existing(name)
        with self._saving(), self._lock(path.stem), self._lock(".all"):
            path.unlink(missing_ok=True)
            self._cache.forget(path.stem)
            self._cache.prune(())

    def searchable(
        self, names: Iterable[str] | None, progress: Progress | None
    ) -> tuple[Path, Path]:
        """The folders of a lexicon and an index that hold these glossaries, or all of them."""
        names = [names] if isinstance(names, str) else names
        paths = self._paths() if names is None else sorted(set(map(self._existing, names)))
        if not paths:
            return self._bundle.part("lexicon"), self._bundle.part("index")
        chosen = list(map(stored.read, paths))
        if not members(self._cache.merged(chosen)):
            with self._saving(), self._lock(".all", progress):
                chosen = [stored.read(path) for path in paths if path.exists()]
                self._cache.merge(chosen, progress or _silently)
                self._cache.prune([glossary.revision for glossary in self.list()])
        folder = self._cache.merged(chosen)
        return folder / "lexicon", folder / "index"

    def _install(self, new: Glossary, path: Path, progress: Progress) -> bool:
        with self._lock(".all", progress):
            others = [stored.read(other) for other in self._paths() if other != path]
            everything = sorted([*others, new], key=lambda glossary: glossary.path.name)
            self._cache.merge(everything, progress)
            replaced = path.exists()
            new.path.replace(path)
            self._cache.prune([glossary.revision for glossary in everything])
        return replaced

    def _paths(self) -> Sequence[Path]:
        found = self._folder.glob(f"*{stored.SUFFIX}") if os.access(self._folder, os.R_OK) else ()
        return sorted(path for path in found if _NAME.fullmatch(path.stem))

    def _path(self, name: str) -> Path:
        if not isinstance(name, str) or not _NAME.fullmatch(name.lower()):
            raise GlossaryError(
                f"a glossary's name takes up to 64 letters, digits, - and _, not {name!r:.80}"
            )
        return self._folder / f"{name.lower()}{stored.SUFFIX}"

    def _existing(self, name: str) -> Path:
        if (path := self._path(name)) not in self._paths():
            names = ", ".join(x.stem for x in self._paths())
            hint = f"choose from {names}" if names else "there are none"
            raise GlossaryError(f"unknown glossary {name!r}: {hint}")
        return path

    def _lock(self, name: str, progress: Progress | None = None) -> AbstractContextManager[object]:
        from filelock import FileLock, Timeout

        lock = FileLock(self._folder / "adding" / f"{name}.lock")
        try:
            return lock.acquire(timeout=1)
        except Timeout:
            (progress or _silently)("waiting for another revdict", 0, 0)
            return lock.acquire()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            # Glossaries may be confidential.
            for folder in (home.data_folder(), self._folder, home.cache_folder()):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            (self._folder / "adding").mkdir(exist_ok=True)
            yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise GlossaryError(
                f"cannot write in {home.data_folder()} ({cause}): no glossary was changed"
            ) from error

    def list(self) -> list[Glossary]:
        return [stored.read(path) for path in self._paths()]


def _name_of(file: Path) -> str:
    stem = Path(file.name.removesuffix(".gz")).stem
    return "-".join(re.findall("[a-z0-9_]+", anyascii(stem).lower())).strip("_-")[:64] or "glossary"


def _silently(stage: str, done: int, total: int) -> None:
    pass
