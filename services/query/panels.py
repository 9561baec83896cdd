"""Panels for a regression: one row for every unit and period, including those in which nothing happened."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import add
from typing import Any, Literal, get_args

from sqlalchemy import Connection, Select, and_, false, func, or_, select, true, tuple_

from ..core.records import CODED_LANGUAGE, NUMBERS, State
from ..core.store.database import Store
from ..core.store.event_tables import events
from ..core.store.schema import documents, progress
from .conditions import AFTER_ALL, Column, Condition
from .coverage import covered
from .filters import FilterError, Filters
from .joins import snapshot, unindexed
from .kinds import DOCUMENTS, EVENTS, Row
from .overview import QUAD_CLASSES, count_by_quad_class
from .paging import COUNTED, Page, Part, decode_cursor, encode_cursor
from .periods import NAME_LENGTH, Period, cut, first_day, last_day, period_of, periods_between, shifted
from .selection import Selection, Summed

Unit = Literal["all", "country", "region", "pair", "country_pair"]
Key = tuple[str, ...]

UNITS: Mapping[str, Mapping[str, Column]] = {
    "all": {},
    "country": {"country": events.c.place_country},
    "region": {"country": events.c.place_country, "region": events.c.place_region},
    "pair": {"source": events.c.source, "target": events.c.target},
    "country_pair": {"source": events.c.source, "target": events.c.target},
}
DIRECTED = ("pair", "country_pair")
MOST_ROWS = 50_000_000
NEAR_DAYS = 31
WIDEN = "`since` and `until` widen it."
UNCODED = [state for state in State if state not in (State.CODED, State.DONE)]
ON_ARTICLES = ("since", "until", "outlet", "language", "story", "document", "input", "meta")


class Panel:
    """Iterate for the rows, by unit and then by period. A unit is in it if any of its events passes the filters.

    Among pairs, a mutual event counts once in each direction that passes them.
    """

    def __init__(
        self, store: Store, filters: Filters | None = None, *, by: Unit = "country", period: Period = "month"
    ) -> None:
        for name, value, choices in (("by", by, get_args(Unit)), ("period", period, get_args(Period))):
            if value not in choices:
                raise FilterError(name, f"it must be one of {', '.join(choices)}.")
        self._store, self._filters, self._by, self._period = store, filters or Filters(), by, period
        self._columns = list(UNITS[by].values())
        self.fields = [*UNITS[by], "period", "events", *QUAD_CLASSES, "goldstein", "articles", *NUMBERS]
        with snapshot(store) as connection:
            self._ways = self._find_ways(connection)
            self._articles = self._count_articles(connection)
            self._periods = self._find_periods(connection)

    def __iter__(self) -> Iterator[Row]:
        units = self._units()
        if (size := len(units) * len(self._periods)) > MOST_ROWS:
            raise FilterError("period", f"the panel would have {size:,} rows. Choose a longer period, or filter.")
        return self._rows(self._keys(units), units[0], units[-1]) if size else iter(())

    def page(self, *, limit: int = 100, cursor: str | None = None, count: bool = False) -> Page:
        after = decode_cursor(cursor, tuple[(Part,) * (len(self._columns) + 1)]) if cursor else ()  # type: ignore[misc]
        units = self._units(limit=None if count else COUNTED + 1)
        size = len(units) * len(self._periods)
        if len(units) > COUNTED and after:
            units = self._units(after[:-1], limit + 2)
        units = [unit for unit in units if unit >= after[:-1]]
        keys = list(islice((key for key in self._keys(units) if key > after), limit + 1))
        items = list(self._rows(keys[:limit], keys[0][:-1], keys[-1][:-1])) if keys else []
        following = encode_cursor(keys[limit - 1]) if len(keys) > limit else None
        return Page(items, size if count or size <= COUNTED else None, following)

    def notes(self) -> list[str]:
        """In words for the user, how many events pass the filters and are in no row, and why."""
        date, count = events.c.date, func.count()
        is_exact, has_unit = unindexed(self._is_exact(date)), unindexed(and_(true(), *self._is_known(self._columns)))
        is_outside = or_(date < self._periods[0], date > self._last_date()) if self._periods else false()
        counts = count.filter(~is_exact), count.filter(is_exact, ~has_unit), count.filter(is_outside, is_exact)
        with snapshot(self._store) as connection:
            query = Summed(connection, self._filters).summed(*counts)
            vague, unknown, outside = list(connection.execute(query).one())
        told = (
            (vague, f"Events left out because their {self._period} is not known: {vague:,}."),
            (unknown, f"Events left out because their {self._by.replace('_', ' ')} is not known: {unknown:,}."),
            (outside, f"Events dated outside the panel's periods: {outside:,}. {WIDEN}"),
        )
        return [note for number, note in told if number]

    def _last_date(self) -> str:
        return shifted(last_day(self._periods[-1]), 6 if self._period == "week" else 0)

    def _find_ways(self, connection: Connection) -> list[tuple[Summed, list[Column]]]:
        """Each way of reading the events, with the columns that then give the unit."""
        if self._by not in DIRECTED:
            return [(Summed(connection, self._filters), self._columns)]
        return [
            (Summed(connection, self._filters, "stored"), self._columns),
            (Summed(connection, self._filters, "reversed"), self._columns[::-1]),
        ]

    def _keys(self, units: Iterable[Key]) -> Iterator[Key]:
        return ((*unit, period) for unit in units for period in self._periods)

    def _rows(self, keys: Iterable[Key], first: Key, last: Key) -> Iterator[Row]:
        cells, nothing = self._cells(first, last), (0,) * (3 + len(QUAD_CLASSES) + len(NUMBERS))
        for key in keys:
            score, scored, count, *sums = cells.get(key, nothing)
            counts, numbers = list(map(int, sums[: len(QUAD_CLASSES)])), map(int, sums[len(QUAD_CLASSES) :])
            mean = round(round(score, 6) / int(scored), 4) if scored else None  # So the order of adding cannot show.
            values = (*key, int(count), *counts, mean, self._articles.get(key[-1], 0), *numbers)
            yield dict(zip(self.fields, values, strict=True))

    def _events(self, selected: Summed, unit: Sequence[Column], *columns: Column) -> Select[Any]:
        """The events whose unit is known."""
        tests = self._is_known(unit)
        if unit is not self._columns:  # Reversed within one unit, an event would be counted there twice.
            tests.append(self._name(unit[0]) != self._name(unit[1]))
        return selected.summed(*columns).where(*tests)

    def _is_known(self, unit: Sequence[Column]) -> list[Condition]:
        """An actor's country is not, where its code begins with dashes."""
        return [unindexed(part >= "A") if self._by == "country_pair" else part.is_not(None) for part in unit]

    def _name(self, column: Column) -> Column:
        return cut(column, 3) if self._by == "country_pair" else column

    def _is_exact(self, date: Column) -> Condition:
        return func.length(date) >= NAME_LENGTH[self._period]

    def _units(self, first: Key = (), limit: int | None = None) -> list[Key]:
        if not self._columns:
            return [()]
        units: set[Key] = set()
        for selected, unit in self._ways:
            names = selected.grouping(*(self._name(column).label(column.name) for column in unit))
            query = self._events(selected, unit, *names).where(*([tuple_(*names) >= first] if first else []))
            query = query.group_by(*names)
            if self._by in DIRECTED:  # Only pairs are many, and only for them has an index this order.
                query = query.order_by(*names).limit(limit)
            with snapshot(self._store) as connection:
                units.update(map(tuple, connection.execute(query)))
        units = set(sorted(units)[:limit])
        return sorted(units.union((code.upper(),) for code in self._filters.place_country if self._by == "country"))

    def _find_periods(self, connection: Connection) -> list[str]:
        """From `since` to `until`, or else those of the articles, and of any events shortly before or after them.

        One sentence that recalls 1990 must not add thirty years of rows in which nothing was covered.
        """
        asked, stretches, published = self._filters, [self._filters], covered(self._articles)
        if published:  # Only events beyond the articles can widen it, and those are few.
            start, end = first_day(published[0]), last_day(published[-1])
            stretches = [
                *([] if asked.since else [replace(asked, since=shifted(start, -NEAR_DAYS), until=shifted(start, 0))]),
                *([] if asked.until else [replace(asked, since=shifted(end, 0), until=shifted(end, NEAR_DAYS))]),
            ]
        ends, exact = (func.min(events.c.date), func.max(events.c.date)), unindexed(self._is_exact(events.c.date))
        dates = [*published]
        for stretch in stretches:
            selected = Selection(connection, EVENTS, stretch)
            by_date = published and not selected.has_relatives
            query = select(*ends).where(selected.passes()) if by_date else selected.select(*ends)
            dates += filter(None, connection.execute(query.where(exact)).one())
        first, last = self._filters.since or min(dates, default=None), self._filters.until or max(dates, default=None)
        return periods_between(first_day(first), last_day(last), self._period) if first and last else []

    def _cells(self, first: Key, last: Key) -> dict[Key, tuple[Any, ...]]:
        """The sum and the count of the scores, the count of all events and of each class, and each number's sum."""
        score, *numbers = (func.coalesce(func.sum(events.c[name]), 0) for name in ("goldstein", *NUMBERS))
        counts = (func.count(events.c.goldstein), func.count(), *count_by_quad_class())
        cells: dict[Key, tuple[Any, ...]] = {}
        for selected, unit in self._ways:
            groups = selected.grouping(*unit, events.c.date)
            query = self._events(selected, unit, *groups, score, *counts, *numbers)
            if first:
                query = query.where(unit[0] >= first[0], unit[0] < last[0] + AFTER_ALL)
            with snapshot(self._store) as connection:
                for key, sums in self._add_up(connection, query, groups).items():
                    cells[key] = tuple(map(add, cells[key], sums)) if key in cells else sums
        return cells

    def _count_articles(self, connection: Connection) -> dict[str, int]:
        """How many documents the coder has read, by period of publication. Only filters on documents count."""
        filters = Filters(**{name: getattr(self._filters, name) for name in ON_ARTICLES})
        waiting = select(progress.c.document).where(progress.c.state.in_(UNCODED))
        query = Selection(connection, DOCUMENTS, filters).select(documents.c.date, func.count(), tables=[documents])
        query = query.where(documents.c.language == CODED_LANGUAGE, documents.c.number.not_in(waiting))
        return {key[0]: int(sums[0]) for key, sums in self._add_up(connection, query, [documents.c.date]).items()}

    def _add_up(self, connection: Connection, query: Select[Any], groups: list[Column]) -> dict[Key, tuple[Any, ...]]:
        """Sums by unit and date first, which an index gives in order, and only then by period, which needs a sort."""
        daily, width = list(query.group_by(*groups).subquery().c), len(groups)
        *unit, date = daily[:width]
        keys = [*map(self._name, unit), period_of(date, self._period, is_sqlite=self._store.is_sqlite).label("period")]
        sums = select(*keys, *map(func.sum, daily[width:])).where(self._is_exact(date)).group_by(*keys)
        return {row[:width]: row[width:] for row in connection.execute(sums)}
