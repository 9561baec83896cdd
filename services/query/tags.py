"""Filters on places, for documents that have no events but are tagged with the countries that they name."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Select, cast, null, select

from ..core.store.event_tables import events, reports
from ..core.store.story_tables import country_tags
from .conditions import conditions, on_places
from .filters import Filters


def asks_for_a_place(filters: Filters) -> bool:
    return filters != without_places(filters)


def asks_only_for_a_place(filters: Filters) -> bool:
    """Whether the place is all that the filters ask of a document's events."""
    if not asks_for_a_place(filters) or filters.whole_events:
        return False
    others = conditions(without_places(filters), reports)
    return not (others[reports] or others[events])


def without_places(filters: Filters) -> Filters:
    return replace(filters, place=(), place_country=(), region=(), point=())


def tagged(filters: Filters, *, mainly: bool = False) -> Select[Any]:
    """The numbers of the documents with a tag that passes. A tag is a whole country, so it passes for no town."""
    nulls = (cast(null(), reports.c[name].type).label(name) for name in ("place", "place_region", "lat", "lon"))
    tags = select(country_tags, country_tags.c.country.label("place_country"), *nulls).subquery()
    return select(tags.c.document).where(*on_places(filters, tags), *([tags.c.main] if mainly else []))
