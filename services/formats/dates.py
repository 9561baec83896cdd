"""Dates as people and programs write them, turned into ISO 8601 without guessing."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from typing import Any, Literal

from dateutil.tz import gettz

from ..core.errors import InputError
from ..core.settings.inputs import DateOrder
from .date_order import full_year, with_iso_day

ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d|(19|20)\d{6}(T|$)")
YEAR_OR_MONTH = re.compile(r"([12]\d{3})(?:[-/](0?[1-9]|1[0-2]))?")
NUMBER = re.compile(r"\d+(\.\d+)?")
MASTHEAD = re.compile(
    r"(?:[^\W\d]+,? )??((?:\d\d?\.? (?:de )?[^\W\d]+\.?,? (?:de )?|[A-Z][a-z]+\.? (?:\d\d?, ?)?)(?:1[89]|20)\d\d)(?!\d)"
)
NO_DATE = re.compile(r"^\s*000[01]-0[01]-0[01]|\bNov -0001\b")
"""What WordPress, MySQL, Go and .NET write where there is none."""
WRITTEN = {
    "day": re.compile(
        r"(?<!\d)(\d{4}-\d\d-\d\d)(?!\d)"
        r"|(?<![\d:])(\d\d?)(?:st|nd|rd|th|er|\.)?(?:[-–]\d\d?)? (?:de )?([^\W\d]{3,})\.?,? (?:de )?([12]\d{3})(?!\d)"
        r"|\b([^\W\d]{3,})\.? (\d\d?)(?:st|nd|rd|th)?(?: ?[-–/] ?(?:[^\W\d]{3,}\.? )?\d\d?)?,? ([12]\d{3})(?!\d)"
    ),
    "month": re.compile(r"\b([^\W\d]{3,})(?:[-/][^\W\d]+)?\.? ([12]\d{3})(?!\d)"),
    "year": re.compile(r"\b(1[6-9]\d\d|20\d\d)\b"),
}
"""A date among other words. Of a span, such as `Mar 14-Mar 20, 2024`, the start."""
STAMP = re.compile(
    r"\b(?:(?:first |originally )?(published|posted|created)|(?:last )?(?:updated|modified))(?: on| at)?\b:?",
    re.IGNORECASE,
)
RESPELLINGS = (
    (re.compile(r"\([^()]*\)\s*$|[|·•—–]| - |\b(?:Tues|Thur?s|Thur|Weds)\b\.?,?"), " "),
    (re.compile(r"(?:(?<=\d{4} )|(?<=\d{4}, )|(?<=\bat ))([012]?\d)[.h]([0-5]\d)(?![\d./-])"), r"\1:\2"),
    (re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)"), " "),  # dateutil would turn the sign round, as POSIX does.
)
ZONE = re.compile(r"\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US)(?:/[A-Za-z_-]+){1,2}")
LONGEST = 150
SPREADSHEET_DAYS = range(25_569, 60_000)
"""1970 to 2064, as a spreadsheet counts days."""
MONTH_LANGUAGES = ["de", "fr", "es", "it", "nl", "pt"]
ZONE_HOURS = {"UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
"""The names that RFC 822, and so RSS, allows. A time in any other named zone is kept as local time."""


def read_date(value: Any, order: DateOrder | None = None) -> str:
    """The date cut to its precision. Midnight with no time zone is how spreadsheets write a day, and is read as one."""
    text = str(value).strip()
    if found := YEAR_OR_MONTH.fullmatch(text.removesuffix(".0")):
        return f"{found[1]}-{int(found[2]):02}" if found[2] else found[1]
    try:
        if ISO_DAY.match(text):
            with suppress(ValueError):
                return _iso(datetime.fromisoformat(text))
        if NUMBER.fullmatch(text):
            return _iso(_from_number(float(text)))
        if len(text) > LONGEST or NO_DATE.search(text):
            raise ValueError(text)
        return _from_stamp(with_iso_day(_respelt(text), order))
    except (ValueError, ArithmeticError, OSError):
        raise InputError(f"the date {text[:60]!r} cannot be read. Write it as 2020-04-03, or leave it empty") from None


def day_in(line: str) -> str | None:
    """The day or month that a masthead's line gives, as `July 1, 2015 Wednesday 5:00 PM` does, or None."""
    if found := MASTHEAD.match(line):
        with suppress(InputError):
            return read_date(found[1])
    return None


