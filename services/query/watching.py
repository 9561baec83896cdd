"""Tries a few events or stories against many watches at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ARRAY, JSON, Connection, Select, and_, any_, bindparam, case, func, literal_column, select

from ..core.store.event_tables import events
from ..core.store.story_tables import clusterers, stories
from ..core.store.watches import Kind, Watch
from .conditions import Column, Condition
from .filters import Filters
from .kinds import EVENTS
from .selection import Selection
from .stories import story_conditions
from .watch_scopes import Scope, rows_by_name, scope_of

VALUES_AT_ONCE = 100
"""In the filters of one statement. A region is one value and up to 250 parameters."""
IDENTITIES: dict[Kind, Column] = {"events": events.c.id, "stories": stories.c.id}


class _Group(NamedTuple):
    """Watches of one scope. One statement gives a row's id and then a column for each set of filters."""

    kind: Kind
    scope: Scope
    asked: tuple[Filters, ...]


class Matcher:
    """Building a statement costs far more than running it, so each is built when first needed, and kept."""

    def __init__(self) -> None:
        self._watches: dict[Kind, dict[Filters, list[int]]] = {}
        self._groups: list[_Group] = []
        self._statements: dict[_Group, Select[Any]] = {}
        self._languages: set[str] = set()

    def use(self, watches: Sequence[Watch]) -> None:
        self._watches = {kind: defaultdict(list) for kind in IDENTITIES}
        for watch in watches:
            self._watches[watch.kind][msgspec.convert(watch.filters, Filters)].append(watch.number)
        alike = defaultdict(list)
        for kind, asked in self._watches.items():
            for filters in asked:
                alike[kind, scope_of(filters)].append(filters)
        self._groups = [_Group(*key, part) for key, asked in alike.items() for part in _parts(asked)]
        self._statements = {group: self._statements[group] for group in self._groups if group in self._statements}

    def passing(self, connection: Connection, kind: Kind, ids: Sequence[Any]) -> dict[Any, list[int]]:
        """For each of these that passes any, the numbers of the watches that it passes."""
        self._learn_languages(connection)
        found: dict[Any, list[int]] = defaultdict(list)
        for group, tried in self._in_scope(connection, kind, ids):
            if (statement := self._statements.get(group)) is None:
                statement = self._statements[group] = _statement(connection, kind, group.asked)
            watches = [self._watches[kind][filters] for filters in group.asked]
            rows: Sequence[Any] = connection.execute(statement, {"ids": list(tried)}).all()
            for row in rows:
                for numbers in compress(watches, row[1:]):
                    found[row[0]] += numbers
        return found

    def _in_scope(self, connection: Connection, kind: Kind, ids: Sequence[Any]) -> Iterator[tuple[_Group, set[Any]]]:
        """Each group that any of the rows may pass, with those rows."""
        groups = [group for group in self._groups if group.kind == kind and ids]
        named = rows_by_name(connection, kind, ids) if groups else {}
        for group in groups:
            wanted = named.keys() & group.scope.wanted(connection)
            if tried := set().union(*map(named.__getitem__, wanted)) if any(group.scope) else set(ids):
                yield group, tried

    def _learn_languages(self, connection: Connection) -> None:
        """Words are searched by their stems in each stored language, so a new one outdates their statements."""
        languages = set(connection.scalars(select(clusterers.c.language)))
        if languages != self._languages:
            self._statements = {g: built for g, built in self._statements.items() if not any(f.q for f in g.asked)}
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


def _statement(connection: Connection, kind: Kind, asked: Sequence[Filters]) -> Select[Any]:
    identity = IDENTITIES[kind]
    chosen: Condition
    if connection.dialect.name == "sqlite":
        chosen = identity.in_(select(func.json_each(bindparam("ids", type_=JSON)).table_valued("value").c.value))
    else:
        chosen = identity == any_(bindparam("ids", type_=ARRAY(identity.type)))
    passes = (case((_passes(connection, kind, filters), literal_column("1"))) for filters in asked)
    return select(identity, *passes).where(chosen)


def _passes(connection: Connection, kind: Kind, filters: Filters) -> Condition:
    if kind == "stories":
        return and_(*story_conditions(connection, kind, filters, of_few=True))
    return Selection(connection, EVENTS, filters).passes()
