"""Which of three short numbers is the day, the month and the year."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any, get_args

from ..core.errors import InputError
from ..core.settings.inputs import DateOrder

SHORT_FIRST = re.compile(r"(?<![\d:./-])(\d\d?)[-/., ]+(\d\d?)[-/., ]+(\d{4}|\d\d?)(?![\d:])")
ORDERS: frozenset[DateOrder] = frozenset(get_args(DateOrder))


class AmbiguousDateError(InputError):
    """Day, month and year could be in more than one order."""


def order_shown_by(values: Iterable[Any]) -> DateOrder | None:
    """The order that a column's own dates prove, as 25/04/2020 does, unless they contradict one another.

    25/04/20 shows only that the month is in the middle. The day comes first if that end takes more values. That the
    year comes first is never guessed.
    """
    shown: set[frozenset[DateOrder]] = set()
    firsts, lasts = set(), set()
    for found in filter(None, (SHORT_FIRST.search(str(value)) for value in values)):
        shown.add(_possible_orders(found))
        firsts.add(found[1])
        lasts.add(found[3])
    possible = ORDERS.intersection(*filter(None, shown))
    if possible == {"dmy", "ymd"} and len(firsts) > len(lasts):
        return "dmy"
    return next(iter(possible)) if len(possible) == 1 else None


def _possible_orders(found: re.Match[str]) -> frozenset[DateOrder]:
    first, second, last = map(int, found.groups())
    if first > 31:
        return frozenset(["ymd"])
    may_be_year = len(found[0]) == len("20/04/03") == len(found[3]) + 6 and full_year(first) >= 2000
    fits: dict[DateOrder, bool] = {
        "dmy": second <= 12,
        "mdy": first <= 12,
        "ymd": may_be_year and second <= 12 and 0 < last <= 31,
    }
    return frozenset(order for order in ORDERS if fits[order])


def with_iso_day(text: str, order: DateOrder | None) -> str:
    """The text with a date such as 03/04/2020 written as ISO. Raises AmbiguousDateError rather than guess."""
    return SHORT_FIRST.sub(lambda found: _day(found, order), text, count=1)


def _day(found: re.Match[str], order: DateOrder | None) -> str:
    orders = sorted([order] if order else _possible_orders(found))
    readings = {tuple(int(found[each.index(part) + 1]) for part in "ymd") for each in orders}
    if len(readings) > 1:
        flags = " or ".join(f"--date-order {each}" for each in orders)
        raise AmbiguousDateError(f"the date {found[0]!r} can be read in more than one order. Say which with {flags}")
    ((year, month, day),) = readings
    return date(full_year(year), month, day).isoformat()


def full_year(year: int) -> int:
    """News is about the past, so two digits mean the latest such year that is not after the next."""
    latest = date.today().year + 1
    return year if year >= 100 else latest - (latest - year) % 100
