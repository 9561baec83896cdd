"""Keeps what is slow to work out, such as compiled dictionaries, in the user's cache folder.

A cache that cannot be used only costs time.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast
from uuid import uuid4

from platformdirs import user_cache_path

T = TypeVar("T")
_KEPT = 8


def cached(folder: str, key: str, make: Callable[[], T]) -> T:
    path = user_cache_path("eventmill", appauthor=False) / folder / f"{key}.pickle"
    with suppress(Exception):  # A damaged pickle may raise anything.
        return cast(T, pickle.loads(path.read_bytes()))
    value = make()
    with suppress(OSError):
        _store(path, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    return value


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(uuid4().hex)
    draft.write_bytes(content)
    draft.replace(path)
    for stale in sorted(path.parent.iterdir(), key=lambda file: file.stat().st_mtime)[:-_KEPT]:
        stale.unlink()
