"""Tables that people keep in Excel: reading theirs, and writing a CSV that it opens."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from itertools import islice

from zhangfa.files import decode_text
from zhangfa.messages import Refusal

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MOST_ROWS = 200_000
_LARGEST_UNPACKED = 500 * 2**20
_MOST_COLUMNS = 100
_DELIMITERS = "\t,;，"
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def read_table(data: bytes) -> list[list[str]]:
    """The first sheet of a workbook, or delimited text. Blank rows stay, so that rows keep their numbers."""
    rows = _workbook_rows(data) if data.startswith(b"PK") else _text_rows(data)
    if len(rows) > MOST_ROWS:
        raise Refusal("too_large", f"The table has over {MOST_ROWS:,} rows.", f"表格超过 {MOST_ROWS:,} 行。")
    return [[cell.strip() for cell in row] for row in rows]


def csv_bytes(rows: Iterable[Sequence[str | float]]) -> bytes:
    """Excel needs the byte order mark to read Chinese, and would run a cell that starts like a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
            for cell in row
        ]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def _text_rows(data: bytes) -> list[list[str]]:
    text = decode_text(data)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    first = next((line for line in text[:20_000].splitlines() if set(line) & set(_DELIMITERS)), "")
    delimiter = max(_DELIMITERS, key=first.count)
    return list(islice(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter), MOST_ROWS + 1))


def _workbook_rows(data: bytes) -> list[list[str]]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise Refusal("too_large", "The workbook unpacks to over 500 MB.", "工作簿解压后超过 500 MB。")
        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
        rows = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), MOST_ROWS + 1)
        return [["" if cell is None else str(cell) for cell in row] for row in rows]
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Refusal(
            "bad_table", "The file is no Excel workbook, or is damaged.", "文件不是 Excel 工作簿，或已损坏。"
        ) from error
