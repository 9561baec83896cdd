"""A quick first test of events and stories against watches: most watches are on one part of the world."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from ..core.store.database import rows_in
from ..core.store.event_tables import events, reports
from ..core.store.story_tables import country_tags, members
from ..core.store.watches import Kind
from .filters import Filters
from .names.places import place_meaning
from .names.regions import region_named

_NAMING = ("source", "target", "place", "place_region", "place_country")
_OF_EVENTS = select(events.c.id, *events.c[_NAMING])
_OF_STORIES = select(members.c.story_id, *reports.c[_NAMING]).join(reports, reports.c.document == members.c.document)
_TAGS = select(members.c.story_id, country_tags.c.country).join(
    country_tags, country_tags.c.document == members.c.document
)


class Scope(NamedTuple):
    """No row passes its watch unless it has one of these names, or a country of these regions. Empty, it bars none."""

    names: frozenset[str] = frozenset()
    regions: tuple[str, ...] = ()

    def wanted(self, connection: Connection) -> frozenset[str]:
        """A user's region can change at any time."""
        return self.names.union(*(region_named(connection, region) for region in self.regions))


def scope_of(filters: Filters) -> Scope:
    """A row must pass every filter, so any one will do."""
    if filters.place_country:
        return Scope(frozenset(map(str.upper, filters.place_country)))
    if filters.place:
        meanings = map(place_meaning, filters.place)
        return Scope(frozenset(name for meaning in meanings for name in meaning.names or meaning.countries))
    if filters.region:
        return Scope(regions=filters.region)
    countries = () if filters.whole_events else filters.country or filters.source_country or filters.target_country
    return Scope(frozenset(map(str.upper, countries)))


def rows_by_name(connection: Connection, kind: Kind, ids: Sequence[Any]) -> dict[str, set[Any]]:
    """Those of the ids that have each place, or each country as that of a place, an actor or a tag."""
    query = _OF_EVENTS if kind == "events" else _OF_STORIES
    found = defaultdict(set)
    for id, source, target, *places in rows_in(connection, query, query.selected_columns[0], ids):
        for name in filter(None, (source and source[:3], target and target[:3], *places)):
            found[name].add(id)
    for id, country in rows_in(connection, _TAGS, members.c.story_id, ids) if kind == "stories" else ():
        found[country].add(id)
    return found
