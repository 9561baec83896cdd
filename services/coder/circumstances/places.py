"""The places that a happening may have, each with the evidence for it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...core.cameo import CONFLICT
from ...core.gists import likenesses
from ...core.marks import overlap
from ...lexicon.gazetteer import Place, key_of, load_gazetteer
from ...text.analysis import LEAD, Analysis
from ...text.places import PlaceName, inside, read_place_name
from ..accounts import Account
from ..happenings import MOST_ACCOUNTS, Happening
from ..scoring import FAR, Choices, Features
from .told import told_places

BEFORE, AFTER = 2, 2
"""Sentences around an account whose places it may take, if it is protest, coercion or violence."""
FAMOUS = 1_000_000
SOMEWHERE = (*CONFLICT, "04", "057", "06", "07", "08", "09", "15")
"""The codes of acts that are done in a place."""
ANYWHERE = "*"
MOST_NAMESAKES, MOST_COUNTRIES = 3, 3
AT = ("IN", "NEAR", "AT", "OUTSIDE", "INSIDE", "ACROSS", "AROUND", "THROUGHOUT", "OFF")
_NO_EVIDENCE = {
    "told": 0.0,
    "told_first": 0.0,
    "is_target": 0.0,
    "characters_away": FAR,
    "sentences_back": FAR,
    "sentences_on": FAR,
    "lead_sentence": FAR,
    "told_sentences_away": FAR,
    "unlikeness": FAR,
    "after_at": 0.0,
    "inside_named_area": 0.0,
    "namesake_rank": FAR,
    "own_name": 0.0,
    "size": 0.0,
}

Options = dict[Place | None, Features]


class Places:
    """The places of one article."""

    def __init__(self, analysis: Analysis, happenings: Sequence[Happening]) -> None:
        self._analysis, self._happenings = analysis, happenings
        accounts = [account for happening in happenings for account in happening.accounts]
        self._told = {account: told_places(analysis, account) for account in accounts}
        self._sure = [(account, found) for account in accounts if account.weight > 0.5 for found in self._told[account]]
        conflicts = (account for account in accounts if account.weight > 0.5 and account.code.startswith(CONFLICT))
        self._elsewhere = [(one, self._told[one][0]) for one in conflicts if self._told[one]][:MOST_ACCOUNTS]
        self._told_names = Counter(key_of(found.name) for _, found in self._sure)

    @cached_property
    def _countries(self) -> list[str]:
        return [country for country, _ in self._analysis.votes.most_common(MOST_COUNTRIES)]

    @cached_property
    def _named(self) -> Counter[object]:
        """How many of the names of the opening and of the acts are in each country, and in each country and region."""
        opening = (found for n in range(min(2 * LEAD, len(self._analysis.texts))) for found in self._analysis.places(n))
        names = (*(found for _, found in self._sure), *opening)
        places = {found.name: found.places[0] for found in names if found.places}.values()
        regions = ((place.country, place.region) for place in places if place.region)
        return Counter([*(place.country for place in places), *regions, *(ANYWHERE for _ in places)])

    def choices(self) -> Choices[Happening, Place | None]:
        """Mere words have a place only if the article says where they were said."""
        for happening in self._happenings:
            if happening.main.code.startswith(SOMEWHERE) or any(map(self._told.get, happening.accounts)):
                yield happening, self._options(happening)

    def _options(self, happening: Happening) -> Options:
        """No place at all, the places around its accounts, the dateline, and the countries in question."""
        analysis, evidence = self._analysis, self._evidence(happening)
        homes = [
            {one.code.country for account in happening.accounts for one in getattr(account, side) if one.code} - {None}
            for side in ("sources", "targets")
        ]
        told = [place for place, found in evidence.items() if place and found["told"]]
        countries = [*self._countries, *sorted(homes[0] | homes[1]), *(place.country for place in told)]
        wider = map(load_gazetteer().country, [*countries, analysis.outlet_country])
        for place in (analysis.dateline, *wider):
            evidence.setdefault(place and replace(place, weight=0), dict(_NO_EVIDENCE))
        shared = happening.features(analysis) | self._what_is_told(happening, told)
        return {place: shared | found | self._fit(place or Place(""), homes, told) for place, found in evidence.items()}

    def _what_is_told(self, happening: Happening, told: list[Place]) -> Features:
        analysis = self._analysis
        unknown = [found for account in happening.accounts for found in self._told[account] if not found.places]
        return {
            "code": int(happening.main.code[:3]),
            "most_exact_told": max((place.exactness() for place in told), default=-1),
            "tells_unknown": len(unknown),
            "tells_here": any(self._means_here(found) for found in unknown),
            "has_dateline": analysis.dateline is not None,
        }

    def _means_here(self, found: PlaceName) -> bool:
        return not self._analysis.lexicon.vocabulary.here.isdisjoint(found.name.upper().split()[-1:])

    def _fit(self, place: Place, homes: list[set[str | None]], told: list[Place]) -> Features:
        """How well the place suits the rest of the article."""
        analysis, dateline, votes = self._analysis, self._analysis.dateline, self._analysis.votes
        return {
            "exactness": place.exactness() if place.name else -1,
            "votes": votes[place.country or ""] / max(votes.total(), 1),
            "all_votes": votes.total(),
            "named_in_country": self._named[place.country] / max(self._named[ANYWHERE], 1),
            "named_in_region": self._named[place.country, place.region or ""],
            "told_in_article": self._told_names[key_of(place.name)],
            "sources_home": place.country in homes[0],
            "targets_home": place.country in homes[1],
            "outlets_home": place.country is not None and place.country == analysis.outlet_country,
            "datelines_country": dateline is not None and dateline.country == place.country,
            "is_dateline": dateline is not None and replace(dateline, weight=0) == place,
            "holds_told": any(other != place and place.holds(other) for other in told),
            "within_told": any(other != place and other.holds(place) for other in told),
        }

    def _evidence(self, happening: Happening) -> Options:
        analysis = self._analysis
        evidence: Options = {None: dict(_NO_EVIDENCE)}

        def least(found: PlaceName, number: int, **values: float) -> None:
            for about in self._meanings(found, number, evidence):
                about.update({name: min(about[name], value) for name, value in values.items()})

        for number in range(min(LEAD, len(analysis.texts)) if happening.is_conflict else 0):
            for found in analysis.places(number):
                least(found, number, lead_sentence=number)
        others = [pair for pair in self._elsewhere if happening.is_conflict and pair[0] not in happening.accounts]
        alike = likenesses(happening.gist, [account.gist for account, _ in others])
        for (account, found), likeness in zip(others, alike, strict=True):
            away = abs(account.number - happening.main.number)
            least(found, account.number, told_sentences_away=away, unlikeness=1 - likeness)
        for account in happening.accounts[:MOST_ACCOUNTS]:
            for at, found in enumerate(self._told[account]):
                for about in self._meanings(found, account.number, evidence, self._told[account]):
                    about["told"] += account.weight
                    about["told_first"] += not at
            for found in self._targets(account):
                for about in self._meanings(found, account.number, evidence):
                    about["is_target"] = 1
            before, after = (BEFORE, AFTER) if happening.is_conflict else (0, 0)
            for number in range(max(account.number - before, 0), min(account.number + after + 1, len(analysis.texts))):
                for found in analysis.places(number):
                    if number == account.number:
                        least(found, number, characters_away=account.distance(found.span))
                    elif number < account.number:
                        least(found, number, sentences_back=account.number - number)
                    else:
                        least(found, number, sentences_on=number - account.number)
        return evidence

    def _targets(self, account: Account) -> list[PlaceName]:
        sentence = self._analysis.sentence(account.number)
        return [read_place_name(sentence, one.span) for one in account.targets if one.code and not one.code.role]

    def _meanings(
        self, found: PlaceName, number: int, evidence: Options, beside: Sequence[PlaceName] = ()
    ) -> Iterator[Features]:
        """The evidence for each of the name's likeliest meanings, with what the name itself says for it."""
        others = (other for other in (*beside, *self._analysis.places(number)) if not overlap(other.span, found.span))
        within = inside(found.places, tuple(area for other in others for area in other.places))
        meant = within or self._borne_out(found, number)
        ranked = sorted(meant, key=lambda place: place.country not in self._countries)
        for place in dict.fromkeys([*ranked[:MOST_NAMESAKES], *meant[:1]]):
            about = evidence.setdefault(replace(place, weight=0), dict(_NO_EVIDENCE))
            about["after_at"] = about["after_at"] or found.preposition in AT
            about["inside_named_area"] = about["inside_named_area"] or place in within
            about["namesake_rank"] = min(about["namesake_rank"], found.places.index(place))
            about["own_name"] = key_of(place.name) == key_of(found.name)
            about["size"] = math.log10(max(place.weight, 0) + 1)
            yield about

    def _borne_out(self, found: PlaceName, number: int) -> Sequence[Place]:
        """A name that towns of several countries share means none in a country to which nothing else points."""
        if len({place.country for place in found.places}) < 2:
            return found.places
        analysis, name = self._analysis, key_of(found.name)
        sentences = map(analysis.sentence, {number, *range(min(2 * LEAD, len(analysis.texts)))})
        codes = (m.code for one in sentences for m in one.mentions if key_of(one.text[m.start : m.end]) != name)
        countries = {code.country for code in codes} | {analysis.dateline and analysis.dateline.country}
        if not any(countries):
            return found.places
        countries.add(analysis.outlet_country)
        return [place for place in found.places if place.country in countries or place.weight >= FAMOUS]

    def sharpened(self, happening: Happening, place: Place | None) -> Place | None:
        """A town that one of its sentences puts it in, within the area chosen. Failing that, a name with no entry."""
        if place and place.precision != "city":
            for account in (account for account in happening.accounts if account.weight > 0.5 and self._told[account]):
                beside = (found for found in self._analysis.places(account.number) if self._follows(found, account))
                for found in (*self._told[account], *beside):
                    if (
                        found.places
                        and (town := next(filter(place.holds, found.places), None))
                        and town.precision == "city"
                    ):
                        return replace(town, weight=0)
        return self._with_unknown_name(happening, place)

    def _follows(self, found: PlaceName, account: Account) -> bool:
        """Whether it goes on from the place that is told: "in Qarrow and in Aleppo"."""
        return 0 <= found.span[0] - self._told[account][-1].span[1] <= len(" and in ")

    def _with_unknown_name(self, happening: Happening, place: Place | None) -> Place | None:
        """Where no town is known, a name that the gazetteer lacks stays as text, in the area around it."""
        if place and place.precision == "city":
            return place
        for account in happening.accounts:
            for found in self._told[account][:1] if account.weight > 0.5 else ():
                is_elsewhere = place is not None and all(other.country != place.country for other in found.places)
                if (is_elsewhere or not found.places) and self._is_proper_name(found, account.number):
                    name = found.name.title() if found.name.isupper() or found.name.islower() else found.name
                    return replace(place, name=name, geonames_id=None) if place else Place(name)
        return place

    def _is_proper_name(self, found: PlaceName, number: int) -> bool:
        sentence, (first, *_) = self._analysis.sentence(number), found.name.upper().split()
        follows = sentence.word(sentence.word_at(found.span[0]) - 1) in sentence.vocabulary.before_places
        is_titled = sentence.headline and not sentence.text.isupper()
        is_written_so = follows and not is_titled and (found.name[0].isupper() or not sentence.capitals)
        is_wide = any(place.precision != "city" or place.weight >= FAMOUS for place in found.places)
        return is_written_so and not (is_wide or first in sentence.vocabulary.common or self._means_here(found))
