"""Candidates: the possible reports of an article, and the features by which the judge weighs each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from ..core.cameo import family
from ..core.marks import ACTOR_ROLES, STATUSES, Passed
from ..core.records import NO_COUNTRY, NUMBERS
from ..text.analysis import Analysis
from .accounts import Account, Participant
from .happenings import Happening
from .participants import role_number
from .scoring import Features

MOST_PAIRS = 36
TAGS = ("VBD", "VBN", "VBZ", "VBP", "VBG", "VB")


@dataclass(eq=False)
class Candidate:
    """A possible report: an account, with one of its sources and one of its targets."""

    account: Account
    happening: Happening
    source: Participant | None
    target: Participant | None
    happened: float = 0.0
    confidence: float = 0.0
    reason: str | None = None
    """Why it was dropped."""


def candidates_of(happenings: Sequence[Happening]) -> list[Candidate]:
    return [
        Candidate(account, happening, source, target)
        for happening in happenings
        for account in happening.accounts
        for source, target in list(_pairs(account))[:MOST_PAIRS]
    ]


def _pairs(account: Account) -> Iterator[tuple[Participant | None, Participant | None]]:
    """In "Chile, Peru and Cuba met" each meets each, but not in "Chile met Peru and Cuba"."""
    together = account.participants
    if account.mirror == account.code and len(together) > 1 and all(p.span[0] < account.trigger[0] for p in together):
        return combinations(together, 2)
    nobody: Sequence[Participant | None] = [None]
    return product(account.sources or nobody, account.targets or nobody)


def features_of(analysis: Analysis, candidates: Sequence[Candidate], passed: Mapping[int, Passed]) -> list[Features]:
    marks = [mark for sentence in passed.values() for mark in sentence.marks or ()]
    in_sentence = Counter(account.number for account in {candidate.account for candidate in candidates})
    article = {
        "acts_a_sentence": sum(mark.happened for mark in marks) / len(analysis.texts) if marks else -1,
        "most_relevant": max((sentence.relevance for sentence in passed.values()), default=0),
    }
    happenings = {h: _of_happening(analysis, h) for h in dict.fromkeys(c.happening for c in candidates)}
    return [
        {
            **article,
            **happenings[candidate.happening],
            **_of_account(analysis, candidate.account),
            **_of_participant("source", candidate.source),
            **_of_participant("target", candidate.target),
            "same_code": bool(candidate.source and candidate.target and candidate.source.code == candidate.target.code),
            "relevance": passed[candidate.account.number].relevance,
            "in_sentence": in_sentence[candidate.account.number],
        }
        for candidate in candidates
    ]


def _of_happening(analysis: Analysis, happening: Happening) -> Features:
    return {f"happening_{name}": value for name, value in happening.features(analysis).items()} | {
        "support": sum(account.weight for account in happening.accounts),
        "date_chance": happening.date_chance,
        "date_length": len(happening.date or ""),
        "exactness": happening.place.exactness() if happening.place else -1,
    }


def _of_account(analysis: Analysis, account: Account) -> Features:
    mark, proposal, text = account.marks[0] if account.marks else None, account.proposal, analysis.texts[account.number]
    return {
        "code": int(account.code[:3]),
        "by_extractor": account.by_extractor,
        "by_dictionary": account.by_dictionary,
        "weight": account.weight if mark else -1,
        **{status: account.status(status) for status in STATUSES},
        "first_chance": mark.first_chance if mark else -1,
        "root_chance": mark.chance_of(account.code[:2]) if mark else -1,
        "family_chance": sum(p for c, p in mark.codes.items() if family(c) == family(account.code)) if mark else -1,
        **{f"{role}_doubt": mark.doubts[role] if mark else -1 for role in ACTOR_ROLES},
        "marks": len(account.marks),
        "circumstances": sum(bool(account.marked(role)) for role in ("date", "place", *NUMBERS)),
        "matched_family": family(proposal.code) == family(account.code) if proposal else -1,
        "rule_weight": proposal.rule.weight if proposal else -1,
        "governed": proposal.governor != proposal.trigger if proposal else -1,
        "background": proposal.background if proposal else -1,
        "tag": (TAGS.index(proposal.tag) if proposal.tag in TAGS else len(TAGS)) if proposal else -1,
        "sources": len(account.sources),
        "targets": len(account.targets),
        "sentence": account.number,
        "length": len(text),
        "position": account.trigger[0],
        "quoted": sum(map(text[: account.trigger[0]].count, '"“”')) % 2,
        "has_stop": analysis.has_stop(account.number),
        "question": text.endswith("?"),
    }


def _of_participant(side: str, one: Participant | None) -> Features:
    reading = one.reading if one else None
    features = {
        "marked": -2 if not one else one.marked.chance if one.marked else -1,
        "role": role_number(one.code) if one else -3,
        "kind_chance": one.kind_chance if one else -1,
        "country_chance": one.country_chance if one else -1,
        "stateless": bool(one and one.code and one.code.home == NO_COUNTRY),
        "someone": bool(one and one.is_someone),
        "known": reading.known + reading.headed if reading else -1,
        "as_read": bool(one and reading and reading.code == one.code),
        "place": bool(reading and reading.place),
    }
    return {f"{side}_{name}": value for name, value in features.items()}
