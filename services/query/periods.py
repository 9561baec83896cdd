"""Days, weeks, months and years, named alike in Python and in SQL. A week is named by its Monday."""

import calendar
import datetime
from collections.abc import Mapping
from typing import Literal

from sqlalchemy import Date, cast, func, literal_column

from .conditions import DATE_LENGTHS, Column
from .filters import FilterError

Period = Literal["day", "week", "month", "year"]

NAME_LENGTH: Mapping[str, int] = DATE_LENGTHS | {"week": DATE_LENGTHS["day"]}
"""A date that is shorter than this is too vague to fall in one period."""
DAYS: Mapping[Period, int] = {"day": 1, "week": 7, "month": 31, "year": 366}
MOST_PERIODS = 100_000


def cut(text: Column, length: int) -> Column:
    """With its numbers written out, so that PostgreSQL knows it again in a GROUP BY."""
    return func.substr(text, literal_column("1"), literal_column(str(length)))


def period_of(date: Column, period: Period, *, is_sqlite: bool) -> Column:
    name = cut(date, NAME_LENGTH[period])
    if period != "week":
        return name
    if is_sqlite:
        return func.date(name, "-6 days", "weekday 1")
    return func.to_char(func.date_trunc("week", cast(name, Date)), "YYYY-MM-DD")


def first_day(date: str) -> datetime.date:
    return datetime.date.fromisoformat(f"{date}-01-01"[:10])


def last_day(date: str) -> datetime.date:
    if len(date) >= NAME_LENGTH["day"]:
        return first_day(date)
    start = first_day(f"{date}-12"[:7])
    return start.replace(day=calendar.monthrange(start.year, start.month)[1])


def shifted(day: datetime.date, days: int) -> str:
    """Stops at either end of the calendar."""
    return datetime.date.fromordinal(min(max(day.toordinal() + days, 1), datetime.date.max.toordinal())).isoformat()


def periods_between(first: datetime.date, last: datetime.date, period: Period) -> list[str]:
    if (last - first).days > MOST_PERIODS * DAYS[period]:
        raise FilterError(
            "period", f"{first} to {last} is over {MOST_PERIODS:,} {period}s. Narrow `since` and `until`."
        )
    if period in ("month", "year"):
        months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
        return sorted({f"{month // 12:04}-{month % 12 + 1:02}"[: NAME_LENGTH[period]] for month in months})
    start, step = (first.toordinal() - first.weekday(), 7) if period == "week" else (first.toordinal(), 1)
    return [datetime.date.fromordinal(day).isoformat() for day in range(start, last.toordinal() + 1, step)]
