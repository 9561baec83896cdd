"""The kinds and countries that a participant may have, each with the evidence for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from ..core.actor_codes import ActorCode
from ..core.cameo import family
from ..core.marks import overlap
from ..core.records import NO_COUNTRY
from ..lexicon.mentions import Kind
from ..text.analysis import Analysis
from ..text.pronouns import PRONOUNS
from .accounts import Account, Participant
from .happenings import MOST_ACCOUNTS, Happening
from .scoring import FAR, Choices, Features

MOST_COUNTRIES = 4
ROLES = ("", "GOV", "LEG", "PTY", "JUD", "COP", "MIL", "SPY", "REB", "UAF", "CRM", "OPP", "CVL", "EDU", "BUS", "MED")
"""Those that the scorers tell apart."""
SPEAKERS = PRONOUNS | {"I", "WE", "US", "ME"}


@cache
def role_number(code: ActorCode | None) -> int:
    if not code:
        return -2
    return -1 if code.kind.home != NO_COUNTRY else ROLES.index(code.role) if code.role in ROLES else len(ROLES)


class Participants:
    """Those of one article. The same last word, as in "Mr Doe" and "Jo Doe", is a sign of the same actor."""

    def __init__(self, analysis: Analysis, accounts: Sequence[Account]) -> None:
        self._analysis = analysis
        self._account = {one: account for account in accounts for one in account.participants}
        self._word = {one: self._last_word(one) for one in self._account}
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)
        self._all_kinds: Counter[str] = Counter()
        self._countries: dict[str, Counter[str]] = defaultdict(Counter)
        self._previous: dict[Participant, Participant] = {}
        previous = None
        for one, account in self._account.items():
            self._count(one)
            if previous:
                self._previous[one] = previous
            if one in account.sources and self._word[one] not in SPEAKERS:
                previous = one

    def _last_word(self, one: Participant) -> str:
        sentence = self._analysis.sentence(self.sentence_of(one))
        return sentence.word(sentence.word_at(one.span[1]) - 1)

    def _count(self, one: Participant) -> None:
        word = self._word[one]
        if word not in SPEAKERS:
            self._kinds[word].update(kinds := _kinds_of(one))
            self._all_kinds.update(kinds)
            if one.reading and (country := one.reading.code.country):
                self._countries[word][country] += 1
                self._countries[one.reading.code.kind][country] += 1

    def _shared(self, one: Participant) -> Features:
        account, reading = self._account[one], one.reading
        mentions = [m for m in self._analysis.mentions(account.number) if overlap((m.start, m.end), one.span)]
        return {
            "root": int(family(account.code)),
            "is_source": one in account.sources,
            "is_pronoun": self._word[one] in SPEAKERS,
            "characters": one.span[1] - one.span[0],
            "marked": one.marked.chance if one.marked else -1,
            "read_role": role_number(reading.code if reading else None),
            "read_known": bool(reading and reading.known),
            "read_headed": bool(reading and reading.headed),
            "read_place": bool(reading and reading.place),
            "read_name": bool(reading and reading.name),
            "read_person": any(mention.kind is Kind.PERSON for mention in mentions),
            "read_country": bool(reading and reading.code.country),
        }

    def kind_choices(self, happenings: Sequence[Happening]) -> Choices[Participant, ActorCode]:
        """A user's own entry always stands."""
        for happening in happenings:
            for one in (one for one in happening.participants if not one.reading or one.reading.builtin):
                if options := self._kind_options(one, happening):
                    yield one, options

    def country_choices(self, happenings: Sequence[Happening]) -> Choices[Participant, str]:
        for happening in happenings:
            yield from (
                (one, self._country_options(one, happening)) for one in happening.participants if one.needs_country
            )

    def sentence_of(self, one: Participant) -> int:
        return self._account[one].number

    def _kind_options(self, one: Participant, happening: Happening) -> dict[ActorCode, Features]:
        """Empty for words that neither witness can say anything of. A country's name alone has no role."""
        read = one.reading.code.kind if one.reading else None
        marked = one.marked.kinds if one.marked else {}
        if not (read or marked):
            return {}
        is_country = read == NO_COUNTRY and self._is_one_name(one)
        is_pronoun, previous = self._word[one] in SPEAKERS, self._previous.get(one)
        others = Counter(_kinds_of(previous)) if is_pronoun and previous else self._kinds[self._word[one]]
        retold: Counter[str] = Counter()
        for other in self._same_side(one, happening):
            retold.update(_kinds_of(other) if other is not one and self._word[other] not in SPEAKERS else {})
        shared = self._shared(one) | {
            "surest_marked": max(marked.values(), default=-1),
            "others": others.total(),
            "retold": retold.total(),
            "crime": happening.is_crime,
        }
        offered = [read, *marked, *dict(others.most_common(2)), *dict(retold.most_common(1))]
        return {
            kind: {
                **shared,
                "role": role_number(kind),
                "is_read": kind == read,
                "is_read_home": read is not None and kind.home == read.home,
                "chance": marked.get(kind, 0),
                "share_of_others": others[kind] / max(others.total(), 0.01),
                "share_retold": retold[kind] / max(retold.total(), 0.01),
                "share_of_article": self._all_kinds[kind] / max(self._all_kinds.total(), 0.01),
            }
            for kind in map(ActorCode, filter(None, dict.fromkeys(offered)))
            if kind == read or not is_country
        }

    def _same_side(self, one: Participant, happening: Happening) -> list[Participant]:
        side = "sources" if one in self._account[one].sources else "targets"
        return [other for account in happening.accounts[:MOST_ACCOUNTS] for other in getattr(account, side)]

    def _is_one_name(self, one: Participant) -> bool:
        mentions = self._analysis.mentions(self.sentence_of(one))
        return any(mention.is_country and (mention.start, mention.end) == one.span for mention in mentions)

    def _country_options(self, one: Participant, happening: Happening) -> dict[str, Features]:
        """Only countries that the article bears out, and none at all."""
        analysis, account, previous = self._analysis, self._account[one], self._previous.get(one)
        code, near = one.code or ActorCode(NO_COUNTRY), self._nearby(one)
        opposite = account.targets if one in account.sources else account.sources
        hints = {
            "read": {_read_country(one)},
            "opposite": set(map(_read_country, opposite)),
            "same_side": set(map(_read_country, self._same_side(one, happening))),
            "previous": {_read_country(previous)} if previous else set(),
            "place": {happening.place.country} if happening.place else set(),
            "dateline": {analysis.dateline.country} if analysis.dateline else set(),
            "outlet": {analysis.outlet_country},
        }
        tallies = {
            "word": self._countries[self._word[one]],
            "kind": self._countries[code.kind],
            "votes": analysis.votes,
        }
        offered = {
            *(country for hint in hints.values() for country in hint if country),
            *(country for tally in tallies.values() for country, _ in tally.most_common(MOST_COUNTRIES)),
            *near,
        }
        shared = self._shared(one) | {
            "role": role_number(code),
            "crime": happening.is_crime,
            "place_chance": happening.place_chance if happening.place else -1,
            "opposite_role": role_number(opposite[0].code if opposite else None),
            **{f"any_{name}": any(hint) for name, hint in hints.items()},
            **{f"all_{name}": tally.total() for name, tally in tallies.items()},
            "countries_in_sentence": len(near),
        }
        return {
            country: {
                **shared,
                **{f"is_{name}": country in hint for name, hint in hints.items()},
                **{name: tally[country] / max(tally.total(), 1) for name, tally in tallies.items()},
                "is_none": country == NO_COUNTRY,
                "characters_away": near.get(country, FAR),
            }
            for country in [NO_COUNTRY, *sorted(offered)]
        }

    def _nearby(self, one: Participant) -> dict[str, int]:
        """The countries that its sentence points to, and how far from it each does."""
        near: dict[str, int] = {}
        for mention in self._analysis.mentions(self.sentence_of(one)):
            if country := mention.code.country:
                away = max(mention.start - one.span[1], one.span[0] - mention.end, 0)
                near[country] = min(near.get(country, FAR), away)
        return near


def _kinds_of(one: Participant) -> dict[str, float]:
    kinds = dict(one.marked.kinds) if one.marked else {}
    if one.reading and one.reading.headed:
        kind = one.reading.code.kind
        kinds[kind] = kinds.get(kind, 0) + 0.5
    return kinds


def _read_country(one: Participant) -> str | None:
    return one.reading.code.country if one.reading else None
