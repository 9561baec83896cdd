"""Reads a sheet that a person has filled in, as spreadsheets save it."""

import codecs
import csv
from collections.abc import Callable, Collection, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..formats.columns import is_blank, plain_name

WORKBOOKS = (".xlsx", ".xls", ".ods")
LARGEST_MB = 1_000
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "1", "true", "t", "right", "correct"), True),
    **dict.fromkeys(("no", "n", "0", "false", "f", "wrong", "incorrect"), False),
}

Cells = Sequence[Any]
Filled = dict[int, dict[str, Any]]
"""Each row's cells by the names in the header, under the row's number."""


def read_rows(path: Path, is_header: Callable[[Collection[str]], bool]) -> Filled | None:
    """The rows below the first that `is_header` takes, given its plain names. None if there is no such row."""
    for rows in _readings(path):
        for at, row in enumerate(rows):
            if is_header({plain_name(cell) for cell in row}):
                names = [str(cell) for cell in row]
                _refuse_repeats(path, names)
                return {n: dict(zip(names, cells, strict=False)) for n, cells in enumerate(rows[at + 1 :], at + 2)}
    return None


def cell_text(cell: Any) -> str:
    """What a person typed, less what a spreadsheet made of it. Empty for a blank."""
    if is_blank(cell):
        return ""
    return " ".join(str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).split())


def yes_or_no(text: str) -> bool | None:
    return YES_OR_NO.get(text.lower().removesuffix(".0"))


def _refuse_repeats(path: Path, names: Sequence[str]) -> None:
    if twice := next((name for name in names if name.strip() and names.count(name) > 1), None):
        raise InputError(f"{path} has two columns named {twice[:60]!r}. Keep one.")


def _readings(path: Path) -> list[list[Cells]]:
    """Each sheet of a workbook, or a text file as its separator cuts it."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if path.stat().st_size > LARGEST_MB * 1e6:
            raise InputError(f"{path} is over {LARGEST_MB:,} MB. Keep only the rows that you have filled in.")
        if path.suffix.lower() in WORKBOOKS:
            with CalamineWorkbook.from_path(path) as book:
                sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
                return [[*sheet.to_python(skip_empty_area=False)] for sheet in sheets]
        text = _decoded(path.read_bytes())
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        mark = max(",;\t|", key=lambda mark: _columns(text, mark))
        return [[*csv.reader(StringIO(text, newline=None), delimiter=mark, skipinitialspace=True)]]
    except (OSError, UnicodeError, csv.Error, CalamineError) as error:
        raise InputError(f"Cannot read {path}: {error}. Check its name, or save it again as XLSX or CSV.") from None


def _decoded(data: bytes) -> str:
    """Excel saves "Unicode text" as UTF-16, and plain CSV in the Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _columns(text: str, mark: str) -> int:
    """How many cells with a single word the best of the first lines has, when cut at this mark."""
    lines = text[:20_000].splitlines()[:20]
    return max((sum(cell.strip('" ').isidentifier() for cell in line.split(mark)) for line in lines), default=0)
