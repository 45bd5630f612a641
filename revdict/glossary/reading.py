"""From a user's file to a glossary's entries."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from revdict.errors import FileError
from revdict.glossary import wiktextract
from revdict.glossary.entries import Entry, Skips, fault, one_line
from revdict.progress import Progress
from revdict.tables import Columns, Table
from revdict.tables.columns import plain

_USUAL_NAMES = {
    "term": "term terms word words headword lemma entry name phrase expression concept",
    "definition": "definition definitions meaning meanings gloss description explanation def",
    "pos": "pos partofspeech wordclass wordtype",
}
_ADVICE = "; --term-column and --definition-column choose columns by name or number"


class Reader:
    def __init__(
        self, path: Path, chosen: Mapping[str, str | None], encoding: str | None, progress: Progress
    ) -> None:
        """`chosen` names the columns "term", "definition" and "pos", where they are unusual."""
        self.skips = Skips()
        self.encoding: str | None = None
        if not any(chosen.values()) and wiktextract.is_wiktextract(path):
            self._rows = wiktextract.read(path, self.skips, progress)
        else:
            table = Table(path, _columns(chosen), encoding)
            self.encoding = table.encoding
            self._rows = self._of_table(table)

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        """The entries that can be searched, each with its place in the file."""
        for place, raw in self._rows:
            entry = Entry._make([*map(one_line, raw[:3]), *raw[3:]])
            if reason := fault(entry):
                self.skips.add(reason, place)
            else:
                yield place, entry

    def _of_table(self, table: Table) -> Iterator[tuple[str, Entry]]:
        yield from ((place, Entry(**cells)) for place, cells in table)
        for place in table.left_out:
            self.skips.add("on a sheet without the columns", place)


def _columns(chosen: Mapping[str, str | None]) -> Columns:
    taken = {column: plain(str(name)) for column, name in chosen.items() if name}
    if len(set(taken.values())) < len(taken):
        raise FileError("one column cannot serve twice: check the column options")
    names = {
        column: [taken[column]]
        if column in taken
        else [name for name in usual.split() if name not in taken.values()]
        for column, usual in _USUAL_NAMES.items()
    }
    optional = {"pos": names.pop("pos")}
    return Columns(names, optional, _ADVICE, must_have=tuple(taken))
