"""The rows of a Parquet file. As a script, it prints how many bytes those on its standard input unpack to."""

import pickle
import sys
from collections.abc import Iterable
from itertools import accumulate
from typing import IO, Any

from arro3.core import Array, DataType, RecordBatch, RecordBatchReader
from arro3.io import read_parquet

ROWS_AT_ONCE = 200
VALUE_BYTES = 8
"""The least that a value is counted as, however well it is packed."""


def open_batches(stream: IO[bytes]) -> RecordBatchReader:
    return read_parquet(stream, batch_size=ROWS_AT_ONCE)


def rows_of(batch: RecordBatch) -> list[dict[str, Any] | None]:
    """None for a row with a date that Python cannot hold."""
    try:
        columns = list(map(_values, batch.columns))
    except (ValueError, OverflowError):
        return [rows_of(batch.slice(at, 1))[0] for at in range(batch.num_rows)] if batch.num_rows > 1 else [None]
    return [dict(zip(batch.column_names, row, strict=True)) for row in zip(*columns, strict=True)]


def _values(column: Array) -> list[Any]:
    values = list(column.to_pylist())
    if DataType.is_temporal(column.type) and values.count(None) > column.null_count:  # How the furthest dates come out.
        raise OverflowError
    return values


def _unpacked_size(stream: IO[bytes], most: int) -> int:
    """Values are first only counted, since making millions of empty rows would take a minute."""
    counted = _total((batch.num_rows * batch.num_columns * VALUE_BYTES for batch in open_batches(stream)), most)
    if counted > most:
        return counted
    return max(counted, _total((len(pickle.dumps(rows_of(batch))) for batch in open_batches(stream)), most))


def _total(sizes: Iterable[int], most: int) -> int:
    size = 0
    for size in accumulate(sizes):
        if size > most:
            break
    return size


if __name__ == "__main__":
    print(_unpacked_size(sys.stdin.buffer, int(sys.argv[1])))
