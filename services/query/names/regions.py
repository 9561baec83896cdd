"""Groups of countries: those that are built in, and those that a user keeps in the database."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from sqlalchemy import Connection, delete, insert, or_, select
from sqlalchemy.sql import ColumnElement

from ...core.errors import NotFoundError, SettingError
from ...core.store.database import lock
from ...core.store.event_tables import regions
from ...core.store.watches import load_watches
from ...lexicon.gazetteer import key_of
from .countries import country_codes

LONGEST_NAME = 100


@cache
def builtin_regions() -> Mapping[str, list[str]]:
    listed = tomllib.loads(files(__package__).joinpath("regions.toml").read_text(encoding="utf-8"))

    def countries(member: str) -> set[str]:
        return set().union(*map(countries, listed[member])) if member in listed else set(member.split())

    return {name: sorted(countries(name)) for name in listed}


def builtin_countries(region: str) -> list[str]:
    """None where the name is not built in. Case, accents, blanks and hyphens do not matter."""
    return next((found for name, found in builtin_regions().items() if _key(name) == _key(region)), [])


def own_regions(connection: Connection) -> dict[str, list[str]]:
    found = defaultdict(list)
    for row in connection.execute(select(regions).order_by(regions.c.key, regions.c.country)):
        found[row.name].append(row.country)
    return dict(found)


def all_regions(connection: Connection) -> dict[str, list[str]]:
    """The user's own come first, and take the place of any that are built in under the same name."""
    own = own_regions(connection)
    taken = set(map(_key, own))
    return own | {name: found for name, found in builtin_regions().items() if _key(name) not in taken}


def region_named(connection: Connection, region: str) -> list[str]:
    """Its countries, or none where there is no such region."""
    return next((found for name, found in all_regions(connection).items() if _key(name) == _key(region)), [])


def in_region(country: ColumnElement[str], region: str) -> ColumnElement[bool]:
    own = select(regions.c.country).where(regions.c.key == _key(region))
    return or_(country.in_(own), country.in_(builtin_countries(region)) & ~own.exists())


def add_region(connection: Connection, name: str, members: Iterable[str]) -> list[str]:
    """Define a region by countries and other regions, in place of any of that name. Returns its countries."""
    name = " ".join(name.split())
    if not _key(name) or "," in name or not name.isprintable() or len(name) > LONGEST_NAME:
        raise SettingError(f"A region's name needs a letter, and takes no comma and at most {LONGEST_NAME} characters.")
    listed = ",".join([members] if isinstance(members, str) else members).split(",")
    countries = sorted({country for member in listed for country in _countries_of(connection, member.strip())})
    lock(connection, "regions")
    connection.execute(delete(regions).where(regions.c.key == _key(name)))
    connection.execute(insert(regions), [{"key": _key(name), "name": name, "country": code} for code in countries])
    return countries


def remove_region(connection: Connection, name: str) -> None:
    if not (name.isprintable() and connection.execute(delete(regions).where(regions.c.key == _key(name))).rowcount):
        raise NotFoundError(f"You have defined no region {name[:LONGEST_NAME]!r}. `eventmill region list` shows them.")
    for watch in load_watches(connection) if not builtin_countries(name) else ():
        if _key(name) in map(_key, watch.filters.get("region", ())):
            raise SettingError(f"The watch {watch.name} needs that region. Change or remove it first.")


def _countries_of(connection: Connection, member: str) -> list[str]:
    if member.isprintable() and (found := country_codes(member) or region_named(connection, member)):
        return found
    raise SettingError(f"{member[:LONGEST_NAME]!r} is no country or region. Give a name or a code, such as MLI.")


def _key(name: str) -> str:
    """`South-eastern Asia` is also `Southeast Asia`."""
    return key_of(name).replace("SOUTHEASTERN", "SOUTHEAST")
