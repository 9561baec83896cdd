"""Refuses a word in a filter that neither eventmill nor the database knows, since it could only match nothing."""

import difflib
from collections.abc import Callable, Mapping

from sqlalchemy import Connection, select

from ..core.cameo import actions
from ..core.store.database import Store
from ..core.store.event_tables import events, reports
from ..core.store.own_codes import stored_codes
from .conditions import conditions
from .filters import FilterError, Filters, advice
from .names.actors import ANYWHERE, is_known
from .names.places import place_meaning
from .names.regions import all_regions, builtin_countries, region_named

_IS_KNOWN: Mapping[str, Callable[[str], bool]] = {
    **dict.fromkeys(("actor", "source", "target"), is_known),
    **dict.fromkeys(("country", "source_country", "target_country", "place_country"), is_known),
    **dict.fromkeys(("role", "source_role", "target_role"), lambda role: is_known(ANYWHERE + role)),
    "code": lambda code: code.isdecimal() and code[:2] in actions(),
    "pair": lambda pair: all(map(is_known, pair.split(">"))),
    "place": lambda place: place_meaning(place).is_known,
    "language": lambda language: len(language) == 2,
    "region": lambda region: bool(builtin_countries(region)),
}


def checked(store: Store, filters: Filters) -> Filters:
    """The same filters, or a `FilterError`. Call it where filters come from a user, before any row is sent."""
    if _doubtful(filters):
        with store.read() as connection:
            check(connection, filters)
    return filters


def check(connection: Connection, filters: Filters) -> None:
    for name, value in _doubtful(filters):
        _check(connection, name, value)


def _doubtful(filters: Filters) -> list[tuple[str, str]]:
    given = filters.given()
    return [(name, value) for name, known in _IS_KNOWN.items() for value in given.get(name, ()) if not known(value)]


def _check(connection: Connection, name: str, value: str) -> None:
    if name == "region" and not region_named(connection, value):
        close = difflib.get_close_matches(value.title(), all_regions(connection), n=1)
        cure = f"Did you mean {close[0]}?" if close else "`eventmill region list` shows them."
        raise FilterError(name, f"there is no region {value[:80]!r}. {cure}")
    if name == "code" and value in stored_codes(connection):
        return
    if name != "region" and not _is_stored(connection, name, value):
        cure = "It is a region: use that filter." if region_named(connection, value) else advice(name)
        raise FilterError(name, f"{value[:80]!r} is not known, and nothing in this database has it. {cure}")


def _is_stored(connection: Connection, name: str, value: str) -> bool:
    """On either side: a name that has only been a target so far is understood as a source too."""
    either = "actor" if name in ("source", "target") else name.removeprefix("source_").removeprefix("target_")
    alone = Filters(**{either: (value,)})  # type: ignore[arg-type]
    on_tables = ((table, tests) for coded in (events, reports) for table, tests in conditions(alone, coded).items())
    queries = (select(1).select_from(table).where(*tests).limit(1) for table, tests in on_tables if tests)
    return any(map(connection.scalar, queries))
