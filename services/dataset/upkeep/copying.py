"""Copies a whole database, as it is at one moment, while others go on using it."""

import pkgutil
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from importlib import import_module
from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import JSON, Connection, Table, Text, cast, func, insert, select

from ...core import store as package
from ...core.errors import SettingError, StoreError
from ...core.progress import progress_bar
from ...core.store.database import Store
from ...core.store.schema import metadata
from ...core.store.worker_tables import workers
from ...query.joins import snapshot

AT_ONCE = 2_000


def backup(store: Store, path: Path) -> None:
    """Write an SQLite file, from either database. It appears whole or not at all."""
    if path.exists():
        raise SettingError(f"{path} exists. A backup replaces nothing: name a new file, such as one with today's date.")
    try:
        with TemporaryDirectory(prefix=".eventmill-", dir=path.parent) as folder:
            (draft := Path(folder) / "backup.db").touch(0o600)
            if store.is_sqlite:
                copymode(store.name, draft)
                with closing(store.engine.raw_connection()) as source, closing(sqlite3.connect(draft)) as target:
                    source.backup(target)
            else:
                copy(store, str(draft))
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot write {path}: {cause}. Check that its folder exists and has room.") from error


def copy(store: Store, db: str) -> dict[str, int]:
    """Into a new or empty database, in one transaction. Returns how many rows each table has."""
    tables = all_tables()
    with Store(db, create=True) as other, snapshot(store) as source, other.write() as target:
        if any(target.scalar(select(1).select_from(table).limit(1)) for table in tables):
            raise SettingError(f"{other.name} is not empty. Copy into a new database, so that nothing is overwritten.")
        counts = {}
        with progress_bar("Copying", len(tables)) as bar:
            for done, table in enumerate(tables, 1):
                counts[table.name] = _copy_table(source, target, table)
                bar.set(done, len(tables))
        if not other.is_sqlite:
            target.exec_driver_sql(f"ANALYZE {', '.join(table.name for table in tables)}")
    return counts


def all_tables() -> list[Table]:
    """Each after those that it refers to. The workers belong to the database that they said they work for."""
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return [table for table in metadata.sorted_tables if table is not workers]


def _copy_table(source: Connection, target: Connection, table: Table) -> int:
    """JSON travels as its text. Indexes are built afterwards, which is several times faster."""
    query = select(*(cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c))
    batches = source.execute(query.order_by(*table.primary_key).execution_options(yield_per=AT_ONCE)).partitions()
    for index in table.indexes:
        index.drop(target)
    count = sum(_insert(target, table, batch) for batch in batches)
    for index in table.indexes:
        index.create(target)
    if table.autoincrement_column is not None:
        _carry_on_numbering(source, target, table)
    return count


def _insert(target: Connection, table: Table, rows: Sequence[Iterable[Any]]) -> int:
    if target.dialect.name == "sqlite":
        target.exec_driver_sql(str(insert(table).compile(target)), list(map(tuple, rows)))
        return len(rows)
    driver: Any = target.connection.driver_connection
    names = ", ".join(f'"{column.name}"' for column in table.c)
    with driver.cursor().copy(f"COPY {table.name} ({names}) FROM STDIN") as stream:
        for row in rows:
            stream.write_row(row)
    return len(rows)


def _carry_on_numbering(source: Connection, target: Connection, table: Table) -> None:
    """A number that was used and deleted must not be given again: stories and live streams may still name it."""
    (column,) = table.primary_key
    sequence = func.pg_get_serial_sequence(table.name, column.name)
    if source.dialect.name == "sqlite":
        given = source.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = ?", (table.name,)).scalar()
    else:
        given = source.scalar(select(func.pg_sequence_last_value(sequence)))
    last = max(given or 0, target.scalar(select(func.max(column))) or 0)
    if last and target.dialect.name == "sqlite":
        target.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table.name,))
        target.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, last))
    elif last:
        target.execute(select(func.setval(sequence, last)))
