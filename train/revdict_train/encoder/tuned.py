"""Sentence vectors from a bundle's own encoder."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from revdict.best.encoder import Encoder
from revdict.bundle import Array, combined_checksum
from revdict_train.encoder.store import Batch, stored_vectors
from revdict_train.stages import checksums

_BATCH = 1000


class Tuned:
    def __init__(self, folder: Path, cache: Path) -> None:
        self.folder, self._cache = folder, cache
        self.key = combined_checksum(checksums(folder))

    def queries(self, texts: Sequence[str]) -> Array:
        return self._stored(self.key, texts, lambda batch: self._encoder.queries(batch)[0])

    def entries(self, texts: Sequence[str]) -> Array:
        return self._stored(f"{self.key} entries", texts, lambda x: self._encoder.entries(x))

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.folder)

    def _stored(
        self, name: str, texts: Sequence[str], encode: Callable[[list[str]], Array]
    ) -> Array:
        def batches(missing: list[str]) -> Iterator[Batch]:
            with tqdm(total=len(missing), desc="encoding", unit="text") as bar:
                for start in range(0, len(missing), _BATCH):
                    batch = missing[start : start + _BATCH]
                    yield batch, encode(batch)
                    bar.update(len(batch))

        return stored_vectors(name, texts, self._cache, batches)
