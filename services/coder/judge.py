"""The judge: gives each candidate a confidence, and a reason if it is dropped. Nothing else drops a candidate."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..core.marks import Span, overlap
from ..core.records import NUMBERS
from ..text.analysis import Analysis
from ..text.dates import DAY
from .accounts import Account
from .candidates import Candidate
from .happenings import Happening

LEAST = {
    "lead": (0.2, 0.01),
    "matched": (0.45, 0.1),
    "matched conflict": (0.25, 0.03),
    "conflict": (0.6, 0.08),
    "words": (0.6, 0.31),
    "background": (0.6, 0.38),
    "aside": (0.6, 0.55),
}
"""For each `_standing`, the least chance that the sentence tells of such an act, and the least confidence."""
RETOLD_FROM = 0.5
START = 0.3
UNARMED = ("180", "190")
"""Violence with no weapon named."""
DISAPPROVAL, DEEDS = ("11", "12"), ("03", "05", "06", "07", "08", "18", "19")
"""The extractor can miss a negation or a figure of speech, which a dictionary line reads from the tree."""
NOT_NEWS = {
    "none": "seems to name no political act here",
    "general": "seems to tell of a habit or a running total, not of one happening",
    "supposed": "seems to tell of something feared, planned or denied",
}


def judge(
    analysis: Analysis,
    candidates: Sequence[Candidate],
    happened: Sequence[float],
    right: Sequence[float],
    vetoes: Mapping[int, Mapping[Span, str]],
) -> None:
    """Sets each candidate's confidence, and its reason if it is dropped.

    `happened` is the chance that its sentence tells of such an act, and `right` that its root code, actors and date are
    then all right.
    """
    for candidate, chance, details in zip(candidates, happened, right, strict=True):
        candidate.happened, candidate.confidence = chance, chance * details
    kept: dict[int, list[Candidate]] = defaultdict(list)
    told: dict[Happening, set[object]] = defaultdict(set)
    for candidate in sorted(candidates, key=lambda candidate: _precedence(analysis, candidate), reverse=True):
        number = candidate.account.number
        why = _repeats(candidate, kept[number]) or _doubt(analysis, candidate, kept[number], vetoes.get(number, {}))
        if why := why or _adds_nothing(candidate, kept[number], told[candidate.happening]):
            candidate.reason = f'"{analysis.texts[number][slice(*candidate.account.trigger)]}" {why}.'
        else:
            kept[number].append(candidate)
            told[candidate.happening] |= _facts(candidate)


def _precedence(analysis: Analysis, candidate: Candidate) -> tuple[bool, float]:
    """A user's line comes first. In a lead's main clause, a built-in line has a start on the extractor."""
    account = candidate.account
    is_main = account.by_dictionary and account.proposal is not None and not account.proposal.background
    return account.is_users, candidate.confidence + START * (is_main and _is_lead(analysis, account))


def _is_lead(analysis: Analysis, account: Account) -> bool:
    return account.number <= bool(analysis.document.title)


def _adds_nothing(candidate: Candidate, beside: Sequence[Candidate], told: set[object]) -> str | None:
    """A happening that has a surer report needs a doubtful one only for a side or a number that it lacks."""
    is_listed = any(other.account is candidate.account for other in beside)
    if candidate.account.is_users or is_listed or candidate.confidence >= RETOLD_FROM or not _facts(candidate) <= told:
        return None
    return f"tells, with a confidence of only {candidate.confidence:.2f}, what a surer report of the article tells"


def _facts(candidate: Candidate) -> set[object]:
    account = candidate.account
    sides = (name for name in ("source", "target") if getattr(candidate, name))
    return {"act", *sides, *((name, account.number) for name in NUMBERS if account.marked(name))}


def _doubt(
    analysis: Analysis, candidate: Candidate, beside: Sequence[Candidate], vetoes: Mapping[Span, str]
) -> str | None:
    account = candidate.account
    if account.is_users:
        return None
    if line := next((line for span, line in vetoes.items() if overlap(span, account.trigger)), None):
        return f"is no event by {line}"
    if not candidate.source and account.code in UNARMED and _tells_of_accident(analysis, account):
        return "seems to tell of an accident or a disaster"
    if account.proposal and account.proposal.code.startswith(DISAPPROVAL) and account.code.startswith(DEEDS):
        return f"is blame or refusal, and no deed, by {account.proposal.rule.origin}"
    least_chance, least_confidence = LEAST[_standing(analysis, candidate, beside)]
    if candidate.happened < least_chance:
        if account.marks and account.weight < 0.5:
            return NOT_NEWS[max(NOT_NEWS, key=account.status)]
        if not account.by_extractor and account.proposal:
            return (
                f"matches {account.proposal.rule.origin}, but is such an act with a chance of {candidate.happened:.2f}"
            )
        return f"may name an act coded {account.code}, but with a chance of only {candidate.happened:.2f}"
    if candidate.confidence < least_confidence:
        return f"names an act, but its actors or date are in doubt: the confidence is {candidate.confidence:.2f}"
    return None


def _standing(analysis: Analysis, candidate: Candidate, beside: Sequence[Candidate]) -> str:
    """What an article leads with, and political protest or force, are worth counting even if a side is in doubt.

    Background with no day is seldom worth it. Nor is an aside beside a surer act, if it has no circumstance of its own,
    or if the dictionaries read the sentence and found only that other act.
    """
    account, happening = candidate.account, candidate.happening
    is_bare = not any(map(account.marked, ("date", *NUMBERS)))
    is_second = bool(beside) and all(other.account is not account for other in beside)
    is_unmatched = not account.by_dictionary and any(other.account.by_dictionary for other in beside)
    if is_second and (is_unmatched or (is_bare and not account.marked("place"))):
        return "aside"
    is_no_happening = account.status("general") + account.status("supposed") > 0.5
    if _is_lead(analysis, account) and candidate.source and not (is_second or is_no_happening):
        is_sure_conflict = happening.is_conflict and candidate.happened >= LEAST["words"][0]
        return "lead" if account.by_dictionary or is_sure_conflict else "words"
    if is_bare and analysis.today and len(happening.date or "") < DAY:
        return "background"
    if happening.is_conflict and not happening.is_crime:
        return "conflict" if account.marks else "matched conflict"
    return "words" if account.marks else "matched"


def _tells_of_accident(analysis: Analysis, account: Account) -> bool:
    return not analysis.lexicon.vocabulary.accidents.isdisjoint(analysis.tokens(account.number).words)


def _repeats(candidate: Candidate, kept: Sequence[Candidate]) -> str | None:
    """A sentence gives an act once, from its surest account, and each pair of codes once."""
    own = candidate.account
    for other in kept:
        if other.account is own:
            if _codes(candidate) == _codes(other):
                return "has the same actors twice"
        elif _is_same_act(candidate, other):
            return "tells again what another report of the sentence tells"
    return None


def _codes(candidate: Candidate) -> list[object]:
    return [
        one and (one.code or one.span, one.reading and one.reading.name) for one in (candidate.source, candidate.target)
    ]


def _is_same_act(one: Candidate, other: Candidate) -> bool:
    a, b = one.account, other.account
    if a.is_users and b.is_users:
        return (a.code, _codes(one)) == (b.code, _codes(other))
    same_words = overlap(a.trigger, b.trigger) or (bool(a.marks) and a.marks is b.marks)
    return same_words or one.happening is other.happening
