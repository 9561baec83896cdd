"""Drops the text and the trees of old articles. Their events stay, with the sentences that are their evidence."""

import re
import time
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, delete, or_, select, update

from ...core.errors import SettingError
from ...core.progress import progress_bar
from ...core.records import State
from ...core.store.database import Store
from ...core.store.event_tables import extractions
from ...core.store.input_tables import earlier_versions
from ...core.store.schema import documents, progress
from ...core.store.search_index import INDEX, keep_only_evidence
from ...core.store.trees import drop_unshared_trees

DAYS = {"d": 1, "w": 7, "y": 365}
AT_ONCE = 500
"""How many documents go in one transaction, so that other writers are not kept waiting."""


def days_of(age: str) -> int:
    if not (found := re.fullmatch(r"([0-9]{1,4}) ?(d|w|y)(?:ays?|eeks?|ears?)?", age.strip().lower())):
        raise SettingError(f"{age[:40]!r} is not an age. Write days, weeks or years, such as 90d, 12w or 2y.")
    return int(found[1]) * DAYS[found[2]]


def prunable(store: Store, days: int) -> list[int]:
    """The finished documents that were published before that many days ago. An undated one goes by its arrival."""
    moment = max(time.time() - days * 86_400, 0)
    day = f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"
    ended = documents.c.date + "~" < day  # A month or a year is old only once all of it is.
    is_old = or_(ended, documents.c.date.is_(None) & (progress.c.accepted < moment))
    with store.read() as connection:
        query = select(progress.c.document).join(documents).where(is_old, _is_finished())
        return list(connection.scalars(query.order_by(progress.c.document)))


def prune(store: Store, numbers: list[int]) -> int:
    """Returns how many were pruned. One that has been sent back to the coder meanwhile is passed over."""
    count = 0
    with progress_bar("Pruning", len(numbers)) as bar:
        for start in range(0, len(numbers), AT_ONCE):
            with store.write() as connection:
                count += _prune(connection, numbers[start : start + AT_ONCE])
            bar.set(start, len(numbers))
    return count


def shrink(store: Store) -> None:
    """Give an SQLite file's free space back to the disk. PostgreSQL uses its own again by itself."""
    if store.is_sqlite:
        with store.write() as connection:
            connection.exec_driver_sql(f"INSERT INTO {INDEX} ({INDEX}) VALUES ('optimize')")  # Drops the lost words.
            for statement in ("COMMIT", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
                connection.exec_driver_sql(statement)


def _is_finished() -> ColumnElement[bool]:
    return (progress.c.state == State.DONE) & ~progress.c.pruned


def _prune(connection: Connection, wanted: list[int]) -> int:
    marked = update(progress).where(progress.c.document.in_(wanted), _is_finished()).values(pruned=True)
    numbers = connection.scalars(marked.returning(progress.c.document)).all()
    connection.execute(update(documents).where(documents.c.number.in_(numbers)).values(text="", parses=None))
    keep_only_evidence(connection, numbers)
    for table in (extractions, earlier_versions):
        connection.execute(delete(table).where(table.c.document.in_(numbers)))
    drop_unshared_trees(connection, *numbers)
    return len(numbers)
