"""The review queue, the list of corrections, and the forms that make and undo them."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from ...core.errors import InputError
from ...core.store.correction_tables import Standing
from ...dataset.corrections import making
from ...query.corrections import correction_page, correction_rows
from ...query.filters import FilterError, Filters
from ...query.joins import snapshot
from ...query.kinds import Row
from ...query.paging import page
from ...query.reading import one_event
from ...query.review import queue, reasons
from ..context import current
from .filtering import asked_filters, tidied_address
from .session import OWN_PAGE

views = Blueprint("correction_pages", __name__)

AMONG = 5_000
"""The queue is drawn from so many of the most pressing events, so that a decision does not wait for all the rest."""
ROWS = 50
SENTENCES = 8


@views.get("/review")
def review() -> Response | str | tuple[str, int]:
    try:
        return tidied_address() or render_template("review.html", **_next_in_turn())
    except FilterError as error:
        return render_template("review.html", error=error), 422


def _next_in_turn() -> dict[str, Any]:
    """A decided event leaves the queue, so `skip` alone says where a person is in it."""
    store, skip = current().store, max(request.args.get("skip", 0, type=int), 0)
    filters = asked_filters(["skip", "made"])
    with snapshot(store) as connection:
        waiting = [turn for turn in queue(connection, filters, AMONG + min(skip, 2**31)) if not turn.is_reviewed]
    found: dict[str, Any] = {"filters": filters.given(), "skip": skip, "left": len(waiting[skip:]), "most": AMONG}
    for turn in waiting[skip:][:1]:
        event = _with_reports(turn.id)
        found |= {"event": event, "reasons": reasons(event, turn), "twin": turn.twin and _with_reports(turn.twin)}
    return found


def _with_reports(event_id: str) -> Row:
    event = one_event(current().store, event_id)
    return event | {"told": page(current().store, "reports", Filters(event=(event["id"],)), limit=SENTENCES).items}


@views.get("/corrections")
def listing() -> str:
    state, cursor = request.args.get("state"), request.args.get("cursor")
    listed = correction_page(current().store, state, limit=ROWS, cursor=cursor)
    return render_template("corrections.html", listed=listed, state=state, states=list(Standing))


@views.post("/corrections")
def correct() -> Response | tuple[str, int]:
    """Goes on to `back`, or else to the event, or to the list if there is no event left."""
    row = {name: "" if name == "back" else text for name, text in request.form.items()}
    try:
        receipt = making.correct(current().store, {1: row})
    except InputError as error:
        return render_template("correcting_again.html", detail=str(error), row=row), 422
    onward = f"/events/{receipt.events[0]}" if receipt.events else "/corrections"
    if row.get("id") and not row.get("drop") and (row.get("take_out") or not receipt.events):
        onward = f"/events/{one_event(current().store, row['id'])['id']}"
    return _back(onward, made=",".join(map(str, receipt.corrections)))


@views.post("/corrections/undo")
def undo() -> Response:
    making.undo(current().store, request.form.getlist("number", int))
    return _back("/corrections", made="")


def corrections_of(event: Row) -> list[Row]:
    return list(correction_rows(current().store, event=event["id"]))


def just_made() -> list[str]:
    """The numbers of the corrections that led to this page."""
    return [number for number in request.args.get("made", "").split(",") if number.isdecimal()]


def _back(otherwise: str, *, made: str) -> Response:
    back = request.form.get("back", "")
    address = urlsplit(back if OWN_PAGE.fullmatch(back) else otherwise)
    kept = [pair for pair in parse_qsl(address.query) if pair[0] != "made"]
    return redirect(f"{address.path}?{urlencode([*kept, *[('made', made)] * bool(made)])}".removesuffix("?"), 303)
