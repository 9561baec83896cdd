"""Opens the database, and hides what differs between SQLite and PostgreSQL."""

import os
import sqlite3
import zlib
from collections import namedtuple
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from sqlalchemy import URL, ColumnElement, Connection, Engine, Select, Table, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

from ..errors import StoreError
from .addresses import name_of, url_of
from .faults import explain
from .journal import journal_mode
from .versions import migrate, needs_migration

T = TypeVar("T")

BUSY_SECONDS = 20
OLDEST_SQLITE = (3, 35)
"""The first that has RETURNING."""
UNWRITTEN_PAGES = 75_000
"""A large transaction holds this many changed pages (300 MB), where SQLite would write each out several times."""
CHUNK = 5_000
"""The most values to put in one `IN (...)`."""


class Store:
    """Transactions on one database. Safe to share between threads, not between processes."""

    def __init__(self, db: str, *, create: bool = False) -> None:
        """Open a path or a URL. Without `create`, a database that is not there is an error."""
        url = url_of(db)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = name_of(url)
        if self.is_sqlite and not create and not Path(self.name).exists():
            raise StoreError(
                f"There is no database at {self.name}. Make one with `eventmill run ARTICLES`, or name it with --db."
            )
        self.engine = _sqlite(url) if self.is_sqlite else _postgresql(url)
        try:
            self._bring_up_to_date(create=create)
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """Commits at the end of the block. SQLite has one writer at a time, so keep the block short."""
        return self._transaction("BEGIN IMMEDIATE")

    def _bring_up_to_date(self, *, create: bool) -> None:
        with self.read() as connection:
            is_behind = needs_migration(connection, self.name, create=create)
            if self.is_sqlite and os.access(self.name, os.W_OK):  # The mode cannot change inside a transaction.
                for statement in ("COMMIT", f"PRAGMA journal_mode={journal_mode(self.name)}"):
                    connection.exec_driver_sql(statement)
        if is_behind:
            with self.write() as connection:
                lock(connection, "migration")
                migrate(connection)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                if self.is_sqlite:
                    connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            if explained := explain(error, self.name):
                raise explained from error
            raise

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def upsert(connection: Connection, table: Table) -> Any:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def insert_new(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert those rows that are not there yet."""
    if rows:
        connection.execute(upsert(connection, table).on_conflict_do_nothing(), rows)


def lock(connection: Connection, name: str) -> None:
    """Wait for, and hold until the commit, a lock of this name. In SQLite a writer is alone already."""
    if connection.dialect.name != "sqlite":
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def chunks(values: Sequence[T]) -> Iterator[Sequence[T]]:
    return (values[start : start + CHUNK] for start in range(0, len(values), CHUNK))


def rows_in(connection: Connection, query: Select[Any], column: ColumnElement[Any], values: Iterable[Any]) -> list[Any]:
    """The rows of a query in which the column has one of these values, however many they are.

    They are named tuples, whose fields are read many times faster than those of SQLAlchemy's rows.
    """
    found: list[Any] = []
    for part in chunks(sorted(values)):
        result = connection.execute(query.where(column.in_(part)))
        found += map(_named_tuple(tuple(result.keys()))._make, result.all())
    return found


@cache
def _named_tuple(fields: tuple[str, ...]) -> Any:
    return namedtuple("Row", fields, rename=True)


def anchored(db: str) -> str:
    """The same database from any folder."""
    return db if "://" in db else str(Path(name_of(url_of(db))).absolute())


def _engine(url: URL, **options: Any) -> Engine:
    return create_engine(
        url,
        json_serializer=lambda value: msgspec.json.encode(value).decode(),
        json_deserializer=msgspec.json.decode,
        hide_parameters=True,
        max_overflow=-1,
        **options,
    )


def _postgresql(url: URL) -> Engine:
    """The URL's own parameters, such as `options`, are kept. The application's name marks eventmill's sessions."""
    fixed = {"application_name": "eventmill", "client_encoding": "utf8"}
    engine = _engine(url.set(query={"connect_timeout": "10", **url.query, **fixed}), pool_pre_ping=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")  # A frozen process must lose its locks.
        connection.commit()

    return engine


def _sqlite(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"This Python comes with SQLite {sqlite3.sqlite_version}, and eventmill needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Use a Python from conda or uv, or PostgreSQL."
        )
    engine = _engine(url, connect_args={"timeout": BUSY_SECONDS, "isolation_level": None})

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in ("foreign_keys=ON", "cache_size=-32000", f"cache_spill={UNWRITTEN_PAGES}"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
