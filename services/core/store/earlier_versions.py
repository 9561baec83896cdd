"""The versions of an article that gave way to the stored one. They come back if its input is forgotten."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import msgspec
from sqlalchemy import Connection, delete, insert, select

from ..records import Document
from .database import chunks, rows_in
from .input_tables import earlier_versions
from .schema import documents

Versions = dict[int | None, Document]
"""By the input that brought each, the first read first. None stands for a feed, or an input that was not recorded."""


def load_versions(connection: Connection, keys: Collection[str]) -> defaultdict[str, Versions]:
    """By the key of the stored document."""
    query = select(documents.c.key, *earlier_versions.c["input", "content"]).join_from(earlier_versions, documents)
    found: defaultdict[str, Versions] = defaultdict(dict)
    for key, number, content in rows_in(connection, query.order_by(earlier_versions.c.number), documents.c.key, keys):
        found[key][number] = msgspec.convert(content, Document)
    return found


def add_versions(connection: Connection, versions: Mapping[str, Versions]) -> None:
    rows = [
        {"document": document, "input": number, "content": version}
        for key, document in rows_in(connection, select(*documents.c["key", "number"]), documents.c.key, versions)
        for number, version in versions[key].items()
    ]
    if rows:
        connection.execute(insert(earlier_versions), rows)


def drop_versions(connection: Connection, number: int, keys: Collection[str]) -> None:
    """Call it when this input has brought the stored versions too."""
    for part in chunks(list(keys)):
        theirs = earlier_versions.c.document.in_(select(documents.c.number).where(documents.c.key.in_(part)))
        connection.execute(delete(earlier_versions).where(earlier_versions.c.input == number, theirs))
