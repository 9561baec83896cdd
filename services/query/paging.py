"""Pages of rows, newest first. A cursor names the last row seen, so writes in between skip and repeat nothing."""

import base64
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Select, func, select, tuple_

from ..core.store.database import Store
from .conditions import Column, Condition
from .filters import FilterError, Filters, Story
from .joins import among, snapshot
from .kinds import KINDS, Kind, Row
from .selection import Selection, count_rows

COUNTED = 10_000
"""Beyond this many rows a list is counted only on request."""

Part = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")]
Position = tuple[Any, ...]
"""A row's date, or "" where it has none, and its ties."""


class Page(NamedTuple):
    items: list[Row]
    total: int | None
    cursor: str | None
    """Gives the next page, if there is one."""


def page(
    store: Store, kind: str, filters: Filters, *, limit: int = 100, cursor: str | None = None, count: bool = False
) -> Page:
    """A few matches are found by their filters and sorted. Many are dense enough to be met by walking."""
    described = KINDS[kind]
    after = _position(described, cursor) if cursor else None
    with snapshot(store) as connection:
        selection = Selection(connection, described, filters)
        matches = first_matches(connection, selection.identities())
        total: int | None = len(matches)
        if len(matches) <= COUNTED:
            found = _fetch(
                connection, _sorted(described, among(connection, described.identity, matches), after), limit + 1
            )
        else:
            found = _walk(selection, after, limit + 1)
            total = count_rows(connection, selection.identities().distinct()) if count else None
        items = load_rows(connection, described, [key[-1] for key in found[:limit]])
    return Page(items, total, encode_cursor(found[limit - 1][:-1]) if len(found) > limit else None)


def first_matches(connection: Connection, query: Select[Any]) -> set[Any]:
    """All the different values that a query gives, or enough to show that there are too many to count."""
    matches: set[Any] = set()
    with connection.execute(query.execution_options(stream_results=True)) as result:
        values = result.scalars()
        while len(matches) <= COUNTED and (part := values.fetchmany(max(COUNTED - len(matches), COUNTED // 20) + 1)):
            matches.update(part)
    return matches


def _sorted(kind: Kind, matching: Condition, after: Position | None) -> Select[Any]:
    order = (func.coalesce(kind.identity.table.c.date, ""), *(kind.own_ties or kind.ties))
    query = select(*order, kind.identity.label("identity")).where(matching)
    return query.where(*([tuple_(*order) < after] if after else [])).order_by(*(column.desc() for column in order))


def _fetch(connection: Connection, keys: Select[Any], limit: int) -> list[Position]:
    return [(key[0] or "", *key[1:]) for key in connection.execute(keys.limit(limit))]


def _walk(selection: Selection, after: Position | None, limit: int) -> list[Position]:
    """The dated rows and then the undated, since no index serves a comparison with NULL."""
    date, ties = selection.kind.date, selection.kind.ties
    query = selection.walk().order_by(*(column.desc() for column in (date, *ties)))
    dated, undated = query.where(date.is_not(None)), query.where(date.is_(None))
    if after is None:
        stretches = [dated, undated]
    elif after[0]:
        stretches = [query.where(*_before((date, *ties), after)), undated]
    else:
        stretches = [undated.where(*_before(ties, after[1:]))]
    found: list[Position] = []
    for stretch in stretches:
        if len(found) < limit:
            found += _fetch(selection.connection, stretch, limit - len(found))
    return found


def _before(columns: Sequence[Column], position: Position) -> list[Column]:
    """The shorter comparison is implied, but it stays within one table, where an index can seek to it."""
    return [tuple_(*columns[:2]) <= position[:2], tuple_(*columns) < position]


def load_rows(connection: Connection, kind: Kind, identities: list[Any]) -> list[Row]:
    found = {row[0]: row[1:] for row in connection.execute(kind.by_identity(kind.identity.in_(identities)))}
    return list(map(kind.shaper(connection), (found[identity] for identity in identities if identity in found)))


def _position(kind: Kind, cursor: str) -> Position:
    shape = tuple[Part, Part] if len(kind.ties) == 1 else tuple[Part, Part, Story]
    return tuple(decode_cursor(cursor, shape))


def encode_cursor(position: Sequence[Any]) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(position)).decode().rstrip("=")


def decode_cursor(cursor: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=shape)
    except (ValueError, msgspec.DecodeError):
        raise FilterError("cursor", "it is not one that this list gave. Follow the `next` link as it is.") from None
