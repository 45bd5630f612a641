"""The dictd format, in which FreeDict and GCIDE are published."""

import gzip
import string
import zlib
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

from revdict_train.sources import MissingSourceError

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def articles(index: Path) -> Iterator[str]:
    """Each article of the dictionary with this `.index` file, once, in the order stored."""
    return _read(index, front_matter=False)


def about(index: Path) -> str:
    """What the dictionary says of itself."""
    return "".join(_read(index, front_matter=True))


def _read(index: Path, front_matter: bool) -> Iterator[str]:
    try:
        text = gzip.decompress(index.with_suffix(".dict.dz").read_bytes())
        rows = [line.split("\t") for line in index.read_text("utf-8", "replace").splitlines()]
        spans = {
            (_number(start), _number(size))
            for word, start, size, *_ in rows
            if word.startswith(("00-database", "00database")) == front_matter
        }
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise MissingSourceError(
            f"{index} or its .dict.dz is damaged: get it again ({error})"
        ) from error
    for start, size in sorted(spans):
        yield text[start : start + size].decode("utf-8", "replace")


def _number(digits: str) -> int:
    return reduce(lambda total, digit: total * 64 + _DIGITS.index(digit), digits, 0)
