"""Countries by their ISO 3166 codes and their names."""

from ...lexicon.countries import load_countries
from ...lexicon.gazetteer import load_gazetteer


def country_name(code: str | None) -> str:
    """A code that is no country's stays as it is."""
    place = load_gazetteer().country(code)
    return place.name if place else code or ""


def is_country(code: str) -> bool:
    return len(code) == 3 and load_gazetteer().country(code) is not None


def countries_named(name: str) -> list[str]:
    """`UK` and `Britain` are GBR. `Congo` is two countries."""
    return sorted({place.country for place in load_gazetteer().lookup(name) if place.is_country and place.country})


def country_codes(text: str) -> list[str]:
    """The countries that a name or an ISO code of two or three letters means."""
    if is_country(text.upper()):
        return [text.upper()]
    if (named := countries_named(text)) or len(text) != 2:
        return named
    found = load_countries().by_alpha_2.get(text.upper())
    return [found] if found else []
