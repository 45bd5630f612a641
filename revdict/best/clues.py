"""Model-written crossword clues, each stored as a hash and matched whole."""

import re
import zlib

import numpy as np

from revdict.bundle import Array
from revdict.ragged import Ragged
from revdict.text import letters

_OPENING = re.compile(r"^\W*(?:an?|the|to) ", re.I)
_CLAUSE_END = re.compile(r"[,;:()—–]| -+ | or ")
_MOST_CLAUSES = 6


def clue_key(clue: str) -> int:
    return zlib.crc32(letters(_OPENING.sub("", clue)).encode())


def clauses(text: str) -> list[str]:
    """Those that are short enough to be a clue."""
    parts = (part.strip() for part in _CLAUSE_END.split(text, maxsplit=_MOST_CLAUSES))
    return [part for part in parts if part.count(" ") < 5 and letters(part)]


class Clues:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self._keys = arrays["clue_keys"]
        self._of_row = Ragged(arrays["clue_count"])

    def of(self, rows: Array) -> tuple[Array, Array]:
        """The keys of the clues of `rows`, and which of them each belongs to."""
        items, owners = self._of_row.gather(rows)
        return self._keys.take(items), owners

    def rows_with(self, key: int) -> Array:
        items = np.flatnonzero(self._keys == key).astype(np.int32)
        return np.searchsorted(self._of_row.starts, items, "right") - 1
