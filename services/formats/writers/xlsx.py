"""Excel workbooks, in which text is stored as text: `010` keeps its zero, and nothing is a formula or a link."""

from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ...core.errors import SettingError
from .table import Table, flat

MOST_ROWS = 1_048_575
"""Below the header. A second sheet would not do for the rest: pandas and R read only the first, and say nothing."""
LONGEST_CELL = 32_767
COLUMN_WIDTH = 16


class _Outlet:
    """Keeps a failure to write for later. An archive that has failed writes again as it is collected, and complains."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.failure: OSError | None = None

    def write(self, data: bytes) -> int:
        try:
            if not (self.failure or self._file.closed):
                self._file.write(data)
        except OSError as error:
            self.failure = error
        return len(data)

    def flush(self) -> None:
        pass


def write_xlsx(table: Table, file: BinaryIO) -> None:
    with TemporaryDirectory(prefix="eventmill-") as folder:
        book = Workbook(outlet := _Outlet(file), {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet = book.add_worksheet(table.kind)
        try:
            sheet.write_row(0, 0, table.fields, book.add_format({"bold": True}))
            count = _write_rows(sheet, table)
            sheet.set_column(0, len(table.fields) - 1, COLUMN_WIDTH)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, count, len(table.fields) - 1)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError of a temporary file.
        finally:
            sheet.row_data_fh.close()  # Windows removes no folder that has an open file.
    if outlet.failure:
        raise outlet.failure


def _write_rows(sheet: Any, table: Table) -> int:
    """Returns how many there were."""
    rows, count, cut = iter(table.rows), 0, 0
    for count, row in enumerate(islice(rows, MOST_ROWS), 1):
        for column, name in enumerate(table.fields):
            value = flat(row[name])
            if isinstance(value, str):
                _write_text(sheet, count, column, value[:LONGEST_CELL])
                cut += len(value) > LONGEST_CELL
            elif value is not None:
                sheet.write(count, column, value)
    if next(rows, None):
        raise SettingError(
            f"Excel holds {MOST_ROWS:,} rows, and there are more. Filter them, or export CSV or Parquet."
        )
    if cut:
        table.notes.append(f"Cells cut to Excel's {LONGEST_CELL:,} characters: {cut:,}. CSV holds them whole.")
    return count


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # The library would take it for its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
