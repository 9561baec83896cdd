"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from typing import IO, Any

import pyarrow
from pyarrow import compute, types
from pyarrow.parquet import ParquetFile

from ..source import Record, Records, Source
from .tables import find_header

ROWS_AT_ONCE = 200
VALUE_BYTES = 8
"""The least that a value is counted as, however well it is packed."""


def read(source: Source) -> Records:
    with source.seekable() as stream:
        file = _open(stream)
        find_header([[*file.schema_arrow.names, *(column.path for column in file.schema)]], source.settings)
        _check_size(source, stream, file)
        schema = pyarrow.schema(_in_microseconds(field) for field in file.schema_arrow)
        batches = (batch.cast(schema, safe=False) for batch in file.iter_batches(ROWS_AT_ONCE, use_threads=False))
        for number, row in enumerate((row for batch in batches for row in _rows(batch)), 1):
            yield Record(number, row) if row else source.reject(number, "it has a date outside the years 1 to 9999")


def _open(stream: IO[bytes], **options: Any) -> Any:
    return ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False, **options)


def _check_size(source: Source, stream: IO[bytes], file: Any) -> None:
    """A value that recurs is stored once, so the file's own sizes can say far less than it unpacks to."""
    groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
    chunks = [group.column(index) for group in groups for index in range(group.num_columns)]
    source.allowance.spend(source.name, sum(max(c.total_uncompressed_size, c.num_values * VALUE_BYTES) for c in chunks))
    strings = {chunk.path_in_schema for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"}
    deltas = {chunk.path_in_schema for chunk in chunks if "DELTA" in str(chunk.encodings)}
    packed, size = _open(stream, read_dictionary=strings - deltas), 0
    for index in range(len(groups)):
        for batch in packed.iter_batches(10 if deltas & strings else 2000, [index], use_threads=False):
            size += sum(map(_unpacked_size, batch.columns))
            source.allowance.spend(source.name, size)


def _unpacked_size(array: Any) -> int:
    if types.is_dictionary(array.type) and not types.is_primitive(array.type.value_type):
        return compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if types.is_struct(array.type):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if types.is_nested(array.type) else int(array.nbytes)


def _in_microseconds(field: Any) -> Any:
    """Python's own times go no finer, and pyarrow would ask for pandas."""
    kind = field.type
    if types.is_struct(kind):
        return field.with_type(pyarrow.struct(map(_in_microseconds, kind)))
    if types.is_map(kind):
        return field.with_type(pyarrow.map_(_in_microseconds(kind.key_field), _in_microseconds(kind.item_field)))
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        return field.with_type(pyarrow.large_list(_in_microseconds(kind.value_field)))
    if getattr(kind, "unit", None) != "ns":
        return field
    if types.is_timestamp(kind):
        return field.with_type(pyarrow.timestamp("us", kind.tz))
    return field.with_type(pyarrow.duration("us") if types.is_duration(kind) else pyarrow.time64("us"))


def _rows(batch: Any) -> Iterator[dict[str, Any] | None]:
    """None for a row that Python cannot hold."""
    try:
        yield from batch.to_pylist()
    except OverflowError:
        yield from (row for at in range(len(batch)) for row in _rows(batch.slice(at, 1))) if len(batch) > 1 else [None]
