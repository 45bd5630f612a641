"""What a search gives back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, overload

from revdict.grammar import GLOSSARY, WRITTEN
from revdict.query.filters import Filter

RANK_DEPTH = 100  # how far down the list of `best` a target word is looked for


def tagged(tags: Sequence[str], definition: str) -> str:
    return f"[{', '.join(tags)}] {definition}" if tags else definition


def source_tags(source: str) -> list[str]:
    """What no published dictionary vouches for is marked."""
    return [source] if source == WRITTEN or source.startswith(GLOSSARY) else []


@dataclass(frozen=True)
class Hit:
    word: str
    pos: str
    definition: str  # of the sense that matched
    score: float  # at most 1; comparable only within one search
    lemma: str  # the headword: "goose" when the word is "geese"
    inflection: str | None
    labels: tuple[str, ...]
    variants: tuple[str, ...]  # other spellings that this row stands for
    source: str
    sense: str | None = None  # the point that was hit: "crane.n.04", or "crane.noun.animal"

    @property
    def explained(self) -> str:
        """The definition, after what else a reader should know: "[plural of goose] ..."."""
        origin = [f"{self.inflection} of {self.lemma}"] if self.inflection else []
        return tagged([*source_tags(self.source), *origin, *self.labels], self.definition)

    @property
    def sense_label(self) -> str:
        """`sense` without the word: "n.04" or "noun.animal"; "" when there is none."""
        return ".".join((self.sense or "").split(".")[-2:])


@dataclass(frozen=True)
class Reading:
    """How a query was understood."""

    meaning: str  # the description that was searched; "" when there was none
    filters: tuple[Filter, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()  # as typed, and as searched
    like: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()
    topic: str = ""

    def __str__(self) -> str:
        parts = [
            *([f'"{self.meaning}"'] if self.meaning else []),
            *map(str, self.filters),
            *(f"like {word}" for word in self.like),
            *(f"not {word}" for word in self.unlike),
            *([f"about {self.topic}"] if self.topic else []),
            *(f"{typed} corrected to {meant}" for typed, meant in self.corrections),
        ]
        return "; ".join(parts)


@dataclass(frozen=True)
class Results(Sequence[Hit]):
    query: str
    reading: Reading
    hits: tuple[Hit, ...]
    note: str | None = None  # why a system could not answer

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
            **({"note": self.note} if self.note else {}),
        }


@dataclass(frozen=True, eq=False)
class Comparison(Mapping[str, Results]):
    """Each system's results, by its name."""

    query: str
    reading: Reading
    encoder: str
    systems: dict[str, Results]
    target: str | None
    ranks: dict[str, int | None]  # the target's, by system

    def __getitem__(self, system: str) -> Results:
        return self.systems[system]

    def __iter__(self) -> Iterator[str]:
        return iter(self.systems)

    def __len__(self) -> int:
        return len(self.systems)

    def standing(self, system: str) -> str:
        """The target's rank in words, or why it has none; "" when there is no target."""
        if not self.target or self[system].note:
            return ""
        if rank := self.ranks[system]:
            return f"rank {rank:,}"
        is_exact = system != "best" and (self.reading.meaning or self.reading.like)
        return "not a candidate" if is_exact else f"not in top {RANK_DEPTH}"

    def as_dict(self) -> dict[str, Any]:
        """The form that `compare --json` prints."""
        return {
            "query": self.query,
            "reading": asdict(self.reading),
            "encoder": self.encoder,
            "systems": {name: x.as_dict()["results"] for name, x in self.items()},
            "notes": {name: x.note for name, x in self.items() if x.note},
            "target": self.target,
            "ranks": self.ranks,
        }
