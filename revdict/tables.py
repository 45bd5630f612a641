"""Tables as people save them: delimited text or JSON, with columns found by their usual names."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from revdict.errors import FileError

MAX_BYTES = 100_000_000

_DELIMITERS = "\t,;|"
# Spreadsheets quote a TSV cell but published files do not, so a stray quote must not swallow the
# rows below it. A quoted cell may therefore hold tabs or line breaks, but not both.
_TAB_CELL = re.compile(r'(?P<cell>"(?:[^"\t]|"")*+"|"(?:[^"\n]|"")*+"|[^\t\n]*)(?P<end>\t|\n|\Z)')
_ROWS_ABOVE_HEADER = 20

Columns = Mapping[str, Sequence[str]]  # each column's name, and the headers that mean it
Row = tuple[str, dict[str, str]]  # where it stands, for messages, and its cells by column


def read_table(path: Path, required: Columns, optional: Columns) -> list[Row]:
    """The rows that are not blank. Every row has every column, if only as ""."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise FileError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise FileError(
            f"{path} is not UTF-8 text: save it as UTF-8 (in Excel, CSV UTF-8)"
        ) from error

    columns = {**required, **optional}
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith(("[", "{"))
    rows = []
    for place, record in _json(path, text) if is_json else _delimited(path, text, required):
        cells = {
            column: next((record[name] for name in names if name in record), "").strip()
            for column, names in columns.items()
        }
        is_header = all(_header(cells[column]) in names for column, names in required.items())
        if any(value.strip() for value in record.values()) and not is_header:
            if empty := [column for column in required if not cells[column]]:
                raise FileError(f"{path}, {place}: the {empty[0]} is missing")
            rows.append((f"{path}, {place}", cells))
    if not rows:
        raise FileError(f"{path} has no rows")
    return rows


def _header(cell: str) -> str:
    return cell.strip().casefold()


def _json(path: Path, text: str) -> Iterator[Row]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise FileError(f"{path} must hold a JSON list of objects")
    for number, item in enumerate(items, 1):
        plain = {key: value for key, value in item.items() if isinstance(value, str | int | float)}
        yield f"item {number}", {_header(key): str(value) for key, value in plain.items()}


def _delimited(path: Path, text: str, required: Columns) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None).readlines()
    start, delimiter, header = _find_header(path, lines, required)
    body = lines[start + 1 :]
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = _tab_rows("".join(body)) if delimiter == "\t" else ((reader.line_num, x) for x in reader)
    try:
        for number, cells in rows:
            place = f"line {start + 1 + number}"
            if any(cell.strip() for cell in cells[len(header) :]):
                raise FileError(
                    f"{path}, {place}: more cells than the header has; "
                    f"quote any text that holds {delimiter!r}"
                )
            yield place, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise FileError(f"{path}, line {start + 1 + reader.line_num}: {error}") from error


def _tab_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    number, cells = 1, []
    for found in _TAB_CELL.finditer(text):
        cells.append(_unquote(found["cell"]))
        if found["end"] != "\t":
            yield number, cells
            number, cells = number + 1 + "".join(cells).count("\n"), []


def _find_header(path: Path, lines: list[str], required: Columns) -> tuple[int, str, list[str]]:
    """The first line that names the required columns, which also shows the delimiter."""
    for number, line in enumerate(lines[:_ROWS_ABOVE_HEADER]):
        for delimiter in _DELIMITERS:
            header = [_header(_unquote(cell.strip())) for cell in line.split(delimiter)]
            matches = [[name for name in header if name in names] for names in required.values()]
            if all(matches):
                if twice := next((found for found in matches if len(found) > 1), None):
                    raise FileError(
                        f"{path} has both a {twice[0]} and a {twice[1]} column: keep one"
                    )
                return number, delimiter, header
    raise FileError(f"{path} has no header row with the columns {' and '.join(required)}")


def _unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting of a whole cell, and leave any other quotes alone."""
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell
