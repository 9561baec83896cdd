"""Events added up by date, by place and by pair of actors. A filter opens exactly what each row counts."""

from sqlalchemy import and_, func, select, true, union_all

from ..core.store.event_tables import events
from .conditions import Column
from .filters import Filters
from .joins import unindexed
from .kinds import Row
from .selection import Selection
from .sides import directed, sides_of

QUAD_CLASSES = ("verbal_cooperation", "material_cooperation", "verbal_conflict", "material_conflict")
_COUNT = func.count().label("events")
_SCORE = func.sum(events.c.goldstein).label("score")
_MEAN = func.avg(events.c.goldstein).label("goldstein")


def count_by_quad_class() -> list[Column]:
    return [func.count().filter(events.c.quad_class == at).label(name) for at, name in enumerate(QUAD_CLASSES, 1)]


def by_date(selected: Selection) -> list[Row]:
    """One row for each date as it is written, the vague ones and None among them."""
    scored = func.count(events.c.goldstein).label("scored")
    query = selected.select(events.c.date, _COUNT, *count_by_quad_class(), _MEAN, scored).group_by(events.c.date)
    return list(map(dict, selected.connection.execute(query).mappings()))


def by_place(selected: Selection) -> list[Row]:
    """Commonest first. A whole country is a place with no coordinates, and an unknown place has no country either."""
    keys = _grouping(selected, "place", "place_country", "lat", "lon")
    groups = selected.select(*keys, _COUNT).group_by(*keys).subquery()
    query = select(groups).order_by(groups.c.events.desc(), groups.c.place.nulls_last(), groups.c.lat)
    return list(map(dict, selected.connection.execute(query).mappings()))


def top_pairs(selected: Selection, filters: Filters, limit: int) -> list[Row]:
    """A mutual event counts in each direction that passes the filters, which must be those of the selection."""
    stored, turned = (and_(true(), *directed(filters, *sides_of(events, way))) for way in ("stored", "reversed"))
    counted_already = unindexed(and_(stored, events.c.source == events.c.target))
    source, target = _grouping(selected, "source", "target")
    groups = selected.select(source, target, _COUNT, _SCORE).group_by(source, target)
    ahead = groups.where(unindexed(stored))
    back = groups.where(events.c.mutual, unindexed(turned), ~counted_already).subquery()
    both = union_all(ahead, select(back.c.target, back.c.source, back.c.events, back.c.score)).subquery()
    pair, count = (both.c.source, both.c.target), func.sum(both.c.events)
    query = select(*pair, count, func.sum(both.c.score)).where(*(side.is_not(None) for side in pair)).group_by(*pair)
    return [
        {"pair": (one, other), "events": int(total), "goldstein": (score or 0) / int(total)}
        for one, other, total, score in selected.connection.execute(query.order_by(count.desc(), *pair).limit(limit))
    ]


def _grouping(selected: Selection, *names: str) -> list[Column]:
    """Under a filter SQLite must not follow the index of these columns, and look up every event to filter it."""
    columns: list[Column] = [events.c[name] for name in names]
    return columns if selected.is_everything else [func.coalesce(key, key).label(key.name) for key in columns]
