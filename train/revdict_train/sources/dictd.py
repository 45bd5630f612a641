"""The dictd format, in which FreeDict and GCIDE are published."""

import gzip
import string
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def articles(index: Path) -> Iterator[str]:
    """Each article of the dictionary with this `.index` file, once, in the order stored."""
    text = gzip.decompress(index.with_suffix(".dict.dz").read_bytes())
    rows = (line.split("\t") for line in index.read_text("utf-8", "replace").splitlines())
    spans = {(_number(row[1]), _number(row[2])) for row in rows if not row[0].startswith("00")}
    for start, size in sorted(spans):
        yield text[start : start + size].decode("utf-8", "replace")


def _number(digits: str) -> int:
    return reduce(lambda total, digit: total * 64 + _DIGITS.index(digit), digits, 0)
