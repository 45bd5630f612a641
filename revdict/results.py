"""What a search gives back."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, overload

from revdict.query.filters import Filter


@dataclass(frozen=True)
class Hit:
    word: str
    pos: str
    definition: str  # of the sense that matched
    score: float  # from 0 to 1; comparable only within one search
    lemma: str  # the headword: "goose" when the word is "geese"
    inflection: str | None
    labels: tuple[str, ...]
    variants: tuple[str, ...]  # other spellings that this row stands for
    source: str


@dataclass(frozen=True)
class Reading:
    """How a query was understood."""

    meaning: str  # the description that was searched; "" when there was none
    filters: tuple[Filter, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()  # as typed, and as searched
    like: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [
            *([f'"{self.meaning}"'] if self.meaning else []),
            *map(str, self.filters),
            *(f"like {word}" for word in self.like),
            *(f"not {word}" for word in self.unlike),
            *(f"{typed} corrected to {meant}" for typed, meant in self.corrections),
        ]
        return "; ".join(parts)


@dataclass(frozen=True)
class Results(Sequence[Hit]):
    query: str
    reading: Reading
    hits: tuple[Hit, ...]

    @overload
    def __getitem__(self, index: int) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Hit]: ...
    def __getitem__(self, index: int | slice) -> Hit | Sequence[Hit]:
        return self.hits[index]

    def __len__(self) -> int:
        return len(self.hits)

    def as_dict(self) -> dict[str, Any]:
        """The form that `find --json` and `batch` print."""
        return {
            "query": self.query,
            "reading": asdict(self.reading),
            "results": [dict(vars(hit)) for hit in self.hits],
        }
