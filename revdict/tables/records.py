"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from revdict.errors import FileError
from revdict.tables.columns import Columns, Row

_MOST_FIELDS = 20
_SPACE = re.compile(r"\s*")


def rows(path: Path, text: str, columns: Columns) -> Iterator[Row]:
    try:
        values = list(_values(text))
        items = list(_items(path, values[0], columns)) if len(values) == 1 else values
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid JSON: {error}") from error
    if not all(isinstance(item, dict) for item in items):
        raise FileError(f"{path} must hold a JSON list of objects")
    if items and not any(columns.find(path, list(item)) for item in items):
        raise columns.missing(path)
    for number, item in enumerate(items, 1):
        cells = list(map(_text, item.values()))
        if any(map(str.strip, cells)):
            yield Row(f"item {number}", columns.pick(columns.find(path, list(item)), cells))


def _values(text: str) -> Iterator[Any]:
    """One value, or one after another."""
    decoder, end = json.JSONDecoder(object_pairs_hook=_keeping_repeats), 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        value, end = decoder.raw_decode(text, space.end())
        yield value


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = [*_listed(found[key]), *_listed(value)] if key in found else value
    return found


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _items(path: Path, value: Any, columns: Columns) -> Iterator[Any]:
    """An object holds lists of items, or is one, or maps each word to its meanings."""

    def is_item(x: Any) -> bool:
        return isinstance(x, dict) and columns.fit(path, list(x))

    if not isinstance(value, dict):
        yield from _listed(value)
    elif lists := [x for x in value.values() if isinstance(x, list) and any(map(is_item, x))]:
        yield from chain(*lists)
    # A long object is a glossary, even if "term" and "definition" are among its terms.
    elif len(value) <= _MOST_FIELDS and is_item(value) and dict not in map(type, value.values()):
        yield value
    else:
        word, meaning = (names[0] for names in columns.required.values())
        for key, given in value.items():
            for one in _listed(given):
                item = (
                    one
                    if is_item(one)
                    else {word: key, **(one if isinstance(one, dict) else {meaning: one})}
                )
                if not is_item(item):
                    raise FileError(
                        f"{path}: what stands under {key!r:.60} has no {meaning}; "
                        "if those are the entries, save them alone"
                    )
                yield item


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(x for x in value if isinstance(x, str))
    return str(value) if isinstance(value, str | int | float) else ""
