"""Reads whole results, as a stream of plain dicts."""

from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import select, union

from ..core.errors import NotFoundError
from ..core.store.database import Store
from ..core.store.event_tables import reports
from ..core.store.schema import documents
from .conditions import Column
from .filters import Filters
from .joins import among, snapshot
from .kinds import KINDS, Row
from .selection import Selection
from .sides import directed, sides_of

FETCHED_AT_ONCE = 2_000


def fields(kind: str) -> list[str]:
    """The names in a row, in order. A file with no rows still needs its header."""
    return KINDS[kind].fields


def rows(
    store: Store, kind: str, filters: Filters | None = None, *, keys: Collection[str] | None = None
) -> Iterator[Row]:
    """`documents`, `reports` or `events`, oldest first, from one snapshot. With `keys`, only those documents'."""
    described = KINDS[kind]
    with snapshot(store) as connection:
        chosen = [] if keys is None else [among(connection, documents.c.key, keys)]
        selection = Selection(connection, described, filters or Filters(), chosen)
        query = selection.select(*described.columns.values()).order_by(*described.order)
        shape = described.shaper(connection)
        yield from map(shape, connection.execute(query.execution_options(yield_per=FETCHED_AT_ONCE)))


def passing_directions(store: Store, kind: str, filters: Filters) -> set[tuple[Any, ...]] | None:
    """The source, its name, the target and its name of mutual rows, each way round that passes. None if all do."""
    coded = KINDS[kind].coded
    ways = [sides_of(coded, "stored"), sides_of(coded, "reversed")]
    if not directed(filters, *ways[0]):
        return None
    queries = (select(*one, *other).where(coded.c.mutual, *directed(filters, one, other)) for one, other in ways)
    with store.read() as connection:
        return set(map(tuple, connection.execute(union(*queries))))


def one_document(store: Store, key: str) -> Row:
    return _one(store, "documents", documents.c.key, key)


def one_event(store: Store, event_id: str) -> Row:
    """An id that was merged away leads to the event that it went into."""
    return _one(store, "events", KINDS["events"].identity, current_id(store, event_id))


def current_id(store: Store, event_id: str) -> str:
    """The id itself, unless it was merged away. It may be that of a dropped event, or of none."""
    query = select(reports.c.event_id).where(reports.c.happening == event_id)
    with store.read() as connection:
        found = set() if "\x00" in event_id else set(connection.scalars(query))
    return event_id if event_id in found else min(found, default=event_id)


def _one(store: Store, kind: str, column: Column, value: str) -> Row:
    described = KINDS[kind]
    with store.read() as connection:
        row = None if "\x00" in value else connection.execute(described.by_identity(column == value)).first()
        if row is None:
            raise NotFoundError(f"There is no {kind.removesuffix('s')} {value[:80]!r} in this database.")
        return described.shaper(connection)(row[1:])
