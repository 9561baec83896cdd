"""Tries a few events or stories against many watches at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ARRAY, JSON, Connection, Select, and_, any_, bindparam, case, func, literal_column, select

from ..core.store.database import Store
from ..core.store.event_tables import events
from ..core.store.story_tables import clusterers, stories
from ..core.store.watches import Kind, Watch
from .conditions import Column, Condition
from .filters import Filters
from .kinds import EVENTS
from .selection import Selection
from .stories import story_conditions

VALUES_AT_ONCE = 100
"""In the filters of one statement. A region is one value and up to 250 parameters."""
IDENTITIES: dict[Kind, Column] = {"events": events.c.id, "stories": stories.c.id}


class _Group(NamedTuple):
    """One statement, which gives a row's id and then a column for each set of filters."""

    query: Select[Any]
    asked: tuple[Filters, ...]


class Matcher:
    """Building a statement costs far more than running it, so each is kept for as long as its watches are."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._watches: dict[Kind, dict[Filters, list[int]]] = {}
        self._groups: dict[Kind, list[_Group]] = {}
        self._languages: set[str] = set()

    def use(self, watches: Sequence[Watch]) -> None:
        self._watches = {kind: defaultdict(list) for kind in IDENTITIES}
        for watch in watches:
            self._watches[watch.kind][msgspec.convert(watch.filters, Filters)].append(watch.number)
        with self._store.read() as connection:
            for kind, asked in self._watches.items():
                known = {group.asked: group for group in self._groups.get(kind, ())}
                self._groups[kind] = [known.get(part) or _group(connection, kind, part) for part in _parts(list(asked))]

    def passing(self, connection: Connection, kind: Kind, ids: Sequence[Any]) -> dict[Any, list[int]]:
        """For each of these that passes any, the numbers of the watches that it passes."""
        self._learn_languages(connection)
        found: dict[Any, list[int]] = defaultdict(list)
        for query, asked in self._groups[kind] if ids else ():
            watches = [self._watches[kind][filters] for filters in asked]
            rows: Sequence[Any] = connection.execute(query, {"ids": list(ids)}).all()
            for row in rows:
                for numbers in compress(watches, row[1:]):
                    found[row[0]] += numbers
        return found

    def _learn_languages(self, connection: Connection) -> None:
        """Words are searched by their stems in each stored language, so a new one outdates their statements."""
        languages = set(connection.scalars(select(clusterers.c.language)))
        for kind, groups in self._groups.items() if languages != self._languages else ():
            groups[:] = [_group(connection, kind, g.asked) if any(f.q for f in g.asked) else g for g in groups]
        self._languages = languages


def _parts(asked: Sequence[Filters]) -> Iterator[tuple[Filters, ...]]:
    part: list[Filters] = []
    size = 0
    for filters in asked:
        values = sum(len(value) if isinstance(value, tuple) else 1 for value in filters.given().values())
        if part and size + values > VALUES_AT_ONCE:
            yield tuple(part)
            part, size = [], 0
        part.append(filters)
        size += values
    if part:
        yield tuple(part)


def _group(connection: Connection, kind: Kind, asked: tuple[Filters, ...]) -> _Group:
    identity = IDENTITIES[kind]
    chosen: Condition
    if connection.dialect.name == "sqlite":
        chosen = identity.in_(select(func.json_each(bindparam("ids", type_=JSON)).table_valued("value").c.value))
    else:
        chosen = identity == any_(bindparam("ids", type_=ARRAY(identity.type)))
    passes = (case((_passes(connection, kind, filters), literal_column("1"))) for filters in asked)
    return _Group(select(identity, *passes).where(chosen), asked)


def _passes(connection: Connection, kind: Kind, filters: Filters) -> Condition:
    if kind == "stories":
        return and_(*story_conditions(connection, kind, filters, of_few=True))
    return Selection(connection, EVENTS, filters).passes()
