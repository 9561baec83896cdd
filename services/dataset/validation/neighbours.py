"""The events that a judge must see in order to say whether one is a duplicate."""

from ...core.cameo import NO_PARENT
from ...core.store.event_tables import events
from ...lexicon.verbs.codes import VIOLENT
from ...query.kinds import Row
from ...query.periods import first_day, shifted
from ...query.selection import Selection
from ...query.sides import starts

DAYS = 2
MOST = 5
SHOWN = ("date", "source", "code", "target", "place", "killed", "headline")


def neighbours_of(selected: Selection, event: Row) -> str | None:
    """A line for each of the likest others in the selection: of its kind, in its country, and within two days."""
    if event["date_precision"] != "day":
        return None
    root, day = event["root"] or NO_PARENT, first_day(event["date"])
    query = selected.select(events.c.id, *events.c[SHOWN]).where(
        events.c.place_country == event["place_country"],
        events.c.date.between(shifted(day, -DAYS), shifted(day, DAYS)),
        starts(events.c.code, VIOLENT if root in VIOLENT else [root]),
        events.c.id != event["id"],
    )
    others = list(selected.connection.execute(query).mappings())
    others.sort(key=lambda other: (-sum(other[name] == event[name] is not None for name in SHOWN), other["id"]))
    lines = (" | ".join(str(other[name]) for name in SHOWN if other[name] is not None) for other in others[:MOST])
    return "\n".join(lines) or None
