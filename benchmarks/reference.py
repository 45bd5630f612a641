"""The reference: stock all-mpnet-base-v2 in sentence-transformers, WordNet entries, annoy."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

MODEL = "sentence-transformers/all-mpnet-base-v2"

_DIMENSIONS = 768
_TREES = 50
_SEARCH_K = 20_000  # annoy's default finds too few of the true neighbours to be a fair reference


def prepare(cache: Path) -> None:
    """Build the index, unless it is there. It shares `revdict-train build`'s stock vectors."""
    if (cache / "reference.json").exists():
        return
    from annoy import AnnoyIndex

    from revdict_train.encoder import stock
    from revdict_train.sources import wordnet

    entries = wordnet.read()
    index = AnnoyIndex(_DIMENSIONS, "angular")
    for row, vector in enumerate(stock.embed(MODEL, [entry.text for entry in entries], cache)):
        index.add_item(row, vector.tolist())
    index.set_seed(0)
    index.build(_TREES)
    index.save(str(cache / "reference.ann"))
    words = [[lemma.spelling for lemma in entry.lemmas] for entry in entries]
    (cache / "reference.json").write_text(json.dumps(words))


class Reference:
    def __init__(self, cache: Path) -> None:
        from annoy import AnnoyIndex
        from sentence_transformers import SentenceTransformer

        self._model: Any = SentenceTransformer(MODEL, device="cpu", local_files_only=True)
        self._index = AnnoyIndex(_DIMENSIONS, "angular")
        self._index.load(str(cache / "reference.ann"))
        self._words: list[list[str]] = json.loads((cache / "reference.json").read_text())

    def search(self, text: str, limit: int, length: int | None = None) -> list[str]:
        return self._nearest(self._model.encode(text), limit, length)

    def batch(self, texts: list[str], limit: int, length: int | None) -> list[list[str]]:
        """annoy lets go of the interpreter's lock, so its look-ups run on every core."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(
                pool.map(lambda x: self._nearest(x, limit, length), self._model.encode(texts))
            )

    def _nearest(self, vector: Any, limit: int, length: int | None) -> list[str]:
        # A length is applied afterwards, so it needs a far longer list to choose from.
        count = limit * (30 if length else 2)
        rows = self._index.get_nns_by_vector(vector, count, _SEARCH_K)
        words = dict.fromkeys(word for row in rows for word in self._words[row])
        return [x for x in words if not length or sum(map(str.isalnum, x)) == length][:limit]
