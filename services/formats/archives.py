"""Opens gzip and zip files, and refuses those that unpack to too much."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from ..core.errors import InputError
from .document import MB
from .source import ENTITIES, Source

CLUTTER = frozenset(
    ("__MACOSX", "Thumbs.db", "desktop.ini", "eventmill.toml", *(f"eventmill.db{end}" for end in ("", "-wal", "-shm")))
)


class Watched(io.RawIOBase):
    """A stream that tells how far it has been read."""

    def __init__(self, stream: Any, watch: Callable[[int], None], *, seekable: bool) -> None:
        self._stream, self._watch, self._seekable = stream, watch, seekable

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._stream.fileno())

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = 0) -> int:
        return int(self._stream.seek(offset, whence))

    def tell(self) -> int:
        return int(self._stream.tell())

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto1(buffer)  # One step at a time, so that all before a fault is delivered.
        self._watch(self._stream.tell())
        return count


def is_clutter(parts: tuple[str, ...]) -> bool:
    """Whether a path is one of those that systems, office programs and eventmill leave in folders."""
    return any(part in CLUTTER or (part.startswith((".", "~$")) and part != "..") for part in parts)


def gunzipped(source: Source) -> Source:
    @contextmanager
    def unpack() -> Iterator[IO[bytes]]:
        with source.open() as packed, gzip.open(packed) as stream:
            yield io.BufferedReader(Watched(stream, partial(source.allowance.spend, source.name), seekable=False))

    return replace(source, open=unpack)


@contextmanager
def open_zip(source: Source) -> Iterator[zipfile.ZipFile]:
    """A member cannot yield more than the index says, so the index is enough to refuse the archive at once."""
    with source.seekable() as stream, zipfile.ZipFile(stream) as archive:
        source.allowance.spend(source.name, sum(member.file_size for member in archive.infolist()))
        yield archive


def check_office_file(source: Source) -> None:
    """Word and Excel files are archives whose XML is read whole."""
    with open_zip(source) as archive:
        parts = [member for member in archive.infolist() if member.filename.endswith(".xml")]
        if sum(member.file_size for member in parts) > source.settings.max_file_mb * MB:
            raise InputError(source.file_too_large)
        for member in parts:
            with archive.open(member) as part:
                if b"<!ENTITY" in part.read(10_000):
                    raise InputError(ENTITIES)


def members(source: Source) -> Iterator[Source]:
    with open_zip(source) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.is_dir() and not is_clutter(PurePosixPath(member.filename).parts):
                yield replace(source, name=f"{source.name}/{member.filename}", open=partial(_unzip, archive, member))


@contextmanager
def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    if member.flag_bits & 1:
        raise InputError("it is protected by a password. Unpack the archive first")
    with archive.open(member) as stream:
        yield io.BufferedReader(Watched(stream, lambda _: None, seekable=False))
