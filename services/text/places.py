"""Finds the names of places in a sentence, whatever its case, and what each may mean."""

from collections.abc import Iterator

import msgspec

from ..core.marks import Span, overlap
from ..lexicon.gazetteer import Place, key_of, load_gazetteer
from .sentence import LONGEST, Sentence

_LONGEST_NAME = 4  # Words.


class PlaceName(msgspec.Struct, frozen=True):
    span: Span
    name: str
    places: tuple[Place, ...]
    """The likeliest first. Empty if the gazetteer lacks the name."""
    preposition: str = ""


def find_place_names(sentence: Sentence) -> Iterator[PlaceName]:
    """The known names that follow a preposition, or another such name and a comma: `in Tripoli, Lebanon`."""
    vocabulary, words = sentence.vocabulary, sentence.words
    preposition, reached = "", sentence.opening
    for index in range(sentence.opening, min(len(words), LONGEST)):
        if index < reached:
            continue
        may_be_name = words[index] not in vocabulary.before_places and (
            index in sentence.capitals or not sentence.capitals
        )
        if preposition and may_be_name and (found := _name_at(sentence, index, len(words))):
            yield msgspec.structs.replace(found, preposition=preposition)
            reached = sentence.word_at(found.span[1])
            goes_on = "," in sentence.tokens.gaps[reached] or sentence.word(reached) == "AND"
            preposition, reached = preposition if goes_on else "", reached + (sentence.word(reached) == "AND")
        elif words[index] in vocabulary.before_places:
            preposition = words[index]
        elif words[index] not in vocabulary.around_places:
            preposition = ""


def read_place_name(sentence: Sentence, span: Span) -> PlaceName:
    """What words that are said to be a place mean: the first known name that they are in or hold, if any."""
    first, stop = map(sentence.word_at, span)
    found = (_name_at(sentence, index, len(sentence.words)) for index in range(max(first - 1, 0), stop))
    return next((name for name in found if name and overlap(name.span, span)), None) or PlaceName(
        span, sentence.text[slice(*span)], ()
    )


def qualified_country(sentence: Sentence, first: int, stop: int) -> str | None:
    """The country of a town whose region or country follows it: "Birmingham, Ala."."""
    if not sentence.tokens.gaps[stop].startswith(",") or stop == len(sentence.words):
        return None
    area = _name_at(sentence, stop, len(sentence.words))
    towns = inside(load_gazetteer().lookup(sentence.written(first, stop)), area.places) if area else ()
    return towns[0].country if towns else None


def inside(places: tuple[Place, ...], areas: tuple[Place, ...]) -> tuple[Place, ...]:
    """Those of the places that lie in one of the regions or countries among the areas."""
    wide = [area for area in areas if area.precision != "city"]
    return tuple(place for place in places if any(area != place and area.holds(place) for area in wide))


def _name_at(sentence: Sentence, first: int, limit: int) -> PlaceName | None:
    """The longest known name that starts here. A region's own name is not the short name of a town in it."""
    stop = first + 1
    while stop < min(first + _LONGEST_NAME, limit) and sentence.joined(stop):
        stop += 1
    if (
        sentence.words[first] in sentence.vocabulary.common
        or sentence.words[first] in sentence.vocabulary.around_places
    ):
        shortest = first + 2 - (sentence.tokens.written[first] in ("US", "U.S."))
    else:
        shortest = first + 1
    for end in range(stop, shortest - 1, -1):
        if places := load_gazetteer().lookup(name := sentence.written(first, end)):
            areas = tuple(place for place in places if key_of(place.name) == key_of(name))
            short_for = [town for town in inside(places, areas) if town not in areas]
            span = sentence.tokens.starts[first], sentence.tokens.ends[end - 1]
            return PlaceName(span, name, tuple(place for place in places if place not in short_for))
    return None
