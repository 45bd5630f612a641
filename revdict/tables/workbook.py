"""Excel's .xlsx: every sheet that has the columns."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from revdict.errors import FileError
from revdict.tables.columns import ROWS_ABOVE_HEADER, Columns, Line, Row
from revdict.tables.files import check_size


def rows(path: Path, data: bytes, columns: Columns) -> Iterator[Row]:
    found = False
    for lines in map(iter, _sheets(path, data)):
        for line in islice(lines, ROWS_ABOVE_HEADER):
            if columns.fit(path, line[1]):
                found = True
                body = lines if columns.has_header else chain([line], lines)
                yield from columns.rows(path, line[1], body)
                break
    if not found:
        raise columns.missing(path)


def _sheets(path: Path, data: bytes) -> list[list[Line]]:
    import openpyxl

    try:
        check_size(path, sum(x.file_size for x in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        # It warns of styles and extensions, which do not bear on the cells' text.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets: list[list[Line]] = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                sheets.append(
                    [
                        (f"{sheet.title} row {n}", ["" if x is None else str(x) for x in cells])
                        for n, cells in enumerate(sheet.iter_rows(values_only=True), 1)
                    ]
                )
            return sheets
    except (zipfile.BadZipFile, zlib.error, OSError, LookupError, ValueError, SyntaxError) as error:
        raise FileError(
            f"{path} is not a whole Excel workbook: save it again as .xlsx or CSV"
        ) from error
