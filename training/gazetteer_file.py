"""Writes places in the form that `eventmill.lexicon.gazetteer` reads."""

import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from eventmill.lexicon.gazetteer import Place

BLOCK = 64
"""Keys that are compressed together. Twice as many make the file 6% smaller, and a lookup nearly twice as slow."""


def write_places(entries: Sequence[tuple[str, list[Place]]], path: Path) -> None:
    """The entries are sorted by key."""
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA page_size = 1024")  # Below a block's size, so that pages are filled.
        database.execute("CREATE TABLE blocks (first_key TEXT PRIMARY KEY, keys BLOB, places BLOB)")
        for start in range(0, len(entries), BLOCK):
            keys, places = zip(*entries[start : start + BLOCK], strict=True)
            packed = zlib.compress("\n".join(keys).encode(), 9), zlib.compress(msgspec.json.encode(places), 9)
            database.execute("INSERT INTO blocks VALUES (?, ?, ?)", (keys[0], *packed))
