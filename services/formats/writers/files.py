"""A file that appears whole or not at all."""

import gzip
import hashlib
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copymode
from typing import BinaryIO, cast
from urllib.parse import quote, unquote

from ...core.errors import SettingError
from ...core.owners import has_died, this_process

DRAFT = ".eventmill.part"
ABANDONED_SECONDS = 86_400
"""A draft from another machine is taken for dead when nothing has been written to it for this long."""


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def open_whole(destination: Path | None) -> Iterator[BinaryIO]:
    """With no destination, standard output. A name that ends in `.gz` is compressed."""
    if destination is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        is_stream = destination.exists() and not destination.is_file()  # A pipe or a device cannot be replaced.
        with destination.open("wb") if is_stream else _replacing(destination.resolve()) as file:
            if destination.suffix.lower() != ".gz":
                yield file
                return
            with gzip.GzipFile("", "wb", 3, file, mtime=0) as compressed:
                yield cast("BinaryIO", compressed)
    except OSError as error:
        raise SettingError(
            f"Cannot write {destination}: {error.strerror or error}. "
            "Check that its folder exists and has room, and that no other program has the file open."
        ) from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    _remove_dead_drafts(path.parent)
    draft = path.with_name(f".{secrets.token_hex(4)}.{quote(this_process(), safe='')}{DRAFT}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_dead_drafts(folder: Path) -> None:
    """Those that killed processes left. A draft's name says whose it is."""
    for draft in folder.glob(f".*{DRAFT}"):
        owner = unquote(draft.name.removesuffix(DRAFT)[1:].partition(".")[2])
        with suppress(OSError, ValueError):  # It may be another user's, or have gone meanwhile.
            if has_died(owner) or time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()
