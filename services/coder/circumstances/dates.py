"""The dates that a happening may have, each with the evidence for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from statistics import fmean

from ...core.cameo import CONFLICT, family
from ...core.gists import likenesses
from ...text.analysis import LEAD, Analysis
from ...text.dates import DAY, DatePhrase
from ..accounts import Account
from ..happenings import MOST_ACCOUNTS, Happening
from ..scoring import FAR, Choices, Features
from .told import told_dates

BEFORE, AFTER = 3, 1
"""Sentences around an account whose dates it may take."""
ENDINGS = ("ed", "ing", "s")
MOST_TOLD = 40
"""Of the dates that the article gives its acts, those that any happening may take."""
_NO_EVIDENCE = {
    "told": 0.0,
    "told_first": 0.0,
    "characters_away": FAR,
    "opens_sentence": 0.0,
    "sentences_back": FAR,
    "sentences_on": FAR,
    "lead_sentence": FAR,
    "unlikeness": FAR,
    "other_family_unlikeness": FAR,
    "told_sentences_away": FAR,
    "ahead": 0.0,
    "vague": 0.0,
}

Told = Sequence[tuple[Account, DatePhrase]]


def date_choices(analysis: Analysis, happenings: Sequence[Happening]) -> Choices[Happening, str | None]:
    """The day of publication, no date at all, and the dates in and around its sentences, the lead and other acts."""
    accounts = sorted((one for happening in happenings for one in happening.accounts), key=lambda one: one.number)
    told = [(account, phrase) for account in accounts for phrase in told_dates(analysis, account)][:MOST_TOLD]
    acts = {number: list(own) for number, own in groupby(accounts, lambda one: one.number)}
    lead = next((one for one in accounts if one.weight >= 0.5), None)
    article = {
        "lead_code": int(lead.code[:3]) if lead else -1,
        "lead_old": lead.status("old") if lead else -1,
        "mean_old": fmean(one.status("old") for one in accounts) if accounts else -1,
        "hour": int((analysis.document.date or "")[DAY + 1 : DAY + 3] or -1),
        "undated_article": analysis.published is None,
    }
    for happening in happenings:
        yield happening, _options(analysis, happening, told, article | _newness(analysis, happening, acts))


def _newness(analysis: Analysis, happening: Happening, acts: Mapping[int, Sequence[Account]]) -> Features:
    """The signs of whether it is news or background. `acts` has the accounts of each sentence that has any."""
    first, olds = happening.accounts[0], [account.status("old") for account in happening.accounts]
    word = analysis.texts[first.number][slice(*first.trigger)].lower()
    rivals = [account for account in acts[first.number] if account not in happening.accounts]
    rival = max(rivals, key=lambda account: account.status("new"), default=None)

    def nearest_old(step: int) -> float:
        numbers = (first.number + step * away for away in range(1, BEFORE + 1))
        return next((max(one.status("old") for one in acts[number]) for number in numbers if number in acts), -1)

    return {
        "code": int(first.code[:3]),
        "crime": happening.is_crime,
        "least_old": min(olds),
        "most_old": max(olds),
        "old_before": nearest_old(-1),
        "old_after": nearest_old(1),
        "rival_new": rival.status("new") if rival else -1,
        "rival_code": int(rival.code[:3]) if rival else -1,
        "position": first.trigger[0],
        "ending": next((at for at, ending in enumerate(ENDINGS) if word.endswith(ending)), -1),
        "has_stop": analysis.has_stop(first.number),
        "marked_words": sum(bool(account.marked("date")) for account in happening.accounts),
    }


def _options(analysis: Analysis, happening: Happening, told: Told, given: Features) -> dict[str | None, Features]:
    evidence = _evidence(analysis, happening, told)
    counts = Counter((phrase.date, account.code.startswith(CONFLICT)) for account, phrase in told)
    most_told = max(found["told"] for found in evidence.values())
    in_lead = [_age(analysis, day) for day, found in evidence.items() if day and found["lead_sentence"] < FAR]
    earlier = (found["sentences_back"] for day, found in evidence.items() if _age(analysis, day) > 7 and day)
    shared = {
        **happening.features(analysis),
        **given,
        "most_told": most_told,
        "freshest_in_lead": min(in_lead, default=FAR),
        "sentences_since_old_date": min(earlier, default=FAR),
        "least_unlikeness": min(found["unlikeness"] for found in evidence.values()),
    }
    return {
        day: {
            **shared,
            **found,
            "is_published": day == analysis.published,
            "length": len(day or ""),
            "age": _age(analysis, day),
            "told_of_like": counts[day, happening.is_conflict],
            "told_of_unlike": counts[day, not happening.is_conflict],
        }
        for day, found in evidence.items()
    }


def _evidence(analysis: Analysis, happening: Happening, told: Told) -> dict[str | None, Features]:
    evidence = {analysis.published: dict(_NO_EVIDENCE), None: dict(_NO_EVIDENCE)}

    def about(phrase: DatePhrase) -> Features:
        found = evidence.setdefault(phrase.date, dict(_NO_EVIDENCE))
        found["ahead"], found["vague"] = phrase.may_be_ahead, phrase.date is None
        return found

    def least(phrase: DatePhrase, name: str, value: float) -> None:
        about(phrase)[name] = min(about(phrase)[name], value)

    for number in range(min(LEAD, len(analysis.texts))):
        for phrase in analysis.dates(number):
            least(phrase, "lead_sentence", number)
    others = [pair for pair in told if pair[0] not in happening.accounts]
    for (account, phrase), likeness in zip(
        others, likenesses(happening.gist, [a.gist for a, _ in others]), strict=True
    ):
        is_kin = family(account.code) == family(happening.main.code)
        least(phrase, "unlikeness" if is_kin else "other_family_unlikeness", 1 - likeness)
        least(phrase, "told_sentences_away", abs(account.number - happening.main.number))
    for account in happening.accounts[:MOST_ACCOUNTS]:
        for phrase in told_dates(analysis, account):
            about(phrase)["told_first"] += not any(found["told"] for found in evidence.values())
            about(phrase)["told"] += account.weight
        for number in range(max(account.number - BEFORE, 0), min(account.number + AFTER + 1, len(analysis.texts))):
            for phrase in analysis.dates(number):
                if number == account.number:
                    least(phrase, "characters_away", account.distance((phrase.start, phrase.end)))
                    about(phrase)["opens_sentence"] += phrase.start - analysis.start(number) < 12
                else:
                    name = "sentences_back" if number < account.number else "sentences_on"
                    least(phrase, name, abs(number - account.number))
    return evidence


def _age(analysis: Analysis, day: str | None) -> int:
    """Days before publication, counting a month or a year from its start."""
    if not (day and analysis.today):
        return -1
    return (analysis.today - date.fromisoformat(f"{day}-01-01"[:DAY])).days
