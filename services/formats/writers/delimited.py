"""CSV and TSV. Text is always in quotes and numbers never are, which tells `"010"` from ten."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from .table import Table, batches, defuse, flat_column


def csv_chunks(table: Table, delimiter: str = ",") -> Iterator[bytes]:
    yield (delimiter.join(map(defuse, table.fields)) + "\n").encode()
    for batch in batches(table.rows):
        columns = [_cells(flat_column(batch, name)) for name in table.fields]
        yield ("\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\n").encode()


def write_csv(table: Table, file: BinaryIO) -> None:
    file.writelines(csv_chunks(table))


def write_tsv(table: Table, file: BinaryIO) -> None:
    file.writelines(csv_chunks(table, "\t"))


def _cells(column: list[Any]) -> Iterator[str]:
    """Most columns hold few values, so each is spelt once."""
    return map({value: _cell(value) for value in set(column)}.__getitem__, column)


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return '"' + defuse(value).replace('"', '""') + '"'
    return "" if value is None else str(value).lower().removesuffix(".0")
