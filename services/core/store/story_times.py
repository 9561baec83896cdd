"""Time as stories know it: the documents' own, never the wall clock's."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, func, select

from ..times import timestamp
from .documents import UNDATED
from .story_tables import members, spikes

HOUR = 3_600.0
DAY = 24 * HOUR
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FIRST, LAST = timestamp("0001-01-01"), timestamp("9999-12-31")
"""A time zone can carry a date past the end of the calendar."""
LOOKED_AT = 500
LEAST_STRAYS, MOST_STRAYS = 2, 9
"""How many documents are few, in the smallest database and in a large one."""
MOST_SCATTERED = 100
SUDDEN = 10
"""A gap is sudden if it is this many times as long as the time over which the next few documents came."""
FAR = 30 * DAY


def iso(seconds: float | None) -> str | None:
    """In UTC, and the day alone at midnight, which is what a date with no time becomes."""
    if seconds is None or seconds >= UNDATED:
        return None
    moment = EPOCH + timedelta(seconds=int(min(seconds, LAST)))
    return moment.isoformat().removesuffix("T00:00:00+00:00")


def horizon() -> float:
    """No true date is later than this, in any time zone."""
    return time.time() + DAY


def now(connection: Connection) -> float:
    """The time of the latest document, passing over strays. Enough documents to make a spike are no strays."""
    latest = select(members.c.time).order_by(members.c.time.desc()).limit(LOOKED_AT)
    for end in (horizon(), UNDATED):
        if times := connection.scalars(latest.where(members.c.time < end)).all():
            settled = without_strays(times)[0]
            spiked = select(func.max(spikes.c.detected)).where(spikes.c.end > settled, spikes.c.detected < end)
            return max(settled, connection.scalar(spiked) or settled)
    return 0.0


def without_strays(times: Sequence[float]) -> Sequence[float]:
    """Of times in falling order, all but those in front of a sudden gap that are few, or far off and scattered."""
    few = min(max(LEAST_STRAYS, len(times) // 50), MOST_STRAYS)
    at = 1
    while at < min(len(times), MOST_SCATTERED):
        ahead, behind = times[:at], times[at : at + few + 1]
        gap, least = ahead[-1] - behind[0], HOUR if behind[0] % DAY else DAY
        is_sudden = len(behind) > 1 and gap > max(least, SUDDEN * (behind[0] - behind[-1]))
        if is_sudden and (at <= few or (gap > FAR and _are_scattered(ahead, few))):
            times, at = times[at:], 0
        at += 1
    return times


def _are_scattered(times: Sequence[float], few: int) -> bool:
    """Whether no day holds more than a few."""
    return all(later - earlier > DAY for later, earlier in zip(times, times[few:], strict=False))
