"""What is made from glossaries for one bundle: their vectors, and the merged dictionaries."""

import json
import shutil
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import revdict
from revdict.best.encoder import Encoder
from revdict.bundle import FORMAT, Bundle, combined_checksum
from revdict.glossary import vectors
from revdict.glossary.merging import merge
from revdict.glossary.stored import Glossary
from revdict.progress import Progress

_RECORD = "record.json"
_MOST_MERGED = 4  # for other bundles, or other choices of glossaries


def members(folder: Path) -> set[str]:
    """The revisions of the glossaries in a merged dictionary; none unless it is whole."""
    try:
        record = json.loads((folder / _RECORD).read_bytes())
        return set(record["revisions"]) if record["sizes"] == _sizes(folder) else set()
    except (OSError, ValueError):
        return set()


def _sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.glob("*/*")}


class Cache:
    def __init__(self, folder: Path, bundle: Bundle) -> None:
        self._folder, self._bundle = folder, bundle
        self._encoder = cache(lambda: Encoder(bundle.part("encoder")))

    def embed(self, glossary: Glossary, progress: Progress) -> int:
        return vectors.embed(glossary, self._vectors(glossary), self._encoder, progress)

    def merged(self, glossaries: Sequence[Glossary]) -> Path:
        """The folder that `merge` fills."""
        parts = {x: self._bundle.fingerprint(x) for x in ("lexicon", "index", "encoder")}
        members = {f"glossary {x.name}": x.revision for x in glossaries}
        versions = {"revdict": revdict.__version__, "format": str(FORMAT)}
        key = combined_checksum({**parts, **members, **versions})
        return self._folder / "merged" / key

    def merge(self, glossaries: Sequence[Glossary], progress: Progress) -> None:
        """The caller holds the lock that keeps other writers out."""
        folder = self.merged(glossaries)
        if members(folder):
            return
        for glossary in glossaries:
            self.embed(glossary, progress)
        signs = [vectors.signs(glossary, self._vectors(glossary)) for glossary in glossaries]
        base = self._bundle.part("lexicon"), self._bundle.part("index")
        partial = folder.with_name("partial")
        shutil.rmtree(partial, ignore_errors=True)
        try:
            merge(base, glossaries, signs, (partial / "lexicon", partial / "index"), progress)
            record = {"revisions": [x.revision for x in glossaries], "sizes": _sizes(partial)}
            (partial / _RECORD).write_text(json.dumps(record))
            shutil.rmtree(folder, ignore_errors=True)
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    def prune(self, revisions: Collection[str]) -> None:
        """Keep no copy of entries that are no longer stored."""
        folders = sorted(self._folder.glob("merged/*"), key=lambda x: -x.stat().st_mtime)
        for number, folder in enumerate(folders):
            is_current = set() < members(folder) <= {*revisions}
            if number >= _MOST_MERGED or not is_current:
                shutil.rmtree(folder, ignore_errors=True)

    def forget(self, name: str) -> None:
        shutil.rmtree(self._folder / "vectors" / name, ignore_errors=True)

    def _vectors(self, glossary: Glossary) -> Path:
        name = f"{self._bundle.fingerprint('encoder')}.sqlite"
        return self._folder / "vectors" / glossary.name / name
