"""Parquet, a group of rows at a time."""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from arro3 import io
from arro3.core import Array, DataType, Field, RecordBatch, RecordBatchReader, Schema

from .columns import describe
from .table import Table, batches, flat_column

TYPES = {"integer": DataType.int64(), "number": DataType.float64(), "boolean": DataType.bool()}
ROW_GROUP = 20_000


def write_parquet(table: Table, file: BinaryIO) -> None:
    types = {name: TYPES.get(describe(table.kind, name).type, DataType.string()) for name in table.fields}
    schema = Schema([Field(name, kind, nullable=True) for name, kind in types.items()])
    written, failures = BytesIO(), []

    def record_batches() -> Iterator[RecordBatch]:
        """The library would turn an error, such as a full disk or Ctrl-C, into text. So none is raised through it."""
        try:
            for batch in batches(table.rows):
                _move(written, file)
                yield RecordBatch([Array(flat_column(batch, name), types[name]) for name in types], schema=schema)
        except BaseException as error:
            failures.append(error)

    reader = RecordBatchReader.from_batches(schema, record_batches())
    group = ROW_GROUP // 10 if "text" in table.fields else ROW_GROUP
    io.write_parquet(reader, written, compression="snappy", max_row_group_size=group)
    if failures:
        raise failures[0]
    _move(written, file)


def _move(written: BytesIO, file: BinaryIO) -> None:
    file.write(written.getvalue())
    written.seek(0)
    written.truncate()
