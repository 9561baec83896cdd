"""Adds, loads and deletes documents."""

import time
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from ..likeness import marks_of
from ..records import Document, State
from ..times import timestamp
from .country_tags import tag_countries
from .database import chunks, insert_new, upsert
from .input_tables import marks
from .meta import index_meta
from .schema import documents, progress
from .trees import drop_unshared_trees

LIVE, BACKFILL = 0, 1
UNDATED = 1e12
"""The position of a document with no date: after all that have one."""


class Stored(msgspec.Struct, frozen=True):
    """A document as a stage found it. Its output counts only if state and generation are still these."""

    number: int
    document: Document
    state: str
    generation: int
    size: int
    accepted: float
    story_id: int | None
    failures: int


def add_documents(
    connection: Connection, batch: Sequence[Document], *, live: bool, marked: Mapping[str, Iterable[int]] | None = None
) -> list[bool]:
    """Store the documents, and say of each whether it was new. A backfill is held until `release_backfill`.

    `marked` gives by key the marks to index them under, in place of their own.
    """
    if not batch:
        return []
    unique = {document.key: document for document in reversed(batch)}
    # In key order, so that two writers of the same documents cannot deadlock.
    rows = [msgspec.structs.asdict(unique[key]) for key in sorted(unique)]
    statement = upsert(connection, documents).on_conflict_do_nothing().returning(documents.c.key, documents.c.number)
    numbers = dict(connection.execute(statement, rows).all())
    index_meta(connection, {number: unique[key].meta for key, number in numbers.items()})
    tag_countries(connection, {number: unique[key] for key, number in numbers.items()})
    marked = marked or {key: marks_of(unique[key].title, unique[key].text, unique[key].url) for key in numbers}
    insert_new(connection, marks, [{"mark": mark, "document": numbers[key]} for key in numbers for mark in marked[key]])
    now, fresh, waiting = time.time(), [], []
    for index, document in enumerate(batch):
        number = numbers.pop(document.key, None)
        fresh.append(number is not None)
        if number is not None:
            dated = timestamp(document.date) if document.date else UNDATED
            waiting.append(
                {
                    "document": number,
                    "key": document.key,
                    "language": document.language,
                    "size": len(document.title.encode()) + len(document.text.encode()),
                    "accepted": now,
                    "lane": LIVE if live else BACKFILL,
                    "position": now + index * 1e-6 if live else dated,
                    "state": State.NEW if live else State.STORED,
                }
            )
    if waiting:
        connection.execute(insert(progress), waiting)
    return fresh


def release_backfill(connection: Connection) -> None:
    connection.execute(update(progress).where(progress.c.state == State.STORED).values(state=State.NEW))


def load_documents(
    connection: Connection, *conditions: ColumnElement[bool], fields: Sequence[str] = Document.__struct_fields__
) -> list[Stored]:
    """The documents that meet conditions on `documents` and `progress`, in the order in which they were stored."""
    query = select(
        *(documents.c[name] for name in fields),
        *(progress.c[name] for name in ("document", "state", "generation", "size", "accepted", "story_id", "failures")),
    ).join_from(documents, progress)
    found = []
    for row in connection.execute(query.where(*conditions)):
        number, *rest = row[len(fields) :]
        values = dict(zip(fields, row, strict=False))
        if values.get("parses"):
            values["parses"] = [tuple(pair) for pair in values["parses"]]
        found.append(Stored(number, Document(**values), *rest))
    return sorted(found, key=lambda stored: stored.number)


def load_batch(connection: Connection, keys: Sequence[str], state: State) -> list[Stored]:
    """Those of the documents that still wait in this state."""
    found = (stored for part in chunks(keys) for stored in load_documents(connection, documents.c.key.in_(part)))
    return [stored for stored in found if stored.state == state]


def drop_document(connection: Connection, number: int) -> None:
    """Remove a document whose reports have been withdrawn. A batch that holds it then finds nothing to finish."""
    drop_unshared_trees(connection, number)
    connection.execute(delete(documents).where(documents.c.number == number))