def date_within(text: str, least: Literal["day", "year"] = "year") -> str | None:
    """The first day that is written with its month's name or as ISO. Failing that, if `least` allows, less."""
    for precision, pattern in WRITTEN.items():
        for found in pattern.finditer(text[:1000]):
            with suppress(ValueError, ArithmeticError):
                date = _from_words(" ".join(filter(None, found.groups())))
                if precision != "day" or len(date) == len("2020-04-03"):
                    return date
        if precision == least:
            break
    return None


def _from_number(number: float) -> datetime:
    if int(number) in SPREADSHEET_DAYS:
        return datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    if 19e6 < number < 21e6 or 19e12 < number < 21e12:
        return datetime.strptime(str(int(number)).ljust(14, "0"), "%Y%m%d%H%M%S")
    seconds = number / 1000 if number > 1e11 else number
    if not 1e8 < seconds < 4e9:
        raise ValueError(number)
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.replace(tzinfo=None) if moment.time() == time() else moment


def _respelt(text: str) -> str:
    """A page's line of dates as dateutil takes it. Of several dates, that of publication."""
    first, *stamped = STAMP.split(text)
    dated = [(None, first), *zip(stamped[::2], stamped[1::2], strict=True)]
    dated = [(published, part) for published, part in dated if re.search(r"\d{4}|\d[-/.]\d+[-/.]\d", part)]
    text = max(dated, key=lambda pair: bool(pair[0]))[1] if stamped and dated else text
    for pattern, replacement in RESPELLINGS:
        text = pattern.sub(replacement, " ".join(text.split()))
    return text.strip(" ,;/")


def _from_stamp(text: str) -> str:
    """Where other words stand around a day, its time is given up."""
    try:
        if not (zone := ZONE.search(text)):
            return _from_words(text)
        moment = datetime.fromisoformat(_from_words(text.replace(zone[0], "")))
        return _iso(moment.replace(tzinfo=moment.tzinfo or gettz(zone[0])) if ":" in text else moment)
    except ValueError:
        if day := date_within(text, "day"):
            return day
        raise


@lru_cache(maxsize=1024)
def _from_words(text: str) -> str:
    """Parsed against two defaults: a part that differs between the two was not in the text."""
    from dateutil.parser import ParserError, parse

    try:
        one, other = (parse(text, default=datetime(n * 4, n * 2 - 1, n), tzinfos=_offset) for n in (1, 2))
    except ParserError:
        return _from_other_languages(text)
    if one.year != other.year:
        raise ValueError(text)
    if not re.search(r"\d{4}", text):
        one = one.replace(year=full_year(one.year % 100))
    if one.month != other.month:
        return one.isoformat()[:4]
    names_day = one.day == other.day and re.search(r"(?<!\d)\d\d?(?!\d)|\d{8}", text)
    return _iso(one) if names_day else one.isoformat()[:7]


def _from_other_languages(text: str) -> str:
    if re.search(r"\d\.? (de )?[^\W\d]{3,}\.?,? (de )?\d{4}", text):
        import dateparser

        if moment := dateparser.parse(text, languages=MONTH_LANGUAGES, settings={"STRICT_PARSING": True}):
            return _iso(moment)
    raise ValueError(text)


def _offset(name: str | None, seconds: int | None) -> int | None:
    return ZONE_HOURS[name] * 3600 if seconds is None and name in ZONE_HOURS else seconds


def _iso(moment: datetime) -> str:
    if moment.year < 1000:
        raise ValueError(moment)
    return moment.date().isoformat() if moment.tzinfo is None and moment.time() == time() else moment.isoformat()
