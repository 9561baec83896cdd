"""Joins the accounts of an article that tell of one happening: the headline's, the lead's and later ones."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import cached_property
from itertools import tee
from statistics import fmean
from typing import NamedTuple

from ..core.cameo import CONFLICT, family
from ..core.gists import likenesses
from ..core.marks import overlap
from ..core.records import NO_COUNTRY
from ..lexicon.gazetteer import key_of
from ..text.analysis import Analysis
from ..text.dates import DAY
from .accounts import Account, Participant
from .circumstances.told import told_dates, told_number, told_places
from .happenings import Happening
from .likeness import agreement, content_terms, share
from .scoring import Choices, Features, Scorer

FIRST, LATEST = 4, 12
"""An account is compared with this many of the first and of the latest of its family, however long the article."""
LINKED_FROM = 0.35


class _Link(NamedTuple):
    chance: float
    later: Account
    earlier: Account
    is_barred: bool

    @property
    def weight(self) -> float:
        return (self.later.weight + 0.05) * (self.earlier.weight + 0.05)


def find_happenings(analysis: Analysis, accounts: Sequence[Account], scorer: Scorer) -> list[Happening]:
    """From the likeliest link down, two groups become one if the links between them are, on average, likely."""
    choices, scored = tee(link_choices(analysis, accounts))
    links = [
        _Link(chances[earlier], later, earlier, _are_apart(later, earlier, row))
        for (later, chances), (_, options) in zip(scorer.weigh(scored), choices, strict=True)
        for earlier, row in options.items()
    ]
    groups, links_of = {account: [account] for account in accounts}, defaultdict(list)
    for link in links:
        links_of[link.later].append((link, link.earlier))
        links_of[link.earlier].append((link, link.later))
    for likely in sorted((link for link in links if link.chance >= LINKED_FROM), key=lambda link: -link.chance):
        small, large = sorted((groups[likely.later], groups[likely.earlier]), key=len)
        if small is not large and _are_one(
            [link for one in small for link, other in links_of[one] if groups[other] is large]
        ):
            large += small
            groups.update(dict.fromkeys(small, large))
    in_order = defaultdict(list)
    for account in accounts:
        in_order[groups[account][0]].append(account)
    return list(map(Happening, in_order.values()))


def _are_one(between: Sequence[_Link]) -> bool:
    mean = fmean([link.chance for link in between], [link.weight for link in between])
    return mean >= LINKED_FROM and not any(link.is_barred for link in between)


def _are_apart(later: Account, earlier: Account, row: Features) -> bool:
    """Whether the article puts them in two towns or on two days, or gives them to the actors of two countries."""
    if earlier.weight < 0.5 or row["same_words"]:
        return False
    other_source, other_target = row["source_home"] == -1, row["target_home"] == -1
    other_actors = (
        (other_source and other_target) if later.code.startswith(CONFLICT) else (other_source or other_target)
    )
    return -1 in (row["town"], row["day"]) or (other_actors and not (later.mirror or earlier.mirror))


def link_choices(analysis: Analysis, accounts: Sequence[Account]) -> Choices[Account, Account]:
    """Each account with the earlier ones of its family that it may retell."""
    families: dict[str, list[_Telling]] = defaultdict(list)
    for account in accounts:
        telling, earlier = _Telling(analysis, account), families[family(account.code)]
        if near := [*range(len(earlier))[:FIRST], *range(FIRST, len(earlier))[-LATEST:]]:
            alike = likenesses(account.gist, [earlier[at].account.gist for at in near])
            yield (
                account,
                {
                    earlier[at].account: _compare(telling, earlier[at], at, len(earlier) - at)
                    | {"gist": likeness, "gist_behind": max(alike) - likeness}
                    for at, likeness in zip(near, alike, strict=True)
                },
            )
        earlier.append(telling)


class _Telling:
    """What is compared of an account. Most are never compared, so nothing is worked out before then."""

    def __init__(self, analysis: Analysis, account: Account) -> None:
        self.analysis, self.account = analysis, account
        self.sentence = analysis.sentence(account.number)
        self.at = self.sentence.word_at(account.trigger[0])

    @cached_property
    def terms(self) -> dict[str, frozenset[str]]:
        account, words = self.account, self.sentence.words

        def of_side(side: list[Participant]) -> frozenset[str]:
            return content_terms(w for one in side for w in words[slice(*map(self.sentence.word_at, one.span))])

        return {
            "sentence": content_terms(words),
            "near": content_terms(words[max(self.at - 5, 0) : self.at + 9]),
            "trigger": content_terms(self.sentence.word(self.sentence.word_at(m.trigger[0])) for m in account.marks)
            | content_terms(words[self.at : self.at + 1]),
            "source": of_side(account.sources),
            "target": of_side(account.targets),
            "sides": of_side(account.participants),
        }

    @cached_property
    def facts(self) -> dict[str, Set[object]]:
        account, analysis = self.account, self.analysis
        dates, places = told_dates(analysis, account), told_places(analysis, account)
        sides = {"source": account.sources, "target": account.targets}
        return {
            **{f"{name}_kind": {p.code.kind for p in side if p.code} for name, side in sides.items()},
            **{f"{name}_home": {p.code.home for p in side if p.code} - {NO_COUNTRY} for name, side in sides.items()},
            **{
                f"{name}_name": {p.reading.name for p in s if p.reading and p.reading.name} for name, s in sides.items()
            },
            "date": {phrase.date for phrase in dates},
            "day": {phrase.date for phrase in dates if len(phrase.date or "") == DAY},
            "town": {
                found.places[0].geonames_id for found in places if found.places and found.places[0].precision == "city"
            },
            "place": {key_of(found.name) for found in places[:1]},
            "places": {key_of(found.name) for found in places},
            **{name: {told_number(analysis, account, name)} - {None} for name in ("killed", "wounded", "arrested")},
        }

    @cached_property
    def own(self) -> Features:
        account, sentence = self.account, self.sentence
        before = sentence.words[: self.at]
        return {
            "code": int(account.code[:3]),
            "weight": account.weight,
            "old": account.status("old"),
            "general": account.status("general"),
            "sentence": account.number,
            "definite": not {"THE", "THIS", "THAT", "'S"}.isdisjoint(before[-2:]),
            "indefinite": not {"A", "AN"}.isdisjoint(before[-3:]),
            "apart": not sentence.vocabulary.apart.isdisjoint(before),
            "dated": bool(self.facts["date"]),
            "placed": bool(self.facts["place"]),
            "sides": bool(account.sources) + 2 * bool(account.targets),
        }


def _compare(later: _Telling, earlier: _Telling, rank: int, steps_back: int) -> Features:
    one, other = later.account, earlier.account
    return {
        **{f"later_{name}": value for name, value in later.own.items()},
        **{f"earlier_{name}": value for name, value in earlier.own.items()},
        **{f"{name}_terms": share(terms, earlier.terms[name]) for name, terms in later.terms.items()},
        **{name: agreement(facts, earlier.facts[name]) for name, facts in later.facts.items()},
        "rank": rank,
        "steps_back": steps_back,
        "sentences_back": one.number - other.number,
        "same_code": (one.code[:2] == other.code[:2]) + (one.code[:3] == other.code[:3]) + (one.code == other.code),
        "same_words": one.number == other.number and (one.marks is other.marks or overlap(one.trigger, other.trigger)),
        "earlier_is_title": other.number == 0 and bool(later.analysis.document.title),
    }
