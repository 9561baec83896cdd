"""What a filter could be given, for someone who has begun to type."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from sqlalchemy import Connection, func, select

from ..core.cameo import actions
from ..core.records import NO_COUNTRY, State
from ..core.store.event_tables import events
from ..core.store.input_tables import inputs
from ..core.store.own_codes import stored_codes
from ..core.store.schema import documents
from ..lexicon.words import words
from .conditions import Column
from .names.actions import plain_label
from .names.actors import ANYWHERE, actor_name, named_codes
from .names.countries import country_name
from .names.places import place_name
from .names.regions import all_regions, builtin_regions

MOST_CHOICES = 12


def choices(connection: Connection, name: str, typed: str) -> list[str]:
    """Those with a word that begins with each word typed. What the database has comes first, the commonest leading."""
    starts = [f" {word}" for word in words(typed)]

    def fitting() -> Iterator[str]:
        seen = set()
        for choice in SOURCES[name](connection):
            if choice not in seen:
                seen.add(choice)
                folded = " " + " ".join(words(choice))
                if all(start in folded for start in starts):
                    yield choice

    return list(islice(fitting(), MOST_CHOICES))


def _commonest(connection: Connection, *columns: Column) -> list[tuple[str, ...]]:
    query = select(*columns).where(columns[0].is_not(None)).group_by(*columns)
    return list(map(tuple, connection.execute(query.order_by(func.count().desc(), *columns))))


def _stored(column: Column) -> Callable[[Connection], Iterator[str]]:
    return lambda connection: (value for (value,) in _commonest(connection, column))


def _actors(connection: Connection) -> Iterator[str]:
    for side in ("source", "target"):
        yield from (actor_name(code) for code in _stored(events.c[side])(connection) if code != NO_COUNTRY)
    for side in ("source_name", "target_name"):
        yield from (name for name in _stored(events.c[side])(connection) if "," not in name)
    yield from map(actor_name, named_codes())
    yield from _countries(connection)


def _countries(connection: Connection) -> Iterator[str]:
    yield from map(country_name, _stored(events.c.place_country)(connection))
    everywhere = {code for countries in builtin_regions().values() for code in countries}
    yield from sorted(map(actor_name, everywhere))


def _places(connection: Connection) -> Iterator[str]:
    for level in (events.c.place, events.c.place_region):
        yield from (place_name(*place) for place in _commonest(connection, level, events.c.place_country))
    yield from _countries(connection)


def _codes(connection: Connection) -> Iterator[str]:
    yield from stored_codes(connection)
    yield from (plain_label(action.label) for action in actions().values())


def _roles(_: Connection) -> Iterator[str]:
    return (actor_name(code) for code in named_codes() if code.startswith(ANYWHERE))


SOURCES: Mapping[str, Callable[[Connection], Iterator[str]]] = {
    **dict.fromkeys(("actor", "source", "target"), _actors),
    **dict.fromkeys(("country", "source_country", "target_country", "place_country"), _countries),
    **dict.fromkeys(("role", "source_role", "target_role"), _roles),
    "place": _places,
    "region": lambda connection: iter(all_regions(connection)),
    "code": _codes,
    "outlet": _stored(documents.c.outlet),
    "language": _stored(documents.c.language),
    "input": _stored(inputs.c.name),
    "state": lambda _: iter(State),
}
"""The filters that have choices."""
