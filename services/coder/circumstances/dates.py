"""The dates that a happening may have, each with the evidence for it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from ...text.analysis import LEAD, Analysis
from ...text.dates import DAY, DatePhrase
from ..happenings import Happening
from ..scoring import FAR, Features
from .told import told_dates

BEFORE, AFTER = 3, 1
"""Sentences around an account whose dates it may take."""
MOST_ACCOUNTS = 12
_NO_EVIDENCE = {
    "told": 0.0,
    "told_first": 0.0,
    "characters_away": FAR,
    "opens_sentence": 0.0,
    "sentences_back": FAR,
    "sentences_on": FAR,
    "lead_sentence": FAR,
    "ahead": 0.0,
    "vague": 0.0,
}


def date_options(analysis: Analysis, happenings: Sequence[Happening]) -> dict[Happening, dict[str | None, Features]]:
    """Always the day of publication and no date at all, and then the dates around its accounts and in the lead."""
    told = Counter(
        (phrase.date, happening.is_conflict)
        for happening in happenings
        for account in happening.accounts
        for phrase in told_dates(analysis, account)
    )
    return {happening: _options(analysis, happening, told) for happening in happenings}


def _options(
    analysis: Analysis, happening: Happening, told: Counter[tuple[str | None, bool]]
) -> dict[str | None, Features]:
    evidence = _evidence(analysis, happening)
    most_told = max(found["told"] for found in evidence.values())
    in_lead = [_age(analysis, day) for day, found in evidence.items() if day and found["lead_sentence"] < FAR]
    earlier = (found["sentences_back"] for day, found in evidence.items() if _age(analysis, day) > 7 and day)
    shared = happening.features(analysis) | {
        "most_told": most_told,
        "marked_words": sum(bool(account.marked("date")) for account in happening.accounts),
        "freshest_in_lead": min(in_lead, default=FAR),
        "sentences_since_old_date": min(earlier, default=FAR),
        "undated_article": analysis.published is None,
    }
    return {
        day: {
            **shared,
            **found,
            "is_published": day == analysis.published,
            "length": len(day or ""),
            "age": _age(analysis, day),
            "told_of_like": told[day, happening.is_conflict],
            "told_of_unlike": told[day, not happening.is_conflict],
        }
        for day, found in evidence.items()
    }


def _evidence(analysis: Analysis, happening: Happening) -> dict[str | None, Features]:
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
