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
from ...query.kinds import Row
from ...query.stories import reading
from ..context import MOST_STREAMS, Context, current
from . import schemas
from .routes import MOST_ITEMS, FilterQuery, Number, Query, Words, group, list_of
from .stories import At, answer_story_rows

api = group("spikes", "Phrases that many outlets suddenly use.")

POLL_SECONDS = 0.5
POLLS_A_HEARTBEAT = 30
"""A proxy closes a connection that stays silent."""


class Phrase(Query):
    phrase: Words
    language: str = Field(CODED_LANGUAGE, pattern="^[a-z]{2,3}$")
    at: At = None


class Start(Query):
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
    """Each new spike, as a server-sent event"""
    context = current()
    with context.store.read() as connection:
        newest = connection.scalar(select(func.max(spikes.c.number))) or 0
    after = next(number for number in (header.last_event_id, query.after, newest) if number is not None)
    if not context.streams.acquire(blocking=False):
        abort(429, f"{MOST_STREAMS} streams are open already. Close one, or subscribe to the broker's exchange.")
    has_left = request.environ.get("waitress.client_disconnected", bool)
    response = Response(_follow(context, after, has_left), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(context.streams.release)
    return response


def _follow(context: Context, after: int, has_left: Callable[[], bool]) -> Iterator[bytes]:
    """It holds no connection to the database between polls. It waits out an outage."""
    yield b"retry: 2000\nid: %d\n\n" % after
    for poll in itertools.count(1):
        with suppress(OutageError):
            for spike in _spikes_after(context, after):
                after = spike["number"]
                yield b"id: %d\ndata: %s\n\n" % (after, msgspec.json.encode(spike))
        if context.stopping.wait(POLL_SECONDS) or has_left():
            return
        if poll % POLLS_A_HEARTBEAT == 0:
            yield b":\n\n"


def _spikes_after(context: Context, number: int) -> list[Row]:
    with context.store.read() as connection:
        return spike_rows(connection, spikes.c.number > number, order=spikes.c.number, limit=MOST_ITEMS)
