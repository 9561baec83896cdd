"""The geometry of charts, in percentages, so that the templates' SVG fits any width."""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from ...query.filters import Filters
from ...query.kinds import Row
from ...query.overview import QUAD_CLASSES
from ...query.periods import DAYS, NAME_LENGTH, Period, first_day, last_day, periods_between, shifted

LEAST_BARS, MOST_BARS = 15, 130
LOW_CURVE = 3
"""A curve is scaled to at least this many articles, so that one alone does not look like a peak."""
OUTLIERS = 0.05
"""The share of events at either end that may be left off, if they lie far from the rest."""


@dataclass
class Bar:
    name: str
    since: str
    until: str
    """The first and the last day that it counts, which at either end of the chart may be less than a whole period."""
    counts: list[int] = field(default_factory=lambda: [0] * len(QUAD_CLASSES))


@dataclass
class Series:
    """Events over time. Cooperation rises from the axis, and conflict hangs from it."""

    period: Period
    bars: list[Bar]

    def __post_init__(self) -> None:
        self.shown = sum(sum(bar.counts) for bar in self.bars)
        self.above = max(sum(bar.counts[:2]) for bar in self.bars)
        self.below = max(sum(bar.counts[2:]) for bar in self.bars)
        self._unit = 100 / (self.above + self.below or 1)
        self.axis = self.above * self._unit

    def blocks(self, bar: Bar) -> list[tuple[int, float, float]]:
        """The quad class, top and height of each part of a bar."""
        one, two, three, _ = heights = [count * self._unit for count in bar.counts]
        tops = (self.axis - one, self.axis - one - two, self.axis, self.axis + three)
        return [(at + 1, round(tops[at], 2), round(height, 2)) for at, height in enumerate(heights) if height]


def series(dates: Sequence[Row], filters: Filters) -> Series | None:
    """From the rows of `by_date`. None where no event has a day."""
    days = sorted((row for row in dates if len(row["date"] or "") == NAME_LENGTH["day"]), key=lambda row: row["date"])
    if not days:
        return None
    first, last = _range(days, filters)
    period: Period = next((name for name, size in DAYS.items() if (last - first).days < size * MOST_BARS), "year")
    names = periods_between(first, last, period)
    starts = [first, *map(first_day, names[1:])]
    ends = [*(shifted(start, -1) for start in starts[1:]), str(last)]
    bars = [Bar(name, str(start), end) for name, start, end in zip(names, starts, ends, strict=True)]
    for row in days:
        if first <= first_day(row["date"]) <= last:
            bar = bars[bisect_right(names, row["date"]) - 1]
            bar.counts = [count + row[name] for count, name in zip(bar.counts, QUAD_CLASSES, strict=True)]
    return Series(period, bars)


def curve_path(points: Sequence[Row]) -> str:
    """A story's articles over time in a box of 100 by 100. Hours rise smoothly from nothing, and days are steps."""
    counts = [0, *(point["documents"] for point in points)]
    step, unit = 100 / len(points), 96 / max(*counts, LOW_CURVE)
    rises = (round((before - after) * unit, 2) for before, after in pairwise(counts))
    if len(points) > 1 and not any("T" in point["time"] for point in points):
        return "M0 100" + "".join(f"v{rise}h{step:.2f}" for rise in rises)
    return "M0 100" + "".join(f"c{step / 2:.2f} 0 {step / 2:.2f} {rise} {step:.2f} {rise}" for rise in rises)


def _range(days: Sequence[Row], filters: Filters) -> tuple[datetime.date, datetime.date]:
    """The period that was asked for, if it can be drawn. The data give whichever end was not."""
    first, last = bulk = _bulk(days)
    first, last = first_day(filters.since or str(first)), last_day(filters.until or str(last))
    return (first, last) if last.year - first.year < MOST_BARS else (max(first, bulk[0]), bulk[1])


def _bulk(days: Sequence[Row]) -> tuple[datetime.date, datetime.date]:
    """One mention of 1990 must not squeeze this month's news into a single bar."""
    ordinals = [first_day(row["date"]).toordinal() for row in days]
    sums = list(accumulate(row["events"] for row in days))
    low, high = (ordinals[bisect_left(sums, sums[-1] * share)] for share in (OUTLIERS, 1 - OUTLIERS))
    reach = (high - low) // 2 + DAYS["week"]
    near = [day for day in ordinals if low - reach <= day <= high + reach]
    first = max(1, min(near[0], near[-1] - LEAST_BARS + 1))
    return datetime.date.fromordinal(first), datetime.date.fromordinal(near[-1])
