"""Lists people's corrections."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Select, func, select

from ..core.store.correction_tables import Standing, anchors, corrections
from ..core.store.database import Store, rows_in
from ..core.store.event_tables import events
from .filters import FilterError, Filters, Story
from .joins import snapshot
from .kinds import EVENTS, Row
from .paging import Page, decode_cursor, encode_cursor
from .selection import Selection
from .uncorrected import view_of

FIELDS = ["id", "action", "state", "event_id", "changes", "note", "created", "undone", "seen_id", "seen", "sentences"]
AT_ONCE = 2_000


def correction_page(
    store: Store,
    state: str | None = None,
    event: str | None = None,
    *,
    limit: int = 100,
    cursor: str | None = None,
    count: bool = True,
) -> Page:
    """The latest first. They are always counted."""
    query = _chosen(state, event)
    after = [corrections.c.number < decode_cursor(cursor, tuple[Story])[0]] if cursor else []
    with store.read() as connection:
        total = connection.scalar(query.with_only_columns(func.count(corrections.c.number)))
        items = _load(connection, query.where(*after).order_by(corrections.c.number.desc()).limit(limit + 1))
    return Page(items[:limit], total, encode_cursor([items[limit - 1]["id"]]) if len(items) > limit else None)


def correction_rows(store: Store, state: str | None = None, event: str | None = None) -> Iterator[Row]:
    """In the order in which they were made."""
    query = _chosen(state, event).order_by(corrections.c.number).limit(AT_ONCE)
    last = 0
    with store.read() as connection:
        while rows := _load(connection, query.where(corrections.c.number > last)):
            yield from rows
            last = rows[-1]["id"]


def filtered_corrections(store: Store, filters: Filters) -> Iterator[Row]:
    """With any filters, those that apply to an event which passes them, as it is now or as the coder made it."""
    if not filters.given():
        return correction_rows(store)
    passing: set[str] = set()
    for uncorrected in (False, True):
        with snapshot(view_of(store, uncorrected=uncorrected)) as connection:
            query = Selection(connection, EVENTS, filters).select(events.c.id)
            passing.update(connection.scalars(query.where(events.c.id.in_(select(corrections.c.event_id)))))
    return (row for row in correction_rows(store) if row["event_id"] in passing)


def orphan_notes(connection: Connection) -> list[str]:
    """What a user must be told of corrections that no longer apply."""
    count = connection.scalar(select(func.count()).where(corrections.c.state == Standing.ORPHANED))
    return [f"Corrections whose evidence has gone: {count:,}. `eventmill export corrections` lists them."] * bool(count)


def _chosen(state: str | None, event: str | None) -> Select[Any]:
    if state and state not in list(Standing):
        raise FilterError("state", f"it must be one of {', '.join(Standing)}.")
    tests = (
        column == value for column, value in ((corrections.c.state, state), (corrections.c.event_id, event)) if value
    )
    return select(corrections).where(*tests)


def _load(connection: Connection, query: Select[Any]) -> list[Row]:
    made, sentences = connection.execute(query).all(), defaultdict(list)
    told = select(anchors).where(anchors.c.document_key.is_not(None)).order_by(anchors.c.position)
    for anchor in rows_in(connection, told, anchors.c.correction, [row.number for row in made]):
        sentences[anchor.correction].append(f"{anchor.document_key}:{anchor.likeness['sentence_number']}")
    return [
        {
            "id": row.number,
            **{name: getattr(row, name) for name in ("action", "state", "event_id", "changes", "note")},
            **{name: _moment(getattr(row, name)) for name in ("created", "undone")},
            "seen_id": row.seen_id,
            "seen": row.seen,
            "sentences": list(dict.fromkeys(sentences[row.number])),
        }
        for row in made
    ]


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"
