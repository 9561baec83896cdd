"""Routes for stories and sagas."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from flask import Response
from pydantic import AfterValidator, BaseModel, Field

from ...core.store.database import Store
from ...core.times import timestamp
from ...query.filters import FIELDS, FilterError, meaning
from ...query.joins import snapshot
from ...query.kinds import Row
from ...query.paging import Page
from ...query.stories import STORY_KINDS, reading, story_page, story_rows
from ...query.stories.asking import Topic
from ..context import current
from . import schemas
from .routes import MOST_ITEMS, FilterQuery, Format, ListQuery, Number, Query, Words, answer_list, group, list_of

api = group("stories", "Which articles are about the same thing. Searches are never stored or logged.")

SCORED_FIELDS = [*STORY_KINDS["stories"].fields, "score"]


def _time(text: str) -> str:
    timestamp(text)
    return text


Time = Annotated[Words, AfterValidator(_time)]
At = Annotated[Time | None, Field(description="Answer as of this time, such as 2024-03-14T09:30.")]


class Id(BaseModel):
    id: Number


class Likeness(Query):
    q: Words | None = Field(None, description=meaning(FIELDS["q"]))
    like_story: Number | None = Field(None, description="Search for stories like this one.")
    like_spike: Number | None = Field(None, description="Search for stories like this spike.")
    like_document: Words | None = Field(None, description="Search for stories like the document with this key.")

    def search(self) -> dict[str, Any]:
        asked = {"text": self.q, "story": self.like_story, "spike": self.like_spike, "document": self.like_document}
        return {name: value for name, value in asked.items() if value not in (None, "")}


class StoryQuery(Likeness, FilterQuery):  # type: ignore[misc]
    sort: Literal["made", "importance"] = Field("made", description="With no search: the last made, or as on Now.")
    topic: Topic = Field("all", description="`politics` keeps to politics and conflict.")
    breaking: bool = Field(False, description="Only the stories that are breaking.")
    at: At = None


class TimelineQuery(Likeness, Format):
    limit: int = Field(100, ge=1, le=MOST_ITEMS, description="How many of the closest stories to give.")


class Snapshot(Query):
    version: Number | None = Field(None, description="The story as it was at this version.")
    at: At = None


class Since(Query):
    since: Number | Time = Field(
        union_mode="left_to_right", description="A version of the story, or a time such as 2024-03-14T09:30."
    )


def answer_story_rows(kind: str, query: ListQuery) -> Response:
    asked = current().store, kind, query.filters()
    return answer_list(kind, query, STORY_KINDS[kind].fields, partial(story_page, *asked), partial(story_rows, *asked))


def offset_of(cursor: str | None) -> int:
    """The cursor of a ranked list is the number of stories before its page."""
    if cursor and not (cursor.isascii() and cursor.isdecimal() and len(cursor) < len(str(reading.MOST_SKIPPED))):
        raise FilterError("cursor", "it is not one that this list gave. Follow the `next` link as it is.")
    return int(cursor or 0)


def _ranked_page(store: Store, asked: dict[str, Any], limit: int, cursor: str | None, **_: bool) -> Page:
    with snapshot(store) as connection:
        return reading.search_page(connection, **asked, limit=limit, offset=offset_of(cursor), count=True)


def _every_page(page: Callable[..., Page]) -> Iterator[Row]:
    """The first is read at once, so that a bad question is refused before a download begins."""

    def rows(found: Page) -> Iterator[Row]:
        yield from found.items
        while found.cursor:
            found = page(limit=MOST_ITEMS, cursor=found.cursor)
            yield from found.items

    return rows(page(limit=MOST_ITEMS, cursor=None))


@api.get("/stories", responses=list_of(schemas.Story))
def list_stories(query: StoryQuery) -> Response:
    """List stories, the newest or the most important first, or search them"""
    if not (query.search() or query.breaking or query.at or query.topic != "all" or query.sort != "made"):
        return answer_story_rows("stories", query)
    asked = query.search() | query.model_dump(include={"topic", "breaking", "at"})
    page = partial(_ranked_page, current().store, asked | {"filters": replace(query.filters(), q=None)})
    return answer_list("stories", query, SCORED_FIELDS, page, partial(_every_page, page))


@api.get("/stories/<id>", responses={200: schemas.StoryInFull})
def get_story(path: Id, query: Snapshot) -> Row:
    """A story in full, now or as it was"""
    with current().store.read() as connection:
        return reading.story(connection, path.id, version=query.version, at=query.at)


@api.get("/stories/<id>/new", responses={200: schemas.News})
def get_news(path: Id, query: Since) -> Row:
    """What is new in a story since a version or a time"""
    with current().store.read() as connection:
        return reading.whats_new(connection, path.id, query.since)


@api.get("/timeline", responses=list_of(schemas.Story))
def get_timeline(query: TimelineQuery) -> Response:
    """The `limit` closest stories of a wider search over all time, oldest first"""
    with current().store.read() as connection:
        found = reading.timeline(connection, **query.search(), limit=query.limit)
    return answer_list("timeline", query, SCORED_FIELDS, lambda **_: Page(found, len(found), None), lambda: found)


@api.get("/sagas", responses=list_of(schemas.Saga))
def list_sagas(query: FilterQuery) -> Response:
    """List the long-running matters that stories belong to, newest first"""
    return answer_story_rows("sagas", query)


@api.get("/sagas/<id>", responses={200: schemas.SagaInFull})
def get_saga(path: Id) -> Row:
    """A saga, with its stories"""
    with current().store.read() as connection:
        return reading.saga(connection, path.id)
