"""What is new since the last check: the events and the stories of the articles that the clusterer has just logged.

An article is logged once, however often it is recoded, so a recode is never news.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, func, or_, select

from ...core.cameo import action
from ...core.likeness import address, letters, mark
from ...core.store.database import rows_in
from ...core.store.documents import LIVE
from ...core.store.event_tables import events, reports
from ...core.store.schema import documents, progress
from ...core.store.story_tables import members, spikes
from ...core.store.watch_tables import clues
from ...core.store.watches import Kind
from ...core.times import clock_time, timestamp

WEEK = 7 * 86_400
_ARTICLE = documents.c["url", "title", "key"]


class Toll(NamedTuple):
    killed: int = 0
    document: int = 0
    """The number of the article that tells it."""


@dataclass(eq=False)
class Matter:
    """An event or a story that has just gained an article."""

    kind: Kind
    id: Any
    story_id: int | None
    killed: int | None
    just_told: Toll = field(default_factory=Toll)
    """The highest in the articles that it has just gained."""
    breaking: bool = False
    """Whether it, or its story, has had a spike."""
    clues: set[tuple[int, str]] = field(default_factory=set)
    known_as: set[str] = field(default_factory=set)
    """The subjects of earlier alerts that it continues."""

    @property
    def name(self) -> str:
        return f"story {self.id}" if self.kind == "stories" else str(self.id)

    @property
    def subject(self) -> str:
        return min(self.known_as, default=self.name)


def first_day() -> str:
    """What happened before this day alerts nobody."""
    return clock_time(time.time() - WEEK)[: len("1990-08-02")]


def read_news(connection: Connection, language: str, after: int, upto: int) -> tuple[list[Matter], list[Matter]]:
    """The events and the stories of the recent articles in a stretch of a language's log."""
    recent = or_(documents.c.date >= first_day(), and_(documents.c.date.is_(None), progress.c.lane == LIVE))
    logged = select(members.c.document, members.c.story_id).join_from(members, documents).join(progress)
    logged = logged.where(members.c.language == language, members.c.version.between(after + 1, upto), recent)
    story_of: dict[int, int] = dict(connection.execute(logged).all())
    if not story_of:
        return [], []
    spiked = select(spikes.c.story_id).where(spikes.c.end >= timestamp(first_day()), spikes.c.language == language)
    story_ids = {*story_of.values(), *connection.scalars(spiked.where(spikes.c.version.between(after + 1, upto)))}
    found_events = _events(connection, story_of)
    found_stories = _stories(connection, story_ids, found_events)
    broken = {row[0] for row in rows_in(connection, select(spikes.c.story_id), spikes.c.story_id, story_ids)}
    for matter in (*found_events, *found_stories):
        matter.breaking = matter.story_id in broken
    return found_events, found_stories


def recognise(connection: Connection, kind: Kind, matters: Collection[Matter]) -> None:
    """Fill in the `clues` and `known_as` of matters of one kind.

    A clue leads to a matter that holds its owner. If the owner is gone, as after a recode or when an article has been
    corrected, it leads to any that has its mark. So two events of one sentence stay two.
    """
    by_id = {matter.id: matter for matter in matters}
    for matter_id, clue in (_event_clues if kind == "events" else _story_clues)(connection, by_id):
        by_id[matter_id].clues.add(clue)
    stored = defaultdict(list)
    for row in rows_in(connection, select(clues), clues.c.mark, {each for m in matters for each, _ in m.clues}):
        stored[row.mark].append(row)
    column = reports.c.happening if kind == "events" else documents.c.key
    owners = {row.owner for rows in stored.values() for row in rows}
    gone = owners - {row[0] for row in rows_in(connection, select(column), column, owners)}
    for matter in matters:
        leading = gone | {owner for _, owner in matter.clues}
        matter.known_as = {row.subject for each, _ in matter.clues for row in stored[each] if row.owner in leading}


def _events(connection: Connection, story_of: dict[int, int]) -> list[Matter]:
    """An event with no date is taken to be as recent as its article."""
    recent = or_(events.c.date.is_(None), events.c.date >= first_day().removesuffix("-01").removesuffix("-01"))
    query = select(events.c.id, events.c.killed, reports.c.document, reports.c.killed)
    query = query.join_from(reports, events, events.c.id == reports.c.event_id).where(recent)
    found: dict[str, Matter] = {}
    for event_id, killed, document, told in rows_in(connection, query, reports.c.document, story_of):
        matter = found.setdefault(event_id, Matter("events", event_id, story_of[document], killed))
        matter.just_told = max(matter.just_told, Toll(told or 0, document))
    return list(found.values())


def _stories(connection: Connection, ids: set[int], of_events: Iterable[Matter]) -> list[Matter]:
    """A story's toll is that of its deadliest event of the last week."""
    query = select(progress.c.story_id, func.max(events.c.killed)).where(events.c.date >= first_day())
    query = query.join_from(progress, reports, reports.c.document == progress.c.document)
    query = query.join(events, events.c.id == reports.c.event_id).group_by(progress.c.story_id)
    tolls = dict(rows_in(connection, query, progress.c.story_id, ids))
    found = {story_id: Matter("stories", story_id, story_id, tolls.get(story_id)) for story_id in sorted(ids)}
    for event in of_events:
        if story := found.get(event.story_id or -1):
            story.just_told = max(story.just_told, event.just_told)
    return list(found.values())


def _event_clues(connection: Connection, ids: Collection[str]) -> Iterable[tuple[str, tuple[int, str]]]:
    """Each report is known by its article and its sentence, and by its article and its gist."""
    own = reports.c["event_id", "happening", "sentence", "code", "place_country", "date"]
    for row in rows_in(connection, select(*own, *_ARTICLE).join_from(reports, documents), reports.c.event_id, ids):
        gist = f"{action(row.code).quad_class} {row.place_country} {row.date}"
        for told in (letters(row.sentence), gist):
            yield row.event_id, (mark(f"{_article(row)} {told}"), row.happening)


def _story_clues(connection: Connection, ids: Collection[int]) -> Iterable[tuple[int, tuple[int, str]]]:
    query = select(members.c.story_id, *_ARTICLE).join_from(members, documents)
    for row in rows_in(connection, query, members.c.story_id, ids):
        yield row.story_id, (mark(_article(row)), row.key)


def _article(row: Any) -> str:
    """What an article has in common with a corrected version of it."""
    return address(row.url) or letters(row.title) or str(row.key)
