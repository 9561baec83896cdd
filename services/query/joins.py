"""The chain of tables from an event to its documents, and ways to steer the database along it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from sqlalchemy import ARRAY, JSON, Connection, FromClause, Join, Table, any_, case, false, func, literal, select, true
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql import operators, visitors
from sqlalchemy.sql.elements import BooleanClauseList

from ..core.store.database import Store
from ..core.store.event_tables import events, reports
from ..core.store.schema import documents, progress
from .conditions import Column, Condition

CHAIN = (events, reports, documents, progress)
LINKS = {
    frozenset({events, reports}): events.c.id == reports.c.event_id,
    frozenset({reports, documents}): reports.c.document == documents.c.number,
    frozenset({reports, progress}): reports.c.document == progress.c.document,
    frozenset({documents, progress}): documents.c.number == progress.c.document,
}
_RANGE_OPERATORS = {None, operators.or_, operators.and_, operators.eq, operators.ge, operators.lt, operators.is_true}
_FOR_SQLITE = "PRAGMA mmap_size = 2147418112"
"""Each commit by the pipeline empties a reader's cache of pages, but not a mapping of the file."""
_FOR_POSTGRESQL = (
    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; "
    "SET LOCAL jit = off; SET LOCAL work_mem = '64MB'; SET LOCAL random_page_cost = 1.1; "
    "SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL idle_in_transaction_session_timeout = 0"
)
"""The best plan depends on the values asked for, and whoever reads a download may be slow."""


@contextmanager
def snapshot(store: Store) -> Iterator[Connection]:
    """A transaction in which every query sees the same rows, set up for large queries."""
    with store.read() as connection:
        connection.exec_driver_sql(_FOR_SQLITE if store.is_sqlite else _FOR_POSTGRESQL)
        yield connection


class _InOrder(Join):
    """SQLite has no statistics to choose an order of joins by. Given CROSS JOIN, it keeps to the one written."""

    inherit_cache = True


@compiles(_InOrder, "sqlite")
def _cross_join(join: Join, compiler: Any, **options: Any) -> str:
    before, _, after = compiler.visit_join(join, **options).rpartition(" JOIN ")
    return f"{before} CROSS JOIN {after}"


def joined(start: Table, tables: Iterable[Table]) -> FromClause:
    """These tables, walked outward from `start`. Of those between them, only `reports` cannot be skipped."""
    wanted = {start, *tables}
    needed = [table for table in CHAIN if table in wanted or (table is reports and {events} < wanted)]
    origin = needed.index(start)
    source: FromClause = start
    for near, far in (*pairwise(needed[origin:]), *pairwise(needed[origin::-1])):
        source = _InOrder(source, far, LINKS[frozenset({near, far})])
    return source


def among(connection: Connection, column: Column, values: Collection[Any]) -> Condition:
    """`IN`, for more values than a statement has room for."""
    if connection.dialect.name != "sqlite":
        return column == any_(literal(list(values), ARRAY(column.type)))
    return column.in_(select(func.json_each(literal(list(values), JSON)).table_valued("value").c.value))


def halves(test: Condition) -> Sequence[Condition]:
    """The two alternatives of a test that is no more than two ranges of indexes, such as one on either actor."""
    is_either = isinstance(test, BooleanClauseList) and test.operator is operators.or_ and len(test.clauses) == 2
    used = {getattr(part, "operator", None) for part in visitors.iterate(test)}
    return test.clauses if is_either and used <= _RANGE_OPERATORS else ()


def unindexed(test: Condition) -> Condition:
    """The same test, in a form that can only be applied to rows that were found some other way."""
    return case((test, true()), else_=false())
