"""Parquet, a few rows at a time, after a trial in another process has shown that it is sound and not too large."""

import io
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from subprocess import PIPE, TimeoutExpired
from tempfile import TemporaryFile
from typing import IO

import psutil
from arro3.core import DataType, Field

from ..document import MB
from ..source import Record, Records, Source
from . import parquet_rows
from .tables import find_header

TRIAL_MEMORY = 100 * MB
"""What the trial may take beyond what the file may unpack to."""
WATCH_SECONDS = 0.01


def read(source: Source) -> Records:
    source.allowance.spend(source.name, _unpacked_size(source))
    with source.seekable() as stream:
        batches = parquet_rows.open_batches(stream)
        fields = [batches.schema.field(at) for at in range(len(batches.schema))]
        find_header([list(_paths(fields))], source.settings)
        for number, row in enumerate((row for batch in batches for row in parquet_rows.rows_of(batch)), 1):
            yield Record(number, row) if row else source.reject(number, "it has a date outside the years 1 to 9999")


def _paths(fields: Iterable[Field]) -> Iterator[str]:
    for field in fields:
        yield field.name
        if DataType.is_struct(field.type):
            yield from (f"{field.name}.{path}" for path in _paths(field.type.fields))


def _unpacked_size(source: Source) -> int:
    """A value that recurs is stored once, so one row of a small file can fill the memory: the trial is watched."""
    most = source.allowance.limit
    command = [sys.executable, "-P", parquet_rows.__file__, str(most)]
    with _as_file(source) as file, psutil.Popen(command, stdin=file, stdout=PIPE, stderr=PIPE) as trial:
        try:
            while (memory := _memory(trial)) <= most + TRIAL_MEMORY:
                with suppress(TimeoutExpired):
                    return _answer(*trial.communicate(timeout=WATCH_SECONDS))
            return memory
        finally:
            for process in _family(trial):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def _answer(output: bytes, errors: bytes) -> int:
    if not output:
        raise ValueError(errors.decode(errors="replace").rpartition(": ")[2])
    return int(output)


def _memory(trial: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(process.memory_info().rss for process in _family(trial))
    return 0


def _family(trial: psutil.Process) -> list[psutil.Process]:
    """On Windows, a virtual environment's Python starts the real one."""
    with suppress(psutil.NoSuchProcess):
        return [*trial.children(), trial]
    return []


@contextmanager
def _as_file(source: Source) -> Iterator[IO[bytes]]:
    with source.seekable() as stream:
        if not isinstance(stream, io.BytesIO):
            yield stream
            return
        with TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            copy.flush()
            yield copy
