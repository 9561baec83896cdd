"""Turns filters into conditions in SQL, each on one table and in a form that an index can serve."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Table, and_, false, intersect, or_, select

from ..core.cameo import actions
from ..core.store.event_tables import events, meta_terms, reports
from ..core.store.inputs import brought_by, named
from ..core.store.meta import term_of
from ..core.store.schema import documents, progress
from .filters import Filters

Condition = ColumnElement[bool]
Column = ColumnElement[Any]

AFTER_ALL = "\x7f"
"""Sorts after every character of a code or a date."""
ROLE_OFFSETS = range(0, 18, 3)


def in_period(date: Column, filters: Filters) -> list[Condition]:
    """A date known only to the month or the year counts as its first day."""
    bounds = []
    if filters.since:
        bounds.append(date >= filters.since.removesuffix("-01").removesuffix("-01"))
    if filters.until:
        bounds.append(date < filters.until + AFTER_ALL)
    return bounds


def conditions(filters: Filters, coded: Table) -> dict[Table, list[Condition]]:
    """All but the period, by table. `coded` is the one whose actors, codes and places are meant."""
    found = {
        events: _any(events.c.id, filters.event),
        reports: [],
        documents: [*_origins(filters), *_meta(filters.meta)],
        progress: [*_any(progress.c.story_id, filters.story), *_any(progress.c.state, filters.state)],
    }
    found[coded] += [*_actors(filters, coded), *_actions(filters, coded), *_places(filters, coded)]
    return found


def _any(column: Column, values: Sequence[Any]) -> list[Condition]:
    return [column.in_(values)] if values else []


def _starts(column: Column, prefixes: Iterable[str]) -> Condition:
    return or_(false(), *(and_(column >= prefix, column < prefix + AFTER_ALL) for prefix in prefixes))


def _plays(column: Column, roles: Iterable[str]) -> Condition:
    """The first test of each role is the quick one. The second makes sure that it does not span two triples."""
    return or_(
        *(
            and_(column.like(f"%{role}%"), or_(*(column.like(f"{'_' * offset}{role}%") for offset in ROLE_OFFSETS)))
            for role in roles
        )
    )


def _actors(filters: Filters, coded: Table) -> Iterator[Condition]:
    source, target = coded.c.source, coded.c.target
    for sides, prefixes, countries, roles in (
        ([source, target], filters.actor, filters.country, filters.role),
        ([source], filters.source, filters.source_country, filters.source_role),
        ([target], filters.target, filters.target_country, filters.target_role),
    ):
        for test, values in ((_starts, prefixes), (_starts, countries), (_plays, roles)):
            if values:
                yield or_(*(test(side, map(str.upper, values)) for side in sides))


def _actions(filters: Filters, coded: Table) -> Iterator[Condition]:
    yield from _any(coded.c.code, filters.code)
    if filters.root:
        yield _starts(coded.c.code, filters.root)
    if filters.quad_class:
        yield or_(*(_in_class(coded.c.code, quad_class) for quad_class in filters.quad_class))


def _in_class(code: Column, quad_class: int) -> Condition:
    """A class is a run of roots, and an index gives the first rows of one range at once."""
    roots = [action.root for action in actions().values() if action.quad_class == quad_class]
    return and_(code >= min(roots), code < max(roots) + AFTER_ALL)


def _places(filters: Filters, coded: Table) -> Iterator[Condition]:
    if filters.place:
        names = sorted({spelling for name in filters.place for spelling in (name, name.title(), name.upper())})
        yield or_(*(coded.c[level].in_(names) for level in ("place", "place_region", "place_country")))
    yield from _any(coded.c.place_country, [country.upper() for country in filters.place_country])


def _origins(filters: Filters) -> Iterator[Condition]:
    yield from _any(documents.c.outlet, filters.outlet)
    yield from _any(documents.c.language, filters.language)
    if filters.document:
        yield or_(documents.c.key.in_(filters.document), documents.c.id.in_(filters.document))
    if filters.input:
        yield documents.c.number.in_(brought_by(or_(*map(named, filters.input))))


def _meta(pairs: Sequence[str]) -> Iterator[Condition]:
    """Each field is a filter of its own."""
    terms = defaultdict(list)
    for pair in pairs:
        terms[pair.partition("=")[0]].append(term_of(pair))
    if terms:
        having = (select(meta_terms.c.document).where(meta_terms.c.term.in_(either)) for either in terms.values())
        yield documents.c.number.in_(intersect(*having))
