"""Tables as people save them: delimited text, Excel workbooks, JSON and JSON Lines."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from revdict.errors import FileError
from revdict.tables import delimited, records, workbook
from revdict.tables.columns import Columns, Row
from revdict.tables.files import read_bytes

__all__ = ["Columns", "Row", "Table"]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])')


class Table:
    """The rows that are not blank. Every row has every column, if only as ""."""

    def __init__(self, path: Path, columns: Columns, encoding: str | None = None) -> None:
        """Text is UTF-8, or UTF-16 with its mark, or else Windows-1252, unless `encoding` says."""
        self.encoding: str | None = None
        self.left_out: list[str] = []  # the rows of sheets without the columns, once it is read
        data = read_bytes(path)
        if data.startswith(_OLD_EXCEL):
            raise FileError(f"{path} is an old or encrypted Excel file: save it as .xlsx or CSV")
        if data.startswith(_ZIP):
            self._rows = workbook.rows(path, data, columns, self.left_out)
            return
        text = self._decode(path, data, encoding)
        is_json = {".json", ".jsonl"} & set(map(str.lower, path.suffixes)) or _JSON.match(text)
        self._rows = (records if is_json else delimited).rows(path, text, columns)

    def __iter__(self) -> Iterator[Row]:
        return self._rows

    def _decode(self, path: Path, data: bytes, encoding: str | None) -> str:
        from bs4 import UnicodeDammit

        try:
            choices = [codecs.lookup(encoding).name] if encoding else ["utf-8", "windows-1252"]
        except LookupError as error:
            raise FileError(f"unknown encoding {encoding!r}: try cp1251, say") from error
        decoded = UnicodeDammit(data, user_encodings=choices)
        self.encoding, text = decoded.original_encoding, decoded.unicode_markup or ""
        if data and not (self.encoding or "").startswith((*choices, "utf-")):
            raise FileError(f"{path} is not {' or '.join(choices)} text: save it as UTF-8")
        if "\0" in text:
            raise FileError(f"{path} is not a text file or a workbook: save it as CSV, in UTF-8")
        return text
