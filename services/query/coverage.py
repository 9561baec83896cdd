"""Which periods a set of articles covers, once those with a mistyped year are passed over."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import accumulate

from .periods import DAYS, first_day

FEW = 2
FEW_SHARE = 0.01
"""So many articles at one end may be strays, or this share of them if that is more."""
OUTNUMBERED = 10
"""The rest must be this many times as many."""


def covered(articles: Mapping[str, int]) -> list[str]:
    """From the number of articles in each period, the periods that are not stray, in order.

    A stray lies in the future, or is one of a few that lie further from the rest than a year and than the rest's span.
    """
    tomorrow = datetime.date.today() + datetime.timedelta(days=1)
    periods = sorted(period for period in articles if first_day(period) <= tomorrow) or sorted(articles)
    total = sum(articles[period] for period in periods)
    few = min(max(FEW, total * FEW_SHARE), total / OUTNUMBERED)
    first = _within([articles[period] for period in periods], few)
    last = len(periods) - 1 - _within([articles[period] for period in reversed(periods)], few)
    days = [first_day(period).toordinal() for period in periods]
    far = max(DAYS["year"], days[last] - days[first]) if days else 0
    while first > 0 and days[first] - days[first - 1] <= far:
        first -= 1
    while last < len(days) - 1 and days[last + 1] - days[last] <= far:
        last += 1
    return periods[first : last + 1]


def _within(counts: Sequence[int], most: float) -> int:
    """How many of the first counts add up to no more than `most`."""
    return sum(total <= most for total in accumulate(counts))
