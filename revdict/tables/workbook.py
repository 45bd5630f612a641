"""Excel's .xlsx: every sheet that has the columns."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path

from revdict.errors import FileError
from revdict.tables.columns import ROWS_ABOVE_HEADER, Columns, Line, Row
from revdict.tables.files import check_size


def rows(path: Path, data: bytes, columns: Columns, left_out: list[str]) -> Iterator[Row]:
    found = False
    for lines in _sheets(path, data):
        top = enumerate(lines[:ROWS_ABOVE_HEADER])
        start = next((n for n, (_, cells) in top if columns.fit(path, cells)), None)
        if start is None:
            left_out += [place for place, cells in lines if any(cells)]
        else:
            found = True
            yield from columns.rows(path, lines[start][1], lines[start + columns.has_header :])
    if not found:
        raise columns.missing(path)


def _sheets(path: Path, data: bytes) -> list[list[Line]]:
    import openpyxl
    from openpyxl.cell.cell import ERROR_CODES
    from openpyxl.utils.escape import unescape

    def text(cell: object) -> str:
        return "" if cell is None or cell in ERROR_CODES else unescape(str(cell))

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
                        (f"{sheet.title} row {n}", list(map(text, cells)))
                        for n, cells in enumerate(sheet.iter_rows(values_only=True), 1)
                    ]
                )
            return sheets
    except FileError:
        raise
    # openpyxl lets whatever a damaged part causes escape.
    except Exception as error:
        raise FileError(
            f"{path} is not a whole Excel workbook: save it again as .xlsx or CSV"
        ) from error
