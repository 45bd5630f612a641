"""Find the wanted columns by their usual names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from revdict.errors import FileError

ROWS_ABOVE_HEADER = 20

Line = tuple[str, Sequence[str]]  # where it stands, and its cells


class Row(NamedTuple):
    place: str  # for messages: "line 3"
    cells: dict[str, str]


def plain(header: str) -> str:
    """`Part-of-Speech`, `part_of_speech` and `partOfSpeech:` are one name."""
    return re.sub(r"[\W_]", "", header.casefold())


@dataclass(frozen=True)
class Columns:
    """Each column's name, and the `plain` headers that mean it. A number is a position, from 1."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]] = field(default_factory=dict)
    advice: str = ""  # on what to do when the columns cannot be told
    must_have: Sequence[str] = ()  # optional columns whose cells may be empty, but must be there

    @property
    def has_header(self) -> bool:
        return not all(names[0].isdecimal() for names in self.required.values())

    def find(self, path: Path, header: Sequence[str]) -> dict[str, int]:
        """The position of each column that `header` has."""
        headers = list(map(plain, header))
        found: dict[str, int] = {}
        for column, names in {**self.required, **self.optional}.items():
            places = [n for n, name in enumerate(headers) if name in names]
            if names[0].isdecimal():
                places = [int(names[0]) - 1] if 0 < int(names[0]) <= len(header) else []
            if len(places) > 1 and all({*x} & {*headers} for x in self.required.values()):
                first, second = (header[n].strip().lower() for n in places[:2])
                raise FileError(
                    f"{path} has two columns for the {column}, {first} and {second}: "
                    f"keep one{self.advice}"
                )
            found |= {column: places[0]} if places else {}
        return found

    def fit(self, path: Path, header: Sequence[str]) -> bool:
        return {*self.required, *self.must_have} <= self.find(path, header).keys()

    def pick(self, places: Mapping[str, int], cells: Sequence[str]) -> dict[str, str]:
        given = {name: cells[n].strip() for name, n in places.items() if n < len(cells)}
        return dict.fromkeys([*self.required, *self.optional], "") | given

    def rows(self, path: Path, header: Sequence[str], lines: Iterable[Line]) -> Iterator[Row]:
        places = self.find(path, header)
        # Files that were joined, or printed in pages, repeat their header.
        repeated = self.pick(places, header) if self.has_header else None
        for place, cells in lines:
            if any(map(str.strip, cells)) and (picked := self.pick(places, cells)) != repeated:
                yield Row(place, picked)

    def missing(self, path: Path) -> FileError:
        wanted = {
            **self.required,
            **{x: y for x, y in self.optional.items() if x in self.must_have},
        }
        names = " and ".join(names[0] for names in wanted.values())
        kind = "header row" if self.has_header else "row"
        return FileError(f"{path} has no {kind} with the columns {names}{self.advice}")
