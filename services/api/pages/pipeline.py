"""The Pipeline page: what waits, how fast it goes, who does it, and what failed."""

import time

from flask import Blueprint, redirect, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from ...core.records import Stage, State
from ...core.store.status import read_status
from ...core.store.trouble import current_trouble
from ...core.store.workers import live_workers
from ...query.unread import unread_files
from ...runtime.machine import worker_count
from ..context import current
from ..submitting import send_failed_again

views = Blueprint("pipeline", __name__)

RATE_SECONDS = 60
FILES = 5


@views.get("/pipeline")
def pipeline() -> str:
    """The rate comes from the database, so that it holds for a cluster too: each refresh names an earlier count."""
    context = current()
    status, now = read_status(context.store), int(time.time())
    done = status.states[State.DONE]
    then, done_then = request.args.get("at", now, type=int), request.args.get("done", done, type=int)
    comparable = now - 2 * RATE_SECONDS < then < now and 0 <= done_then <= done
    rate = (done - done_then) / (now - then) if comparable else None
    if not comparable or not status.waiting or now - then > RATE_SECONDS:
        then, done_then = now, done
    with context.store.read() as connection:
        workers, held_up = live_workers(connection), troubles(connection) if status.waiting else []
        unread = unread_files(connection, limit=FILES + 1)
    return render_template(
        "pipeline.html",
        status=status,
        rate=rate,
        workers=workers,
        troubles=held_up,
        unread=unread[:FILES],
        more_unread=len(unread) > FILES,
        own_workers=None if context.settings.broker else worker_count(context.settings),
        again=url_for(".pipeline", at=then, done=done_then),
    )


@views.post("/pipeline/retry")
def retry() -> Response:
    send_failed_again()
    return redirect(url_for(".pipeline"), 303)


def troubles(connection: Connection) -> list[str]:
    """What would keep a waiting document from being done, in words for the user."""
    staffed = {worker.stage for worker in live_workers(connection)} if current().settings.broker else set(Stage)
    told = current_trouble(connection)
    return [*([told] if told else []), *(f"No {stage} is running." for stage in Stage if stage not in staffed)]
