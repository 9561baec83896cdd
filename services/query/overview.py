"""Events added up by date, by place and by pair of actors."""

from sqlalchemy import func, select

from ..core.store.event_tables import events
from .conditions import Column
from .kinds import Row
from .selection import Selection

QUAD_CLASSES = ("verbal_cooperation", "material_cooperation", "verbal_conflict", "material_conflict")
_COUNT = func.count().label("events")
_MEAN = func.avg(events.c.goldstein).label("goldstein")


def count_by_quad_class() -> list[Column]:
    return [func.count().filter(events.c.quad_class == at).label(name) for at, name in enumerate(QUAD_CLASSES, 1)]


def by_date(selected: Selection) -> list[Row]:
    """One row for each date as it is written, the vague ones and None among them."""
    query = selected.select(events.c.date, _COUNT, *count_by_quad_class(), _MEAN).group_by(events.c.date)
    return list(map(dict, selected.connection.execute(query).mappings()))


def top_places(selected: Selection, limit: int | None = None) -> list[Row]:
    """A whole country is a place with no coordinates."""
    return _commonest(selected, [events.c[name] for name in ("place", "place_country", "lat", "lon")], limit)


def top_pairs(selected: Selection, limit: int) -> list[Row]:
    return _commonest(selected, [events.c.source, events.c.target], limit)


def _commonest(selected: Selection, keys: list[Column], limit: int | None) -> list[Row]:
    """Of the groups whose first two keys are known."""
    if not selected.is_everything:  # Else SQLite would follow the keys' index, and look up every event to filter it.
        keys = [func.coalesce(key, key).label(key.name) for key in keys]
    groups = selected.select(*keys, _COUNT, _MEAN).group_by(*keys).subquery()
    first, second = list(groups.c)[:2]
    query = (
        select(groups).where(first.is_not(None), second.is_not(None)).order_by(groups.c.events.desc(), first, second)
    )
    return list(map(dict, selected.connection.execute(query.limit(limit)).mappings()))
