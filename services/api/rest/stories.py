"""Routes for stories and sagas."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from flask import Response
from pydantic import AfterValidator, BaseModel, Field
from sqlalchemy import select

from ...core.store.story_tables import stories
from ...core.times import timestamp
from ...query.filters import Filters
from ...query.kinds import Row
from ...query.paging import Page
from ...query.stories import STORY_KINDS, reading, story_conditions, story_page, story_rows
from ..context import current
from . import schemas
from .routes import MOST_ITEMS, FilterQuery, Format, ListQuery, Number, Query, Words, answer_list, group, list_of

api = group("stories", "Which articles are about the same thing. Searches are never stored or logged.")


def _time(text: str) -> str:
    timestamp(text)
    return text


Time = Annotated[Words, AfterValidator(_time)]
At = Annotated[Time | None, Field(description="Answer as of this time, such as 2024-03-14T09:30.")]


class Id(BaseModel):
    id: Number


class Likeness(Query):
    q: Words | None = Field(None, description="Words to search for. OR separates alternatives.")
    like_story: Number | None = Field(None, description="Search for stories like this one.")
    like_spike: Number | None = Field(None, description="Search for stories like this spike.")
    like_document: Words | None = Field(None, description="Search for stories like the document with this key.")

    def search(self) -> dict[str, Any]:
        asked = {"text": self.q, "story": self.like_story, "spike": self.like_spike, "document": self.like_document}
        return {name: value for name, value in asked.items() if value not in (None, "")}


class StoryQuery(FilterQuery, Likeness):  # type: ignore[misc]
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


def _answer_found(name: str, query: Format, found: Sequence[Row]) -> Response:
    """What a search finds is ranked, and so comes as one page."""
    fields = [*STORY_KINDS["stories"].fields, "score"]
    return answer_list(name, query, fields, lambda **_: Page(list(found), len(found), None), lambda: found)


def _search(asked: dict[str, Any], filters: Filters, limit: int) -> list[Row]:
    with current().store.read() as connection:
        found = reading.search(connection, **asked, limit=MOST_ITEMS if filters.given() else limit)
        among = select(stories.c.id).where(stories.c.id.in_([story["id"] for story in found]))
        passing = set(connection.scalars(among.where(*story_conditions(connection, "stories", filters))))
    return [story for story in found if story["id"] in passing][:limit]


@api.get("/stories", responses=list_of(schemas.Story))
def list_stories(query: StoryQuery) -> Response:
    """List stories, newest first, or search for the `limit` closest"""
    if not (query.search() or query.breaking or query.at):
        return answer_story_rows("stories", query)
    found = _search(query.search() | {"breaking": query.breaking, "at": query.at}, query.filters(), query.limit)
    return _answer_found("stories", query, found)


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
        return _answer_found("timeline", query, reading.timeline(connection, **query.search(), limit=query.limit))


@api.get("/sagas", responses=list_of(schemas.Saga))
def list_sagas(query: FilterQuery) -> Response:
    """List the long-running matters that stories belong to, newest first"""
    return answer_story_rows("sagas", query)


@api.get("/sagas/<id>", responses={200: schemas.SagaInFull})
def get_saga(path: Id) -> Row:
    """A saga, with its stories"""
    with current().store.read() as connection:
        return reading.saga(connection, path.id)
