"""Every form's letters, laid out so that one array operation tests one position of all forms.

Forms are numbered longest first, then alphabetically. Column `j` holds the `j`th letter of each
form that has one, and those forms are always the first so many.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from revdict.bundle import Array

MAX_LETTERS = 62


def order(letters: str) -> tuple[int, str]:
    return -len(letters), letters


def pack(ordered: Sequence[str]) -> dict[str, Array]:
    table = np.array(ordered, "S").view(np.uint8).reshape(len(ordered), -1)
    return {"letters": table.T[table.T > 0], "form_length": np.array(list(map(len, ordered)), "u1")}


class Letters:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self._letters = arrays["letters"]
        self.lengths = arrays["form_length"]
        counts = np.bincount(self.lengths, minlength=MAX_LETTERS + 2)
        self._at_least = np.cumsum(counts[::-1])[::-1]
        self._column_starts = np.cumsum(self._at_least[1:]) - self._at_least[1:]
        self._columns = [self._letters.data[start:] for start in self._column_starts.tolist()]

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, form: int) -> str:
        return str(
            self._letters[self._column_starts[: self.lengths[form]] + form].tobytes().decode()
        )

    def find(self, letters: str) -> range:
        """The forms spelt with exactly these letters."""
        block = self.between(len(letters), len(letters))
        first, last = block.start, block.stop
        # Among forms that start alike, the next column is in order.
        for column, letter in zip(self._columns, letters.encode(), strict=False):
            first = bisect_left(column, letter, first, last)
            last = bisect_right(column, letter, first, last)
        return range(first, last)

    def between(self, shortest: int, longest: int) -> slice:
        """The forms with so many letters."""
        start, stop = (
            int(self._at_least[min(n, MAX_LETTERS + 1)]) for n in (longest + 1, shortest)
        )
        return slice(start, stop)

    def columns(self, forms: slice) -> Iterator[Array]:
        """For each position in turn, the letter there in as many of `forms` as reach it."""
        for start, count in zip(self._column_starts, self._at_least[1:], strict=True):
            if count <= forms.start:
                return
            yield self._letters[start + forms.start : start + min(forms.stop, count)]

    def strings(self, forms: Array) -> Array:
        """The letters of `forms`, as an array of byte strings."""
        lengths = self.lengths[forms]
        width = int(lengths.max(initial=1))
        table = self._letters.take(self._column_starts[:width] + forms[:, None], mode="clip")
        table *= np.arange(width) < lengths[:, None]
        strings: Array = table.view(f"S{width}")[:, 0]
        return strings
