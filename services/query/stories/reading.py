"""What users can ask of stories. The command line, Python and REST all call these."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, func, select

from ...core.errors import NotFoundError
from ...core.store.stories import PRESENT, AsOf, Row, saga_rows, story_rows
from ...core.store.story_tables import clusterers, members, stories
from ..filters import FilterError
from ..paging import COUNTED, Page
from ..words import wanted
from . import dimensions
from .asking import Query, as_of, bounded, make_query, no_such, read_time
from .importance import other_ids, recent_scores
from .matching import Matching
from .search import Scores, Search, best_first, scored_rows
from .snapshot import Snapshot
from .spiking import spiking
from .summary import summary

__all__ = [
    "beginnings",
    "curves",
    "saga",
    "search",
    "search_page",
    "spiking",
    "story",
    "timeline",
    "versions",
    "whats_new",
]

MOST_FOUND = 1_000
MOST_SKIPPED = 1_000_000
LIKE_ENOUGH = 200
"""How many of the largest and of the nearest stories are compared with a profile."""


def search(connection: Connection, text: str | None = None, *, limit: int = 20, **asked: Any) -> list[Row]:
    """The best stories first, or with no question those that matter most. `Query` lists what can be asked."""
    return search_page(connection, text, limit=limit, **asked).items


def search_page(
    connection: Connection,
    text: str | None = None,
    *,
    limit: int = 20,
    offset: int = 0,
    count: bool = False,
    **asked: Any,
) -> Page:
    """The same, after the first `offset`, which the cursor holds for the next page.

    The total is None if there are too many to count. With no question they are counted only with `count`.
    """
    _check_page(limit, offset)
    query, end = make_query(connection, text, **asked), offset + limit
    ids, scores, is_whole = _found(connection, query) if query.asks_anything() else _top(connection, query, end, count)
    items = scored_rows(connection, ids[offset:end], scores, query.as_of())
    return Page(items, len(ids) if is_whole else None, str(end) if len(ids) > end else None)


def timeline(connection: Connection, text: str | None = None, *, limit: int = 20, **asked: Any) -> list[Row]:
    """The stories most like what is asked, with a lower threshold and no regard for time, oldest first."""
    _check_page(limit, 0)
    query = replace(make_query(connection, text, **asked), at=None)
    if query.asks_anything():
        among = Search(connection, query.conditions(connection, of_few=True), PRESENT, timeless=True)
        scores = among.by_likeness([*query.typed(connection), *query.likenesses(connection)], limit, loosely=True)
        ids = best_first(scores)
    else:
        ids, scores, _ = _top(connection, query, limit, False)
    found = scored_rows(connection, ids[:limit], scores, PRESENT)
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


def beginnings(connection: Connection, ids: Sequence[int]) -> dict[int, int]:
    """The version at which each of these stories got its first document."""
    query = select(members.c.story_id, func.min(members.c.version)).where(members.c.story_id.in_(ids))
    return dict(connection.execute(query.group_by(members.c.story_id)).all())


def versions(connection: Connection) -> dict[str, int]:
    """The latest version in each language."""
    tallies = connection.execute(select(clusterers.c.language, clusterers.c.tally))
    return {language: tally["version"] for language, tally in tallies}


def saga(connection: Connection, saga_id: int) -> Row:
    own = stories.c.saga_id == bounded(saga_id)
    for row in saga_rows(connection, own):
        return row | {"sub_stories": story_rows(connection, own, order=stories.c.first_time)}
    raise no_such("saga", saga_id)


def _found(connection: Connection, query: Query) -> tuple[list[int], Scores, bool]:
    """The ids in order, their scores, and whether those are all that match."""
    among = Search(connection, query.conditions(connection), query.as_of())
    scores, is_whole = {}, True
    if query.text:
        matching = Matching(connection, partial(query.conditions, connection), query.as_of())
        found, is_whole = matching.latest(wanted(connection, query.text))
        scores = among.by_words(found, query.typed(connection))
    for story_id, score in among.by_likeness(query.likenesses(connection), LIKE_ENOUGH).items():
        scores[story_id] = max(score, scores.get(story_id, 0))
    return best_first(scores), scores, is_whole


def _top(connection: Connection, query: Query, end: int, count: bool) -> tuple[list[int], Scores, bool]:
    """Likewise, with more than `end` if there are more. Only recent stories have a score."""
    time, most = query.as_of().clock(connection), max(end, COUNTED if count else 0) + 1
    scores = recent_scores(connection, query.conditions(connection, of_few=True), time)
    ids = best_first(scores) + other_ids(connection, query.conditions(connection), time, most - len(scores))
    return ids, scores, len(ids) < most


def _check_page(limit: int, offset: int) -> None:
    if not 1 <= limit <= MOST_FOUND:
        raise FilterError("limit", f"ask for 1 to {MOST_FOUND:,} stories. `eventmill export stories` gives them all.")
    if not 0 <= offset <= MOST_SKIPPED:
        raise FilterError("offset", f"skip 0 to {MOST_SKIPPED:,} stories. `eventmill export stories` gives them all.")


def _snapshot(connection: Connection, story_id: int, point: AsOf) -> Snapshot:
    own = stories.c.id == bounded(story_id)
    for row in story_rows(connection, own, as_of=point):
        return Snapshot(connection, row, point)
    if connection.scalar(select(stories.c.id).where(own)):
        raise NotFoundError(f"Story {story_id} had not begun by then. Ask for a later time or version.")
    raise no_such("story", story_id)
