"""What users can ask of stories. The command line, Python and REST all call these."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from ...core.errors import NotFoundError
from ...core.store.stories import PRESENT, AsOf, Row, saga_rows, story_rows
from ...core.store.story_tables import members, stories
from ..filters import FilterError
from . import dimensions
from .asking import Query, as_of, bounded, no_such, read_time
from .search import find, top
from .snapshot import Snapshot
from .spiking import spiking
from .summary import summary

__all__ = ["curves", "saga", "search", "spiking", "story", "timeline", "whats_new"]

MOST_FOUND = 1_000


def search(connection: Connection, text: str | None = None, *, limit: int = 20, **asked: Any) -> list[Row]:
    """The best stories first. `Query` lists what can be asked."""
    return _found(connection, Query(text=text, **asked), limit, loosely=False)


def timeline(connection: Connection, text: str | None = None, *, limit: int = 20, **asked: Any) -> list[Row]:
    """The same search with a lower threshold and no regard for time, oldest first."""
    found = _found(connection, replace(Query(text=text, **asked), at=None), limit, loosely=True)
    return sorted(found, key=lambda row: (row["start"] is None, row["start"], row["id"]))


def story(connection: Connection, story_id: int, *, version: int | None = None, at: str | None = None) -> Row:
    """A story with every dimension, as it is or as it was."""
    snapshot = _snapshot(connection, story_id, as_of(at, version))
    return snapshot.row | {name: show(snapshot) for name, show in dimensions.DIMENSIONS.items()}


def whats_new(connection: Connection, story_id: int, since: int | str) -> Row:
    """What a story has that it had not at a version or a time."""
    now = _snapshot(connection, story_id, PRESENT)
    then = AsOf(version=bounded(since)) if isinstance(since, int) else AsOf(time=read_time(since, "since"))
    old, added = Snapshot(connection, now.row, then), Snapshot(connection, now.row, PRESENT, ~then.of_members()[0])
    known_terms = set(old.profile.key_terms())
    known_names = {name for member in old.members for _, name in member.unpack()[0].names()}
    known_events = {event["id"] for event in dimensions.events(old, None)}
    return {
        "id": story_id,
        "since": since,
        "version": now.row["version"],
        "articles": dimensions.articles(added),
        "terms": [row for row in added.terms if now.vocabulary[row["term"]] not in known_terms],
        "entities": [row for row in added.entities if row["term"] not in known_names],
        "events": [event for event in dimensions.events(added, None) if event["id"] not in known_events],
        "summary": summary(added, told=summary(old)),
    }


def curves(connection: Connection, ids: Sequence[int]) -> dict[int, list[Row]]:
    times = defaultdict(list)
    query = select(members.c.story_id, members.c.time).where(members.c.story_id.in_(ids), ~members.c.late)
    for story_id, time in connection.execute(query):
        times[story_id].append(time)
    return {story_id: dimensions.curve(times[story_id]) for story_id in ids}


def saga(connection: Connection, saga_id: int) -> Row:
    own = stories.c.saga_id == bounded(saga_id)
    for row in saga_rows(connection, own):
        return row | {"sub_stories": story_rows(connection, own, order=stories.c.start)}
    raise no_such("saga", saga_id)


def _found(connection: Connection, query: Query, limit: int, *, loosely: bool) -> list[Row]:
    if not 1 <= limit <= MOST_FOUND:
        raise FilterError("limit", f"ask for 1 to {MOST_FOUND:,} stories. `eventmill export stories` gives them all.")
    conditions = list(query.conditions(connection))
    if not query.asks_anything():
        return top(connection, conditions, query.as_of(), limit)
    return find(connection, query.questions(connection), conditions, query.as_of(), limit, loosely=loosely)


def _snapshot(connection: Connection, story_id: int, point: AsOf) -> Snapshot:
    own = stories.c.id == bounded(story_id)
    for row in story_rows(connection, own, as_of=point):
        return Snapshot(connection, row, point)
    if connection.scalar(select(stories.c.id).where(own)):
        raise NotFoundError(f"Story {story_id} had not begun by then. Ask for a later time or version.")
    raise no_such("story", story_id)
