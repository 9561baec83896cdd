"""Adds the Correlates of War or the Gleditsch-Ward numbers of a row's countries, as of its date."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from ...query.filters import FilterError
from .table import Row, Table

System = Literal["cow", "gw"]

NUMBERED = {
    "source": "source_country",
    "target": "target_country",
    "place_country": "place_country",
    "country": "place_country",
}
"""The columns that begin with a country, and how their numbers' columns are named."""
TODAY = "9999"


class Membership(NamedTuple):
    number: int
    first: str
    last: str


def with_state_numbers(table: Table, system: str | None) -> Table:
    """With no system, the table as it is."""
    if not system:
        return table
    if system not in get_args(System):
        raise FilterError("country_codes", f"it must be one of {', '.join(get_args(System))}.")
    added = {f"{name}_{system}": field for field, name in NUMBERED.items() if field in table.fields}
    if not added:
        raise FilterError("country_codes", "these rows name no countries. Use it with events, reports or their panels.")
    dated_by = "period" if "period" in table.fields else "date"

    def add(row: Row) -> Row:
        date = row[dated_by]
        return row | {name: state_number(system, (row[field] or "")[:3], date) for name, field in added.items()}

    return replace(table, fields=[*table.fields, *added], rows=map(add, table.rows))


@lru_cache(maxsize=65_536)
def state_number(system: str, country: str, date: str | None) -> int | None:
    """None for what was no state then. A month or a year takes the last number in it, and no date takes today's."""
    date = date or TODAY
    for number, first, last in reversed(_memberships().get((system, country), ())):
        if first[: len(date)] <= date and date[: len(last)] <= last:
            return number
    return None


@cache
def _memberships() -> Mapping[tuple[str, str], list[Membership]]:
    lines = files(__package__).joinpath("state_numbers.tsv").read_text(encoding="utf-8").splitlines()
    found = defaultdict(list)
    for system, country, number, first, last in (line.split("\t") for line in lines if not line.startswith("#")):
        found[system, country].append(Membership(int(number), first, last))
    return dict(found)
