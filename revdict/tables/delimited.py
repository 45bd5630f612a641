"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from revdict.errors import FileError
from revdict.tables.columns import ROWS_ABOVE_HEADER, Columns, Line, Row

_DELIMITERS = "\t;,|"
# Spreadsheets quote a TSV cell but published files do not, so a stray quote must not swallow the
# rows below it. A quoted cell may therefore hold tabs or line breaks, but not both.
_TAB_CELL = re.compile(r'(?P<cell>"(?:[^"\t]|"")*+"|"(?:[^"\n]|"")*+"|[^\t\n]*)(?P<end>\t|\n|\Z)')


def rows(path: Path, text: str, columns: Columns) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None).readlines()
    start, delimiter, header = _find_header(path, lines, columns)
    start += columns.has_header
    while columns.has_header and not header[-1].strip():
        header.pop()
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    body = _tab_rows(lines[start:]) if delimiter == "\t" else ((reader.line_num, x) for x in reader)

    def checked() -> Iterator[Line]:
        try:
            for number, cells in body:
                if any(cell.strip() for cell in cells[len(header) :]):
                    raise FileError(
                        f"{path}, line {start + number}: more cells than the first row has; "
                        f"quote any text that holds {delimiter!r}"
                    )
                yield f"line {start + number}", cells
        except csv.Error as error:
            raise FileError(f"{path}, line {start + reader.line_num}: {error}") from error

    return columns.rows(path, header, checked())


def _tab_rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    number, cells = 1, []
    for found in _TAB_CELL.finditer("".join(lines)):
        cells.append(_unquote(found["cell"]))
        if found["end"] != "\t":
            yield number, cells
            number, cells = number + 1 + "".join(cells).count("\n"), []


def _find_header(path: Path, lines: list[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The first line that has the required columns, which also shows the delimiter."""
    for number, line in enumerate(lines[:ROWS_ABOVE_HEADER]):
        with suppress(csv.Error):
            splits = {
                x: next(csv.reader([line], delimiter=x, skipinitialspace=True)) for x in _DELIMITERS
            }
            fitting = [x for x, header in splits.items() if columns.fit(path, header)]
            if len(fitting) > 1 and fitting[0] != "\t" and not columns.has_header:
                raise FileError(
                    f"{path} could be split at {fitting[0]!r} or at {fitting[1]!r}: "
                    "add a header row"
                )
            if fitting:
                return number, fitting[0], splits[fitting[0]]
    raise columns.missing(path)


def _unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting of a whole cell, and leave any other quotes alone."""
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell
