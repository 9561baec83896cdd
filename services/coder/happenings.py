"""Joins the accounts of an article that tell of one happening: the headline's, the lead's and later ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import fmean

from ..core.cameo import CONFLICT, family
from ..core.marks import overlap
from ..core.records import NO_COUNTRY
from ..lexicon.gazetteer import Place, key_of
from ..text.analysis import Analysis
from ..text.dates import DAY
from .accounts import Account, Participant
from .circumstances.told import told_dates, told_number, told_places
from .likeness import agreement, content_terms, share
from .scoring import Features, Scorer

FIRST, LATEST = 4, 12
"""An account is compared with this many of the first and of the latest of its family, however long the article."""
LINKED_FROM = 0.33


@dataclass(eq=False)
class Happening:
    accounts: list[Account]
    date: str | None = None
    date_chance: float = 1.0
    place: Place | None = None
    place_chance: float = 1.0

    @cached_property
    def main(self) -> Account:
        return max(self.accounts, key=lambda account: account.weight)

    @cached_property
    def by_sentence(self) -> dict[int, list[Account]]:
        return {number: list(own) for number, own in groupby(self.accounts, lambda account: account.number)}

    @cached_property
    def is_crime(self) -> bool:
        return sum(account.weight * (account.marks[0].crime - 0.5) for account in self.accounts if account.marks) > 0

    @property
    def is_conflict(self) -> bool:
        return self.main.code.startswith(CONFLICT)

    def status(self, name: str) -> float:
        weights = [account.weight + 0.01 for account in self.accounts]
        return sum(w * account.status(name) for w, account in zip(weights, self.accounts, strict=True)) / sum(weights)

    def features(self, analysis: Analysis) -> Features:
        """What every choice of a circumstance may depend on."""
        return {
            "root": int(family(self.main.code)),
            "new": self.status("new"),
            "old": self.status("old"),
            "weight": self.main.weight,
            "accounts": len(self.accounts),
            "first_sentence": self.accounts[0].number,
            "sentences": len(analysis.texts),
            "background": all(account.proposal and account.proposal.background for account in self.accounts),
        }


def find_happenings(links: Mapping[Account, Mapping[Account, Features]], scorer: Scorer) -> list[Happening]:
    """Each account joins the earlier happening whose accounts are, on average, likeliest to be of the same."""
    happenings: dict[Account, Happening] = {}
    for account, options in links.items():
        chances: dict[Happening, list[tuple[float, float]]] = defaultdict(list)
        apart = set()
        for (earlier, row), chance in zip(options.items(), scorer.chances(list(options.values())), strict=True):
            chances[happenings[earlier]].append((chance, earlier.weight + 0.05))
            if _are_apart(account, earlier, row):
                apart.add(happenings[earlier])
        means = {one: fmean(*zip(*pairs, strict=True)) for one, pairs in chances.items() if one not in apart}
        likely = [one for one in means if means[one] >= LINKED_FROM]
        happenings[account] = max(likely, key=means.__getitem__, default=Happening([]))
        happenings[account].accounts.append(account)
    return list(dict.fromkeys(happenings.values()))


def _are_apart(later: Account, earlier: Account, row: Features) -> bool:
    """Whether the article puts them in two towns or on two days, or gives them to the actors of two countries."""
    if earlier.weight < 0.5 or row["same_words"]:
        return False
    other_source, other_target = row["source_home"] == -1, row["target_home"] == -1
    other_actors = (
        (other_source and other_target) if later.code.startswith(CONFLICT) else (other_source or other_target)
    )
    return -1 in (row["town"], row["day"]) or (other_actors and not (later.mirror or earlier.mirror))


def link_options(analysis: Analysis, accounts: Sequence[Account]) -> dict[Account, dict[Account, Features]]:
    families: dict[str, list[_Telling]] = defaultdict(list)
    options = {}
    for account in accounts:
        telling, earlier = _Telling(analysis, account), families[family(account.code)]
        near = [*range(len(earlier))[:FIRST], *range(FIRST, len(earlier))[-LATEST:]]
        options[account] = {earlier[at].account: _compare(telling, earlier[at], at, len(earlier) - at) for at in near}
        earlier.append(telling)
    return options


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
