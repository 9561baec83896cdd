"""Orders stories by what matters: their outlets, how fresh they are, and the weight and toll of their events."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from ...core.store.event_tables import events, reports
from ...core.store.stories import BREAKING, Condition, is_breaking
from ...core.store.story_tables import members, spikes, stories
from ...core.store.story_times import DAY, FIRST, HOUR, horizon, iso
from .about import ONE_IN

RECENT = 2 * DAY
"""Stories that ended longer ago are not weighed. They follow, the latest first."""
HALF_LIFE = DAY
WIDEST, WIDEST_BONUS = 5, 1.0
"""So many stories with the most outlets count extra, so that a day of grave news does not hide them."""
BREAKING_BONUS, JUST_BROKEN_BONUS = 0.25, 2.75
JUST_BROKEN = HOUR
"""The time over which the bonus for having just begun to break halves."""
TOLL_BONUS = 1.5
"""For each power of ten in the number killed."""
HIGHEST_TOLL = 1_000
NEWS = 7 * DAY
"""An event that is older than this is background, and adds nothing."""
HIGHEST_GOLDSTEIN = 10


class Told(NamedTuple):
    """An event, and how many of a story's documents tell of it."""

    documents: int
    goldstein: float | None
    killed: int | None
    crime: bool


def recent_scores(connection: Connection, conditions: Sequence[Condition], time: float) -> dict[int, float]:
    """The importance of each recent story that meets the conditions."""
    shown = (stories.c[name] for name in ("id", "documents", "domains", "last_time"))
    found = connection.execute(select(*shown).where(*_is_recent(time), *conditions)).all()
    told, broke = _events_told(connection, time), broken_at(connection, time)
    widest = min(heapq.nlargest(WIDEST, (story.domains for story in found)), default=0)
    return {
        story.id: max(story.domains, 1)
        * (1 + WIDEST_BONUS * (story.domains >= widest))
        * _gravity(told.get(story.id, ()), story.documents)
        * math.pow(0.5, max(time - story.last_time, 0) / HALF_LIFE)
        * (_urgency(time - broke[story.id]) if story.id in broke else 1)
        for story in found
    }


def other_ids(connection: Connection, conditions: Sequence[Condition], time: float, most: int) -> list[int]:
    """The stories that are not recent, the latest first. Those dated in the future, or not at all, come last."""
    query, last = select(stories.c.id).where(*conditions), stories.c.last_time
    ids: list[int] = []
    for part in (
        query.where(last < time - RECENT).order_by(last.desc(), stories.c.documents.desc(), stories.c.id),
        query.where(last >= time - RECENT, last >= _end(time)).order_by(stories.c.documents.desc(), stories.c.id),
    ):
        if len(ids) < most:
            ids += connection.scalars(part.limit(most - len(ids)))
    return ids


def broken_at(connection: Connection, time: float) -> dict[int, float]:
    """For each breaking story, when the first of its spikes in the last day was detected."""
    breaking = select(spikes.c.story_id).where(*is_breaking(time)).correlate(None)
    query = select(spikes.c.story_id, func.min(spikes.c.detected)).group_by(spikes.c.story_id)
    query = query.where(spikes.c.story_id.in_(breaking), spikes.c.end >= time - DAY - BREAKING)
    return dict(connection.execute(query).all())


def _is_recent(time: float) -> list[Condition]:
    return [stories.c.last_time >= time - RECENT, stories.c.last_time < _end(time)]


def _end(time: float) -> float:
    return max(horizon(), time + DAY)


def _events_told(connection: Connection, time: float) -> dict[int, list[Told]]:
    recent = select(stories.c.id).where(*_is_recent(time))
    oldest = str(iso(max(time - NEWS, FIRST)))[: len("1990-08-02")]
    event: list[Any] = [events.c[name] for name in ("goldstein", "killed", "crime")]
    query = (
        select(members.c.story_id, func.count(members.c.document.distinct()), *event)
        .join_from(members, reports, reports.c.document == members.c.document)
        .join(events, events.c.id == reports.c.event_id)
        .where(members.c.story_id.in_(recent), func.coalesce(events.c.date, "") >= oldest)
        .group_by(members.c.story_id, events.c.id)
    )
    told = defaultdict(list)
    for story_id, *values in connection.execute(query):
        told[story_id].append(Told(*values))
    return told


def _gravity(told: Iterable[Told], documents: int) -> float:
    """From 1, for no event. Weighty events double it, and a toll multiplies it. Ordinary crime has only its toll."""
    weight, killed = 0.0, 0
    for event in told:
        if not event.crime:
            weight += abs(event.goldstein or 0) / HIGHEST_GOLDSTEIN * event.documents / documents
        if event.documents * ONE_IN >= documents:
            killed = max(killed, event.killed or 0)
    return (1 + min(weight, 1)) * (1 + TOLL_BONUS * math.log10(1 + min(killed, HIGHEST_TOLL)))


def _urgency(age: float) -> float:
    return 1 + BREAKING_BONUS + JUST_BROKEN_BONUS * math.pow(0.5, max(age, 0) / JUST_BROKEN)
