"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from revdict.errors import FileError
from revdict.tables.columns import Columns, Row

_MOST_FIELDS = 20
_SPACE = re.compile(r"\s*")


def rows(path: Path, text: str, columns: Columns) -> Iterator[Row]:
    values = list(_values(path, text))
    items = _items(path, values[0], columns) if len(values) == 1 else values
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise FileError(f"{path} must hold a JSON list of objects")
    if items and not any(columns.find(path, list(item)) for item in items):
        raise columns.missing(path)
    for number, item in enumerate(items, 1):
        cells = list(map(_text, item.values()))
        if any(map(str.strip, cells)):
            yield Row(f"item {number}", columns.pick(columns.find(path, list(item)), cells))


def _values(path: Path, text: str) -> Iterator[Any]:
    """One value, or one after another."""
    decoder, end = json.JSONDecoder(), 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            yield value
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid JSON: {error}") from error


def _items(path: Path, value: Any, columns: Columns) -> Any:
    """An object is one item, or wraps the list of them, or maps each word to its meanings."""
    if not isinstance(value, dict):
        return value
    lists = [x for x in value.values() if isinstance(x, list) and x and isinstance(x[0], dict)]
    if len(lists) == 1:
        return lists[0]
    # A long object is a glossary, even if "term" and "definition" are among its terms.
    if len(value) <= _MOST_FIELDS and columns.fit(path, list(value)):
        return [value]
    word, meaning = (names[0] for names in columns.required.values())
    return [
        {word: key, **(one if isinstance(one, dict) else {meaning: one})}
        for key, given in value.items()
        for one in (given if isinstance(given, list) else [given])
    ]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(x for x in value if isinstance(x, str))
    return str(value) if isinstance(value, str | int | float) else ""
