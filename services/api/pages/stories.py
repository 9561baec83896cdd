"""The pages of stories: what matters now, what a search finds, one story in full, and a saga."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request
from sqlalchemy import Connection
from werkzeug import Response

from ...core.store.stories import PRESENT, Row
from ...query.filters import FilterError, Filters
from ...query.joins import snapshot
from ...query.stories import reading
from ...query.stories.importance import JUST_BROKEN, broken_at
from ..context import current
from ..rest.stories import offset_of
from .filtering import asked_filters, tidied_address

views = Blueprint("story_pages", __name__)

CARDS = 13
JUST_BREAKING = 3
TIMELINE = 12
"""The most stories of a saga that a story's page lists."""


@views.get("/")
def now() -> Response | str | tuple[str, int]:
    try:
        return tidied_address() or render_template("now.html", **_results())
    except FilterError as error:
        return render_template("now.html", error=error), 422


@views.get(f"/stories/<int(max={2**53}):story_id>")
def story(story_id: int) -> str:
    """With `since`, a version that this browser has seen, what came after it is marked."""
    since = request.args.get("since", type=int)
    with current().store.read() as connection:
        found = reading.story(connection, story_id)
        news = reading.whats_new(connection, story_id, since) if since and 0 < since < found["version"] else None
        whole = reading.saga(connection, found["saga_id"])["sub_stories"] if found["saga_id"] else [found]
    return render_template("story.html", story=found, news=news, saga=whole, timeline=_nearest(whole, story_id))


@views.get(f"/sagas/<int(max={2**53}):saga_id>")
def saga(saga_id: int) -> str:
    with current().store.read() as connection:
        return render_template("saga.html", saga=reading.saga(connection, saga_id))


def _results() -> dict[str, Any]:
    """Now opens on politics and conflict, and a search on every topic."""
    filters, offset = asked_filters(["topic", "cursor"]), offset_of(request.args.get("cursor"))
    topic = request.args.get("topic", "all" if filters.q else "politics")
    with snapshot(current().store) as connection:
        found = reading.search_page(connection, filters=filters, topic=topic, limit=CARDS, offset=offset)
        ids, is_front = [row["id"] for row in found.items], not (filters.q or offset)
        return {
            "topic": topic,
            "found": found,
            "offset": offset,
            "curves": reading.curves(connection, ids),
            "beginnings": reading.beginnings(connection, ids),
            "versions": reading.versions(connection),
            "lead": reading.story(connection, ids[0]) if ids and is_front else None,
            "just_breaking": _just_breaking(connection, filters, ids) if is_front else [],
        }


def _just_breaking(connection: Connection, filters: Filters, shown: list[int]) -> list[Row]:
    """The stories of any topic that began to break last, within the hour, and have no card."""
    time = PRESENT.clock(connection)
    broke = {id: at for id, at in broken_at(connection, time).items() if at >= time - JUST_BROKEN and id not in shown}
    ids = tuple(id for id in broke if id in (filters.story or broke))
    found = reading.search(connection, filters=replace(filters, story=ids), limit=len(ids)) if ids else []
    return sorted(found, key=lambda row: -broke[row["id"]])[:JUST_BREAKING]


def _nearest(saga: list[Row], story_id: int) -> list[Row]:
    """The run of a saga's stories that has this one in its middle."""
    at = [row["id"] for row in saga].index(story_id)
    start = max(0, min(at - TIMELINE // 2, len(saga) - TIMELINE))
    return saga[start : start + TIMELINE]
