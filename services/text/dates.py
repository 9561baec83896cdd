"""Finds the phrases of a sentence that say when, and counts each back from the day of publication."""

import re
import tomllib
from calendar import monthrange
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import msgspec

DAY, MONTH, YEAR = 10, 7, 4
"""The length of an ISO date of each precision."""
PLANNING_DAYS = 45
LOOK_BACK = 24
SEASON_ENDS = {"winter": 3, "spring": 6, "summer": 9, "autumn": 12, "fall": 12}

_PHRASE = (
    r"\b(?=\w)(?:(?P<iso>{year}-\d\d-\d\d)"
    r"|(?:{weekdays},? \(?)?(?:(?:the )?(?P<day_first>{day}) (?:of )?)?(?P<month>{months})(?!\w)"
    r"(?: (?P<day>{day}))?(?:,? (?:of )?(?:(?P<its_year>{year})|(?P<which_year>last|this) year))?"
    r"|(?P<last>last )?(?<!easter )(?<!good )(?<!black )(?<!bloody )(?P<weekday>{weekdays})"
    r"(?P<paper>(?= (?:times|telegraph|mirror|herald|mail)))?|(?P<year>{year})"
    r"|{long_ago}|(?P<today>{today})|(?P<eve>the day before )?(?P<yesterday>{yesterday})"
    r"|(?:the|last|this) (?P<weekend>weekend)|(?P<past_days>{past_days})"
    r"|(?P<which>last|(?:earlier )?this) (?P<period>{periods})"
    r"|(?:(?P<count>\d{1,3}|an?|{numbers}) )?(?P<unit>{units})s? (?:ago|(?P<earlier>earlier)))(?!\w)"
)


class DatePhrase(msgspec.Struct, frozen=True):
    start: int
    end: int
    date: str | None
    """None where it was earlier, but there is no telling when."""
    may_be_ahead: bool = False
    """It gives no year, and its day comes round again within weeks."""


def precision_of(day: str | None) -> str | None:
    return {DAY: "day", MONTH: "month", YEAR: "year"}[len(day)] if day else None


def last_day(period: str) -> date:
    """Of a year, a month or a day."""
    year, month, *day = map(int, (f"{period}-12" if len(period) == YEAR else period).split("-"))
    return date(year, month, *day or [monthrange(year, month)[1]])


def find_dates(text: str, today: date | None, is_late: bool = False) -> Iterator[DatePhrase]:
    """A date that does not exist, or that is still to come, is left out. Late in the day, so is tomorrow's weekday."""
    for match in _pattern(_PHRASE).finditer(text.lower()):  # Far quicker than a pattern that ignores case.
        if not _is_date(match, text) or (is_late and today and _is_tomorrow(match, today)):
            continue
        try:
            found = _absolute(match) or (_relative(match, today) if today else None)
        except (ValueError, OverflowError):
            continue
        if not (found and today and found > today.isoformat()):
            yield DatePhrase(match.start(), match.end(), found, _may_be_ahead(match, found, today))


def _may_be_ahead(match: re.Match[str], found: str | None, today: date | None) -> bool:
    lacks_year = (match["day"] or match["day_first"]) and not (match["its_year"] or match["which_year"])
    return bool(lacks_year and found and today and (today - date.fromisoformat(found)).days > 365 - PLANNING_DAYS)


def _is_tomorrow(match: re.Match[str], today: date) -> bool:
    """It has begun in other time zones, and six days ago would be `last Tuesday`."""
    weekday = match["weekday"]
    return bool(weekday) and not match["last"] and _position(weekday, "weekdays") == today.isoweekday() % 7 + 1


def _is_date(match: re.Match[str], text: str) -> bool:
    """Not the verb in `may march`, the names `Theresa May` and `Sunday Times`, or the count in `2000 troops`."""
    if match["month"] and not (text[match.start("month")].isupper() or text.islower()):
        return False
    if match["paper"] is not None and text[match.end() + 1].isupper():
        return False
    is_bare = match[0] in (match["month"], match["year"])
    is_heading = match.string.startswith((":", " -"), match.end()) and not match.start()
    return not is_bare or is_heading or _follows("{leads}", match.string, match.start())


