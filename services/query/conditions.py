"""Turns filters into conditions in SQL, each on one table and in a form that an index can serve."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from sqlalchemy import FromClause, Table, and_, func, intersect, or_, select, true

from ..core.cameo import OWN_MARK, actions
from ..core.store.event_tables import events, meta_terms, reports
from ..core.store.inputs import brought_by, named
from ..core.store.meta import term_of
from ..core.store.schema import documents, progress
from .filters import Filters, PlacePrecision
from .names.places import place_meaning
from .names.regions import in_region
from .sides import AFTER_ALL, Column, Condition, Direction, on_actors, starts

__all__ = ["AFTER_ALL", "DATE_LENGTHS", "Column", "Condition", "conditions", "in_period", "on_places"]

DATE_LENGTHS = {"day": 10, "month": 7, "year": 4}
PLACE_PRECISIONS = get_args(PlacePrecision)
"""The most exact first."""


def in_period(date: Column, filters: Filters) -> list[Condition]:
    """A date known only to the month or the year counts as its first day."""
    bounds = []
    if filters.since:
        bounds.append(date >= filters.since.removesuffix("-01").removesuffix("-01"))
    if filters.until:
        bounds.append(date < filters.until + AFTER_ALL)
    return bounds


def conditions(filters: Filters, coded: Table, direction: Direction = "either") -> dict[Table, list[Condition]]:
    """All but the period, by table. `coded` is the one whose actors, codes, places and quality are meant."""
    found = {
        events: [
            *([_is_event(filters.event)] if filters.event else []),
            *_at_least(events.c.reports, filters.min_reports),
            *_at_least(events.c.independent, filters.min_independent),
        ],
        reports: [],
        documents: [*_origins(filters), *_meta(filters.meta)],
        progress: [*_any(progress.c.story_id, filters.story), *_any(progress.c.state, filters.state)],
    }
    found[coded] += [
        *on_actors(filters, coded, direction),
        *_actions(filters, coded),
        *on_places(filters, coded),
        *_quality(filters, coded),
    ]
    return found


def _any(column: Column, values: Sequence[Any]) -> list[Condition]:
    return [column.in_(values)] if values else []


def _at_least(column: Column, least: float | None) -> list[Condition]:
    return [] if least is None else [column >= least]


def _actions(filters: Filters, coded: Table) -> Iterator[Condition]:
    if filters.code:
        own = (OWN_MARK + code for code in filters.code if code not in actions())
        yield or_(coded.c.code.in_(filters.code), *(coded.c.code.endswith(end, autoescape=True) for end in own))
    if filters.root:
        yield starts(coded.c.code, filters.root)
    if filters.quad_class:
        yield or_(*(_in_class(coded.c.code, quad_class) for quad_class in filters.quad_class))


def _in_class(code: Column, quad_class: int) -> Condition:
    """A class is a run of roots, and an index gives the first rows of one range at once."""
    roots = [action.code[:2] for action in actions().values() if action.quad_class == quad_class]
    return and_(code >= min(roots), code < max(roots) + AFTER_ALL)


def on_places(filters: Filters, coded: FromClause) -> Iterator[Condition]:
    if filters.place:
        yield or_(*_named_places(filters.place, coded))
    yield from _any(coded.c.place_country, [country.upper() for country in filters.place_country])
    if filters.region:
        yield or_(*(in_region(coded.c.place_country, region) for region in filters.region))
    if filters.point:
        points = (map(float, point.split(",")) for point in filters.point)
        yield or_(*(and_(coded.c.lat == lat, coded.c.lon == lon) for lat, lon in points))


def _named_places(places: Sequence[str], coded: FromClause) -> Iterator[Condition]:
    names_within: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for meaning in map(place_meaning, places):
        if meaning.names:
            names_within[meaning.countries] |= meaning.names
        else:
            yield coded.c.place_country.in_(meaning.countries)
    for countries, names in names_within.items():
        named = or_(*(coded.c[level].in_(sorted(names)) for level in ("place", "place_region", "place_country")))
        yield and_(named, coded.c.place_country.in_(countries) if countries else true())


def _quality(filters: Filters, coded: Table) -> Iterator[Condition]:
    yield from _at_least(coded.c.confidence, filters.min_confidence)
    yield from _at_least(coded.c.killed, filters.min_killed)
    if filters.date_precision:
        yield func.length(coded.c.date) >= DATE_LENGTHS[filters.date_precision]
    if filters.place_precision:
        yield coded.c.place_precision.in_(PLACE_PRECISIONS[: PLACE_PRECISIONS.index(filters.place_precision) + 1])
    if filters.crime is not None:
        yield coded.c.crime == filters.crime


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


def _is_event(ids: Sequence[str]) -> Condition:
    """An id that was merged away finds the event that it went into."""
    merged = reports.alias("merged")
    own = select(events.c.id).where(events.c.id.in_(ids)).correlate(None)
    now = select(merged.c.event_id).where(merged.c.happening.in_(ids), merged.c.happening.not_in(own))
    return events.c.id.in_(now.union(own))
