"""Watches and alerts as the rows that exports, REST, Python and the pages share. None holds a notification URL."""

from collections.abc import Iterator
from datetime import UTC, datetime, time
from typing import Any

from sqlalchemy import Connection, Select, func, select

from ..core.errors import NotFoundError
from ..core.store.database import Store
from ..core.store.watch_tables import WAITING, alerts, watches
from ..core.times import clock_time, timestamp
from .filters import FilterError, Filters, Story
from .joins import snapshot
from .kinds import Row
from .paging import COUNTED, Page, decode_cursor, encode_cursor
from .periods import last_day
from .selection import count_rows

FIELDS = ["id", "watch", "reason", "event_id", "story_id", "created", "delivered", "summary", "text", "url"]
FETCHED_AT_ONCE = 2_000


def watch_rows(connection: Connection, name: str | None = None) -> list[Row]:
    """By name. `receivers` counts a watch's own URLs, and `error` says why its `waiting` alerts were not sent."""
    own = select(func.count()).select_from(alerts).where(alerts.c.watch == watches.c.number)
    query = select(
        watches, own.scalar_subquery().label("alerts"), own.where(WAITING).scalar_subquery().label("waiting")
    )
    return [
        {
            **{field: watch[field] for field in ("name", "kind", "filters")},
            "created": clock_time(watch["created"]),
            "receivers": len(watch["notify"]),
            **{field: watch[field] for field in ("alerts", "waiting", "error")},
        }
        for watch in connection.execute(
            query.where(*([] if name is None else [watches.c.name == name])).order_by(watches.c.name)
        ).mappings()
    ]


def alert_rows(store: Store, filters: Filters, watch: str | None = None) -> Iterator[Row]:
    """The oldest first."""
    with store.read() as connection:
        query = _chosen(connection, filters, watch).order_by(alerts.c.number)  # Any error comes before the first row.

    def stream() -> Iterator[Row]:
        with snapshot(store) as connection:
            yield from map(_shaped, connection.execute(query.execution_options(yield_per=FETCHED_AT_ONCE)).mappings())

    return stream()


def alert_page(
    store: Store,
    filters: Filters,
    watch: str | None = None,
    *,
    limit: int = 100,
    cursor: str | None = None,
    count: bool = False,
) -> Page:
    """The newest first."""
    earlier = [alerts.c.number < decode_cursor(cursor, tuple[Story])[0]] if cursor else []
    with store.read() as connection:
        query = _chosen(connection, filters, watch)
        total = count_rows(connection, query.limit(None if count else COUNTED + 1))
        found = connection.execute(query.where(*earlier).order_by(alerts.c.number.desc()).limit(limit + 1)).mappings()
        rows = found.all()
    following = encode_cursor([rows[limit - 1]["number"]]) if len(rows) > limit else None
    return Page(list(map(_shaped, rows[:limit])), total if count or total <= COUNTED else None, following)


def no_such_watch(name: str) -> NotFoundError:
    return NotFoundError(f"There is no watch {name[:100]!r}. `eventmill watch list` shows them.")


def _chosen(connection: Connection, filters: Filters, watch: str | None) -> Select[Any]:
    """`since` and `until` are about when an alert was made, in UTC."""
    for name in sorted(filters.given().keys() - {"since", "until"}):
        raise FilterError(name, "alerts take no filter but since and until.")
    columns = (watches.c.name.label("watch") if field == "watch" else alerts.c[field] for field in FIELDS)
    query = select(alerts.c.number, *columns).join_from(alerts, watches)
    if filters.since:
        query = query.where(alerts.c.created >= timestamp(filters.since))
    if filters.until:
        query = query.where(alerts.c.created <= datetime.combine(last_day(filters.until), time.max, UTC).timestamp())
    if watch is None:
        return query
    number = watch.isprintable() and connection.scalar(select(watches.c.number).where(watches.c.name == watch))
    if not number:
        raise no_such_watch(watch)
    return query.where(alerts.c.watch == number)


def _shaped(alert: Any) -> Row:
    times = {field: alert[field] and clock_time(alert[field]) for field in ("created", "delivered")}
    return {field: alert[field] for field in FIELDS} | times
