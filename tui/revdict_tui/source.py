"""The dictionary, opened by whichever thread first needs it."""

import threading
from collections.abc import Callable

from revdict import RevdictError, ReverseDictionary
from revdict.progress import Progress


class Source:
    def __init__(self, open_dictionary: Callable[..., ReverseDictionary], report: Progress) -> None:
        self._open, self._report = open_dictionary, report
        self._lock, self._closed = threading.Lock(), False
        self.opened: ReverseDictionary | None = None

    def __call__(self) -> ReverseDictionary:
        with self._lock:
            self.opened = self.opened or self._open(progress=self._progress)
            return self.opened

    def close(self) -> None:
        self._closed = True

    def _progress(self, stage: str, done: int, total: int) -> None:
        # Embedding glossaries for a new encoder can take hours, and resumes on the next start.
        if self._closed:
            raise RevdictError("stopped")
        self._report(stage, done, total)
