"""Stores what the gate passed of each document, with the extractor's marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select

from ..marks import Passed
from .database import chunks, upsert
from .event_tables import extractions

_decode = msgspec.msgpack.Decoder(dict[int, Passed]).decode


class Extraction(NamedTuple):
    extractor: str | None = None
    """The version of the weights that made the marks."""
    passed: Mapping[int, Passed] = {}


def load_extractions(connection: Connection, numbers: Sequence[int]) -> dict[int, Extraction]:
    """An empty one for a document that has none."""
    found: dict[int, Extraction] = defaultdict(Extraction)
    for part in chunks(numbers):
        for row in connection.execute(select(extractions).where(extractions.c.document.in_(part))):
            found[row.document] = Extraction(row.extractor, _decode(row.sentences))
    return found


def save_extractions(connection: Connection, made: Mapping[int, Extraction]) -> None:
    rows = [
        {"document": number, "extractor": extractor, "sentences": msgspec.msgpack.encode(passed)}
        for number, (extractor, passed) in made.items()
    ]
    if rows:
        statement = upsert(connection, extractions)
        changed = {name: statement.excluded[name] for name in ("extractor", "sentences")}
        connection.execute(statement.on_conflict_do_update(index_elements=["document"], set_=changed), rows)