def _absolute(match: re.Match[str]) -> str | None:
    if match["iso"]:
        return date.fromisoformat(match["iso"]).isoformat()
    return _in_year(match, int(match["its_year"])) if match["its_year"] else match["year"]


def _relative(match: re.Match[str], today: date) -> str | None:
    if match["month"]:
        return _latest(match, today)
    if match["weekday"]:
        days = (today.isoweekday() - _position(match["weekday"], "weekdays")) % 7
        return _back(today, days or 7 * bool(match["last"]), DAY)
    if match["today"] or match["yesterday"]:
        return _back(today, bool(match["yesterday"]) + bool(match["eve"]), DAY)
    if match["weekend"]:
        return _back(today, (today.weekday() - 5) % 7, MONTH)
    if match["past_days"]:
        return _ago(None, "day", today)
    if match["period"]:
        return _period(match["period"], match["which"] == "last", today)
    if match["earlier"] and match["unit"] not in ("hour", "day", "week"):
        return None  # Earlier than whatever is being told, which need not be today.
    return _ago(match["count"], match["unit"], today) if match["unit"] else None


def _in_year(match: re.Match[str], year: int) -> str:
    day = (match["day"] or match["day_first"] or "").rstrip("stndrh")
    return date(year, _position(match["month"], "months"), int(day or 1)).isoformat()[: DAY if day else MONTH]


def _latest(match: re.Match[str], today: date) -> str:
    """A date with no year is its last occurrence. Tomorrow is spared, since it has begun in other time zones."""
    if match["which_year"]:
        return _in_year(match, today.year - (match["which_year"] == "last"))
    this_year = _in_year(match, today.year)
    is_this_month = this_year == today.isoformat()[:MONTH] and _follows("last", match.string, match.start())
    return _in_year(match, today.year - 1) if is_this_month or this_year > _back(today, -1, DAY) else this_year


def _period(period: str, is_last: bool, today: date) -> str:
    if period == "week":
        return _back(today, 7 * is_last, MONTH)
    if period == "month":
        return _back(today, today.day * is_last, MONTH)
    return f"{today.year - (is_last and today.month < SEASON_ENDS.get(period, 13)):04}"


def _ago(count: str | None, unit: str, today: date) -> str | None:
    """With no count, as in `days ago`, the precision is a step coarser."""
    if count is None:
        return {"hour": _back(today, 0, DAY), "day": _back(today, 3, MONTH), "week": _back(today, 21, YEAR)}.get(unit)
    number = int(count) if count.isdigit() else _position(count, "numbers")
    if unit in ("year", "decade"):
        return date(today.year - number * (10 if unit == "decade" else 1), 1, 1).isoformat()[:YEAR]
    if unit == "month":
        return _back(today.replace(day=15), round(number * 30.44), MONTH)
    return (
        _back(today, 7 * number, MONTH)
        if unit == "week"
        else _back(today, number // (24 if unit == "hour" else 1), DAY)
    )


def _back(today: date, days: int, length: int) -> str:
    return (today - timedelta(days)).isoformat()[:length]


@cache
def _position(word: str, among: str) -> int:
    """Counted from 1. A word that is not there, such as `a`, is 1."""
    return next((n for n, entry in enumerate(_word_lists()[among], 1) if re.fullmatch(entry, word)), 1)


def _follows(template: str, text: str, offset: int) -> bool:
    """Whether the last words before the offset match."""
    return bool(_pattern(rf"\b(?:{template}),?[ -]$").search(text, max(0, offset - LOOK_BACK), offset))


@cache
def _pattern(template: str) -> re.Pattern[str]:
    """In a template, `{weekdays}` matches any entry of the list of that name."""
    return re.compile(_expand(template))


def _expand(template: str) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{_expand('|'.join(_word_lists()[name[1]]))})", template)


@cache
def _word_lists() -> Mapping[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
