"""Events added up by date, by place and by pair of actors. A filter opens exactly what each row counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import and_, func, select, true, tuple_

from ..core.store.event_tables import events
from .conditions import Column
from .filters import Filters
from .joins import unindexed
from .kinds import Row
from .selection import Summed
from .sides import directed, sides_of

QUAD_CLASSES = ("verbal_cooperation", "material_cooperation", "verbal_conflict", "material_conflict")
LARGEST_GROUPS = 1_000
_COUNT = func.count().label("events")
_MEAN = func.avg(events.c.goldstein).label("goldstein")


def count_by_quad_class() -> list[Column]:
    return [func.count().filter(events.c.quad_class == at).label(name) for at, name in enumerate(QUAD_CLASSES, 1)]


def by_date(selected: Summed) -> list[Row]:
    """One row for each date as it is written, the vague ones and None among them."""
    known = func.count(events.c.goldstein).label("scored"), func.count(events.c.place_country).label("placed")
    (date,) = selected.grouping(events.c.date)
    query = selected.summed(date, _COUNT, *count_by_quad_class(), _MEAN, *known).group_by(date)
    return list(map(dict, selected.connection.execute(query).mappings()))


def by_place(selected: Summed) -> list[Row]:
    """Commonest first. A whole country is a place with no coordinates, and an unknown place has no country either."""
    keys = selected.grouping(*events.c["place", "place_country", "lat", "lon"])
    groups = selected.summed(*keys, _COUNT).group_by(*keys).subquery()
    query = select(groups).order_by(groups.c.events.desc(), groups.c.place.nulls_last(), groups.c.lat)
    return list(map(dict, selected.connection.execute(query).mappings()))


def top_pairs(selected: Summed, filters: Filters, limit: int) -> list[Row]:
    """A mutual event counts in each direction that passes the filters, which must be those of the selection.

    So a pair's events are in two groups, one for each way round that they are stored. Usually the largest groups show
    which few pairs can be at the top, and only the other groups of those need be read.
    """
    sides, sums = (events.c.source, events.c.target), _each_way(filters)
    keys = selected.grouping(*sides)
    query = selected.summed(*keys, *sums).where(*(key.is_not(None) for key in keys)).group_by(*keys)
    groups = selected.connection.execute(query.add_columns(_COUNT).order_by(_COUNT.desc()).limit(LARGEST_GROUPS)).all()
    pairs = _pairs(groups)
    if len(groups) < LARGEST_GROUPS:
        return pairs[:limit]
    unseen, least = groups[-1].events, pairs[limit - 1]["events"] if len(pairs) >= limit else 0
    if least <= 2 * unseen:
        return _pairs(selected.connection.execute(query))[:limit]
    near = {way for row in pairs if row["events"] + unseen >= least for way in (row["pair"], row["pair"][::-1])}
    if missing := sorted(near - {group[:2] for group in groups}):
        for_the_index = (side.in_(codes) for side, codes in zip(sides, zip(*missing, strict=True), strict=True))
        theirs = select(*sides, *sums).where(*for_the_index, unindexed(tuple_(*sides).in_(missing)), selected.passes())
        pairs = _pairs([*groups, *selected.connection.execute(theirs.group_by(*sides))])
    return pairs[:limit]


def _each_way(filters: Filters) -> list[Column]:
    """The count and the score of the events that pass as they are stored, and of those that pass reversed."""
    stored, turned = (and_(true(), *directed(filters, *sides_of(events, way))) for way in ("stored", "reversed"))
    counted_already = unindexed(and_(stored, events.c.source == events.c.target))
    ways = (stored, and_(events.c.mutual, turned, ~counted_already))
    return [total.filter(way) for way in ways for total in (func.count(), func.sum(events.c.goldstein))]


def _pairs(groups: Iterable[Any]) -> list[Row]:
    """Commonest first."""
    counts: Counter[tuple[str, str]] = Counter()
    scores: dict[tuple[str, str], float] = defaultdict(float)
    for source, target, ahead, ahead_score, back, back_score, *_ in groups:
        for pair, count, score in (((source, target), ahead, ahead_score), ((target, source), back, back_score)):
            if count:
                counts[pair] += count
                scores[pair] += score or 0
    ranked = sorted(counts, key=lambda pair: (-counts[pair], pair))
    return [{"pair": pair, "events": counts[pair], "goldstein": scores[pair] / counts[pair]} for pair in ranked]
