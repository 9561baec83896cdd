"""Routes for spikes, and their live stream."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec
from flask import Response, abort, request
from pydantic import BaseModel, Field
from sqlalchemy import func, select

from ...core.errors import OutageError
from ...core.records import CODED_LANGUAGE
from ...core.store.stories import spike_rows
from ...core.store.story_tables import spikes
from ...query.filters import Filters
from ...query.kinds import Row
from ...query.stories import reading, story_conditions
from ..context import MOST_STREAMS, Context, current
from . import schemas
from .routes import MOST_ITEMS, FilterQuery, Number, OnlyFilters, Query, Words, filters_of, group, list_of
from .stories import At, answer_story_rows

api = group("spikes", "Phrases that many outlets suddenly use.")

POLL_SECONDS = 0.5
POLLS_A_HEARTBEAT = 30
"""A proxy closes a connection that stays silent."""


class Phrase(Query):
    phrase: Words
    language: str = Field(CODED_LANGUAGE, pattern="^[a-z]{2,3}$")
    at: At = None


class Start(OnlyFilters):  # type: ignore[misc]
    after: Number | None = Field(None, description="Begin after the spike with this `number`, not from now.")


class Resumption(BaseModel):
    last_event_id: Number | None = Field(None, alias="Last-Event-Id", description="A browser sends it to catch up.")


@api.get("/spikes", responses=list_of(schemas.Spike))
def list_spikes(query: FilterQuery) -> Response:
    """List spikes, newest first"""
    return answer_story_rows("spikes", query)


@api.get("/spiking", responses={200: schemas.Spiking})
def is_spiking(query: Phrase) -> Row:
    """Whether a phrase is spiking"""
    context = current()
    with context.store.read() as connection:
        return reading.spiking(
            connection, query.phrase, at=query.at, language=query.language, settings=context.settings
        )


@api.get("/spikes/stream", responses={200: {"content": {"text/event-stream": {}}}})
def stream_spikes(query: Start, header: Resumption) -> Response:
    """Each new spike that passes the filters, as a server-sent event"""
    context, filters = current(), filters_of(query)
    with context.store.read() as connection:
        newest = connection.scalar(select(func.max(spikes.c.number))) or 0
    after = next(number for number in (header.last_event_id, query.after, newest) if number is not None)
    if not context.streams.acquire(blocking=False):
        abort(429, f"{MOST_STREAMS} streams are open already. Close one, or subscribe to the broker's exchange.")
    has_left = request.environ.get("waitress.client_disconnected", bool)
    response = Response(_follow(context, filters, after, has_left), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(context.streams.release)
    return response


def _follow(context: Context, filters: Filters, after: int, has_left: Callable[[], bool]) -> Iterator[bytes]:
    """It holds no connection to the database between polls. It waits out an outage."""
    yield b"retry: 2000\nid: %d\n\n" % after
    for poll in itertools.count(1):
        with suppress(OutageError):
            after, passing = _spikes_after(context, filters, after)
            for spike in passing:
                yield b"id: %d\ndata: %s\n\n" % (spike["number"], msgspec.json.encode(spike))
        if context.stopping.wait(POLL_SECONDS) or has_left():
            return
        if poll % POLLS_A_HEARTBEAT == 0:
            yield b":\n\n"


def _spikes_after(context: Context, filters: Filters, number: int) -> tuple[int, list[Row]]:
    """The number of the last spike that was looked at, and those that pass."""
    following = select(spikes.c.number).where(spikes.c.number > number).order_by(spikes.c.number).limit(MOST_ITEMS)
    with context.store.read() as connection:
        if not (numbers := connection.scalars(following).all()):
            return number, []
        passes = story_conditions(connection, "spikes", filters, of_few=True)
        return numbers[-1], spike_rows(connection, spikes.c.number.in_(numbers), *passes, order=spikes.c.number)
