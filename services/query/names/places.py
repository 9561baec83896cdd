"""What the name of a place means, written as the pages show it or as the gazetteer knows it."""

from typing import NamedTuple

from ...lexicon.gazetteer import load_gazetteer
from .countries import countries_named, country_codes, country_name, is_country


class Meaning(NamedTuple):
    names: frozenset[str]
    """Spellings of a town, a region or a country's code. With none, all of the countries is meant."""
    countries: tuple[str, ...]
    """With none, the names are meant in any country."""
    is_known: bool


def place_name(place: str | None, country: str | None) -> str:
    """`Gao, Mali`, or `Mali` alone for the country."""
    return ", ".join(dict.fromkeys(filter(None, (place, country_name(country)))))


def place_meaning(text: str) -> Meaning:
    """A country's name means the country. `Georgia, United States` is the state."""
    if countries := countries_named(text):
        return Meaning(frozenset(), tuple(countries), True)
    name, _, last = (part.strip() for part in text.rpartition(","))
    if not (name and (countries := country_codes(last))):
        name = text
    found = [place for place in load_gazetteer().lookup(name) if not countries or place.country in countries]
    spellings = {name, name.title(), name.upper(), *(place.name for place in found[:1])}
    return Meaning(frozenset(spellings), tuple(countries), bool(found) or is_country(name.upper()))
