"""Turns the values that a person gives an event into those of its columns."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from ...core.cameo import OWN_NAME, OwnCodes, actions
from ...core.errors import InputError
from ...core.records import NO_COUNTRY, NUMBERS
from ...core.store.event_tables import PLACE
from ...formats.dates import read_date
from ...lexicon.gazetteer import Place, load_gazetteer
from ...query.names.actions import codes_labelled
from ...query.names.actors import ANYWHERE, actor_codes
from ...query.names.countries import countries_named, country_codes
from ..sheets import yes_or_no

Changes = dict[str, Any]

UNKNOWN = "unknown"
"""Empties a field."""
LONGEST = 2_000
PRECISIONS = {10: "day", 7: "month", 4: "year"}
OWN_ACTOR = re.compile(r"(?:[A-Z]{3}|---)(?:[A-Z0-9]{3}){0,6}")
SLASHED = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]([0-9]{2}|[0-9]{4})")


def read_values(texts: Mapping[str, str]) -> Changes:
    """Check each field by itself. Raises `InputError`."""
    values = {}
    for name, text in texts.items():
        if len(text) > LONGEST:
            raise InputError(f"new_{name} has over {LONGEST:,} characters. Shorten it")
        try:
            is_emptied = text.lower() == UNKNOWN and name not in ("code", "mutual", "crime")
            values[name] = None if is_emptied else READERS[name](text)
        except ValueError as error:
            raise InputError(f"new_{name} is {text[:60]!r}. {error}") from None
    if len({type(values.get(name, "")) for name in ("lat", "lon")}) > 1:
        raise InputError("new_lat and new_lon go together. Give both")
    return values


def changes_of(values: Changes, country: str | None, own: OwnCodes) -> Changes:
    """The values, and those that follow from them. `country` is where the event is now said to be."""
    implied: Changes = {f"{side}_name": None for side in ("source", "target") if side in values}
    if "date" in values:
        implied["date_precision"] = PRECISIONS.get(len(values["date"] or ""))
    if "killed" in values:
        implied |= dict.fromkeys(("killed_low", "killed_high"), values["killed"])
    changes = implied | values
    if "code" in values and values["code"] not in actions():
        if values["code"] not in own:
            raise InputError(f"new_code is {values['code']!r}, which neither CAMEO nor your codes.tsv has")
        changes["code"] = own[values["code"]].stored
    if values.keys() & {"place", "place_country"}:
        place = _place(values, country)
        parts = (place.region, place.country, place.precision, place.geonames_id, place.lat, place.lon)
        changes |= dict(zip(PLACE, (place.name or None, *parts), strict=True))
        changes |= {name: values[name] for name in ("lat", "lon") if name in values}
    return changes


def _place(values: Changes, country: str | None) -> Place:
    """A town is looked for in the country that is given, else in the event's own, else anywhere."""
    gazetteer, name, given = load_gazetteer(), values.get("place"), values.get("place_country")
    town, _, last = (part.strip() for part in (name or "").rpartition(","))
    if town and len(codes := country_codes(last)) == 1 and given in (None, codes[0]):
        name, given = town, codes[0]
    if name and not given and len(codes := countries_named(name)) == 1:
        name, given = None, codes[0]
    whole = gazetteer.country(given if "place_country" in values else given or country)
    if not name:
        return whole or Place("")
    found = gazetteer.lookup(name)
    within = [place for place in found if whole and place.country == whole.country]
    if within or (found and not whole):
        return (within or found)[0]
    if found and not given:
        raise InputError(f"{name[:60]} is not known in {whole and whole.name}. Give new_place_country too")
    return Place(name, country=whole.country, precision="country") if whole else Place(name)


def _date(text: str) -> str:
    if (parts := SLASHED.fullmatch(text)) and (len(parts[3]) == 2 or max(int(parts[1]), int(parts[2])) <= 12):
        raise ValueError("It could be read in two ways. Write it as 2020-04-03")
    try:
        return read_date(text)[:10]
    except InputError:
        raise ValueError("Write a date as 2020-04-03, 2020-04 or 2020") from None


def _actor(text: str) -> str:
    text = text.removeprefix("'")
    codes = actor_codes(text) or ([text] if OWN_ACTOR.fullmatch(text) else [])
    if len(codes) != 1:
        raise ValueError("Give one actor's code, such as KENCOP, or its name, such as Kenya police")
    return codes[0].replace(ANYWHERE, NO_COUNTRY)


def _code(text: str) -> str:
    """A spreadsheet drops the leading zero. It is put back where only one code can be meant."""
    text = text.removeprefix("'").removesuffix(".0")
    written = [text, f"0{text}"] if text.isdecimal() else codes_labelled(text)[-1:]
    match [code for code in written if code in actions()]:
        case [root, other]:
            raise ValueError(f"Write {root.ljust(3, '0')} or '{other}, with an apostrophe to keep its zero")
        case [code]:
            return code.ljust(3, "0")
    if not re.fullmatch(OWN_NAME, text.upper()):
        raise ValueError("Give a CAMEO code, such as 190, its label, or a code of your own")
    return text.upper()


def _country(text: str) -> str:
    if len(codes := country_codes(text)) != 1:
        raise ValueError("Give one country's name or ISO code, such as MLI")
    return codes[0]


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}(\.0)?|[0-9]{1,3}(,[0-9]{3}){1,2}", text):
        raise ValueError(f"Give a whole number, or {UNKNOWN}")
    return int(text.removesuffix(".0").replace(",", ""))


def _flag(text: str) -> bool:
    if (answer := yes_or_no(text)) is None:
        raise ValueError("Write yes or no")
    return answer


def _degrees(most: int) -> Callable[[str], float]:
    def read(text: str) -> float:
        degrees = float(text.replace(",", ".")) if re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", text) else math.inf
        if abs(degrees) > most:
            raise ValueError(f"Give degrees from -{most} to {most}")
        return degrees

    return read


READERS: Mapping[str, Callable[[str], Any]] = {
    "date": _date,
    "code": _code,
    "place_country": _country,
    "lat": _degrees(90),
    "lon": _degrees(180),
    **dict.fromkeys(("source", "target"), _actor),
    **dict.fromkeys(NUMBERS, _count),
    **dict.fromkeys(("mutual", "crime"), _flag),
    **dict.fromkeys(("place", "source_name", "target_name", "headline", "url"), str),
}
