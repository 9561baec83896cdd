"""Applies any filter to any kind of row, starting from the table in which the filters leave the fewest."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Select, Table, exists, func, select, true, union_all

from ..core.store.correction_tables import Act, corrections
from ..core.store.event_tables import events, reports
from ..core.store.schema import documents, progress
from ..core.store.search_index import documents_with, reports_with
from .conditions import Column, Condition, conditions, in_period
from .filters import Filters
from .joins import CHAIN, halves, joined, unindexed
from .kinds import DOCUMENTS, EVENTS, REPORTS, Kind
from .sides import Direction
from .tags import asks_only_for_a_place, tagged
from .words import wanted

PROBED = 30_000
"""How far to count a table's matches in choosing where to start."""
MANY = 30
"""Events are many from one for every so many reports."""
_LAST, _FIRST = (select(edge(reports.c.number)).scalar_subquery() for edge in (func.max, func.min))
_ANY_DROP = (
    select(corrections.c.number).where(corrections.c.action == Act.DROP, corrections.c.undone.is_(None)).limit(1)
)


def count_rows(connection: Connection, query: Select[Any]) -> int:
    return connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()


def _probed(query: Select[Any]) -> Condition:
    """EXISTS, asked row by row. Without the offset, PostgreSQL would gather all the matches first."""
    return query.offset(0).exists()


