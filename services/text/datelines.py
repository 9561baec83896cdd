"""The place that a news agency puts before an article's first words: `KAMPALA, Nov 18 (Reuters) -`."""

import re

import msgspec

from ..lexicon.gazetteer import Place, load_gazetteer
from ..lexicon.vocabulary import Vocabulary
from ..lexicon.words import plain
from .places import inside

_PLACE = r"[A-Z][A-Za-z.']+(?:[ -][A-Z][A-Za-z.']+|[ -][a-z]{2,3}(?=[ -][A-Z])){0,3}"
_REGION_OR_DAY = r" ?[,/] ?[A-Z0-9][\w.' ]{1,24}?"
_AGENCY = r" ?[(\[](?P<agency>[^()]{2,30})[)\]](?:,[\w. ]{3,16}?)? ?[-:]* ?"
_MARK = r" ?(?:: |--+ ?|- )| -|(?<=[A-Z]{3})-(?=[A-Z][a-z])"
_DATELINE = re.compile(
    rf"\W{{0,4}}(?P<place>{_PLACE})(?P<wider>(?:{_REGION_OR_DAY}){{0,3}})(?:{_AGENCY}|{_MARK})(?=\W{{0,4}}[A-Z0-9]|$)"
)
_CREDIT = re.compile(r"\([^()]{2,30}\) ?-+ ?")
_LONGEST = 100
_WELL_KNOWN = 50_000


class Dateline(msgspec.Struct, frozen=True):
    places: tuple[Place, ...]
    """What its name may mean. Empty where only the agency is named, or the gazetteer lacks the place."""
    end: int


def read_dateline(sentence: str, vocabulary: Vocabulary) -> Dateline | None:
    """An unknown place must be in capitals and end in a dash, or "Trump: ..." would be a dateline."""
    opening = plain(sentence[:_LONGEST])
    opening = opening.title() if opening.islower() else opening
    if credit := _CREDIT.match(opening):
        return Dateline((), credit.end())
    if not (match := _DATELINE.match(opening)) or match["place"].upper() in vocabulary.common:
        return None
    lookup = load_gazetteer().lookup
    areas = tuple(area for name in re.split("[,/]", match["wider"]) for area in lookup(name))
    within = inside(lookup(match["place"]), areas)
    places = within or tuple(area for area in areas if area.precision != "city") or lookup(match["place"])
    is_known = bool(within) or any(place.weight >= _WELL_KNOWN for place in places)
    shouted, mark = match["place"].isupper(), match[0].rstrip()[-1]
    is_dateline = (is_known and (shouted or mark in "-:")) or (shouted and (mark == "-" or bool(places)))
    return Dateline(places, match.end()) if is_dateline else None
