"""Keeps the watches, and how far the news has been checked against them."""

import secrets
import time
from typing import Any, Literal

import msgspec
from sqlalchemy import Connection, delete, func, select

from .database import lock, upsert
from .facts import recall, remember
from .story_tables import clusterers, members
from .watch_tables import watches

Kind = Literal["events", "stories"]
FACT = "watches"


class Watch(msgspec.Struct, frozen=True):
    number: int
    name: str
    kind: Kind
    filters: dict[str, Any]
    notify: list[str]

    def __repr__(self) -> str:
        return f"Watch({self.name!r})"  # Its URLs hold secrets.


class Position(msgspec.Struct, frozen=True):
    edition: str
    """Changes whenever a watch does."""
    versions: dict[str, int]
    """For each language, the last line of the clusterer's log that has been checked."""


def load_watches(connection: Connection) -> list[Watch]:
    """The oldest first."""
    query = select(*watches.c[Watch.__struct_fields__]).order_by(watches.c.number)
    return [Watch(*row) for row in connection.execute(query)]


def lock_watches(connection: Connection) -> None:
    """Whoever changes a watch, the position or an alert holds this."""
    lock(connection, FACT)


def save_watch(connection: Connection, name: str, **values: Any) -> None:
    """Add a watch, or change the one of that name. `values` are its `kind`, `filters` and `notify`."""
    lock_watches(connection)
    statement = upsert(connection, watches).values(name=name, created=time.time(), **values)
    connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_=values | {"error": None}))
    position = load_position(connection)
    save_position(connection, Position(secrets.token_hex(8), position.versions if position else _ends(connection)))


def delete_watch(connection: Connection, name: str) -> bool:
    """With its alerts. False if there is no such watch."""
    lock_watches(connection)
    position = load_position(connection)
    if not (position and connection.execute(delete(watches).where(watches.c.name == name)).rowcount):
        return False
    any_left = connection.scalar(select(watches.c.number).limit(1)) is not None
    save_position(connection, Position(secrets.token_hex(8), position.versions) if any_left else None)
    return True


def load_position(connection: Connection) -> Position | None:
    """None while there is no watch. The first one starts at the end of the log."""
    stored = recall(connection, FACT)
    return msgspec.convert(stored, Position) if stored else None


def save_position(connection: Connection, position: Position | None) -> None:
    remember(connection, FACT, position or {})


def unchecked(connection: Connection, position: Position) -> dict[str, int]:
    """The end of the log in each language that has lines after the position."""
    return {language: end for language, end in _ends(connection).items() if end > position.versions.get(language, 0)}


def _ends(connection: Connection) -> dict[str, int]:
    last = select(func.max(members.c.version)).where(members.c.language == clusterers.c.language).scalar_subquery()
    return dict(connection.execute(select(clusterers.c.language, func.coalesce(last, 0))).all())