class Selection:
    """The rows of one kind that pass the filters, asked for in the ways that suit few rows and many."""

    def __init__(
        self,
        connection: Connection,
        kind: Kind,
        filters: Filters,
        on_documents: Sequence[Condition] = (),
        direction: Direction = "either",
    ) -> None:
        self.connection, self.kind = connection, kind
        of_events = []
        if filters.whole_events and kind is not EVENTS:
            passing = Selection(connection, EVENTS, filters).select(events.c.id).correlate(None)
            filters, of_events = Filters(), [reports.c.event_id.in_(passing)]
        self._period = in_period(kind.date, filters)
        self._tests = conditions(filters, kind.coded, direction)
        self._tests[reports] += of_events
        if kind is not EVENTS and (kind is REPORTS or self._tests[reports]) and connection.scalar(_ANY_DROP):
            self._tests[reports].append(~reports.c.dropped)
        if kind is DOCUMENTS and asks_only_for_a_place(filters) and connection.scalar(tagged(filters).limit(1)):
            placed = select(reports.c.document).where(*self._tests[reports]).correlate(None)
            self._tests[reports], on_documents = (
                [],
                [*on_documents, documents.c.number.in_(placed.union(tagged(filters)))],
            )
        if filters.q:
            table, having = (documents, documents_with) if kind is DOCUMENTS else (reports, reports_with)
            self._tests[table].append(having(connection, wanted(connection, filters.q)))
        self._tests[documents] += on_documents
        self._tests[kind.home] += self._period
        self._filtered = [table for table in CHAIN if self._tests[table]]
        self._related = [table for table in self._filtered if table not in kind.tables]
        self._own = [table for table in self._filtered if table in kind.tables]
        self.is_everything, self.has_relatives = not self._filtered, bool(self._related)
        self._start = self._choose_start()

    def select(self, *columns: Column, tables: Sequence[Table] = ()) -> Select[Any]:
        """Each row once. Naming those of the kind's `tables` that the columns are in spares joining the rest."""
        needed = [*(tables or self.kind.tables), *self._own]
        if self._start in self.kind.tables:
            return self._from(self._start, needed, columns).where(*map(exists, self._relatives()))
        matches = self._from(self._start, [*self._related, reports], [self._link])
        return self._from(None, needed, columns).where(self.kind.identity.in_(matches))

    def passes(self) -> Condition:
        """For rows of the kind's home that are found some other way."""
        tests = self.walk().whereclause
        return true() if tests is None else tests

    def identities(self) -> Select[Any]:
        """In no order and perhaps repeated, so that the first come at once however many there are."""
        if self.is_everything:
            return select(self.kind.identity)
        if self._start in self.kind.tables:
            return self._matching(
                [self.kind.identity.table, *self._own], self.kind.identity, *map(exists, self._relatives())
            )
        return self._matching([*self._filtered, reports], self._link)

    def walk(self) -> Select[Any]:
        """The keys of each row, reached by date, which is the quick way to the newest of many matches."""
        keys = [self.kind.date, *self.kind.ties, self.kind.identity.label("identity")]
        query = self._from(None, [self.kind.home, self.kind.identity.table, *self._own], keys)
        return query.where(*self._period, *map(_probed, self._relatives()))

    def stories(self) -> Select[Any]:
        """The story of each document, as `identities` gives the documents."""
        story_id = progress.c.story_id
        return self._matching([*self._filtered, progress], story_id, unindexed(story_id.is_not(None)))

    def is_in(self, story_id: Column) -> Condition:
        """Whether any document of one story passes, which is quick to find out where many do."""
        own = select(1).select_from(joined(progress, self._own)).where(progress.c.story_id == story_id)
        tests = (unindexed(test) for table in self._own for test in self._tests[table])
        return _probed(own.where(*tests, *map(_probed, self._relatives(progress.c.document))))

    def _choose_start(self) -> Table:
        if len(self._filtered) < 2:
            return next(iter(self._filtered), documents if documents in self.kind.tables else events)
        return min(self._filtered, key=lambda table: (self._matches(table), table not in self.kind.tables))

    def _matches(self, table: Table, most: int = PROBED) -> int:
        return count_rows(self.connection, select(1).select_from(table).where(*self._tests[table]).limit(most))

    @property
    def _link(self) -> Column:
        """The column of a report that holds the identity of an event or a document."""
        return reports.c.event_id if self.kind.home is events else reports.c.document

    def _relatives(self, identity: Column | None = None) -> list[Select[Any]]:
        """A row's reports that pass the filters on other tables, if there are such filters."""
        if not self._related:
            return []
        tests = (unindexed(test) for table in self._related for test in self._tests[table])
        relatives = select(self._link).select_from(joined(reports, self._related))
        return [relatives.where(self._link == (self.kind.identity if identity is None else identity), *tests)]

    def _matching(self, tables: Sequence[Table], column: Column, *more: Condition) -> Select[Any]:
        """A test on either actor is asked once for each, since one index alone can then stand in for the table."""
        either = next(filter(halves, self._tests[self._start]), None)
        if either is None:
            return self._from(self._start, tables, [column]).where(*more)
        query = self._from(self._start, tables, [column], but=either).where(*more)
        return select(union_all(*map(query.where, halves(either))).subquery())

    def _from(
        self, start: Table | None, tables: Iterable[Table], columns: Iterable[Column], but: Condition | None = None
    ) -> Select[Any]:
        """Join and filter the tables. Only the filters on `start` may use an index."""
        tests = {table: [test for test in self._tests[table] if test is not but] for table in CHAIN if table in tables}
        query = select(*columns).select_from(joined(self.kind.home if start is None else start, tests))
        return query.where(*(test if table is start else unindexed(test) for table in tests for test in tests[table]))


class Summed(Selection):
    """Events to add up. Many are read from an index that has their groups in order, and a few are found and sorted."""

    def __init__(self, connection: Connection, filters: Filters, direction: Direction = "either") -> None:
        super().__init__(connection, EVENTS, filters, direction=direction)
        self._are_many = self.is_everything
        if self._filtered == [events]:
            many = (connection.scalar(select(_LAST - _FIRST)) or 0) // MANY + 1
            self._are_many = self._matches(events, many) == many

    def summed(self, *columns: Column) -> Select[Any]:
        return self._from(None, [events], columns) if self._are_many else self.select(*columns)

    def grouping(self, *columns: Column) -> list[Column]:
        """What to group by. For a few events it is in a form that leads the database to no index."""
        return [(column if self._are_many else func.coalesce(column, column)).label(column.name) for column in columns]
