"""The Alerts page and its Atom feed, and saving a view as a watch."""

import time
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from ...core.times import clock_time
from ...query.alerts import alert_page, no_such_watch, watch_rows
from ...query.filters import FIELDS, FilterError, Filters
from ...runtime.watches.defining import LONGEST_NAME, add_watch, remove_watch
from ...runtime.watches.wording import REASONS
from ..context import current
from .filtering import asked_filters

views = Blueprint("watch_pages", __name__)

ROWS = 50
ENTRIES = 200
PERIOD = ("since", "until")
"""A watch is on what comes next, so it leaves out the period of the view that it is saved from."""


@views.get("/alerts")
def alerts() -> str:
    store, chosen = current().store, request.args.get("watch")
    listed = alert_page(store, Filters(), chosen, limit=ROWS, cursor=request.args.get("cursor"))
    with store.read() as connection:
        watches = watch_rows(connection)
    sends_all = bool(current().settings.notify)
    return render_template(
        "alerts.html", listed=listed, watches=watches, chosen=chosen, sends_all=sends_all, REASONS=REASONS
    )


@views.get("/alerts.atom")
def feed() -> Response:
    chosen = request.args.get("watch")
    entries = alert_page(current().store, Filters(), chosen, limit=ENTRIES).items
    updated = entries[0]["created"] if entries else clock_time(time.time())
    body = render_template("alerts.xml", entries=entries, chosen=chosen, updated=updated, REASONS=REASONS)
    return Response(body, mimetype="application/atom+xml")


@views.route("/watches/new", methods=["GET", "POST"])
def new() -> Response | tuple[str, int]:
    """The address holds the filters of the view, and `kind`."""
    kind, name = request.args.get("kind", "events"), request.form.get("name", "")
    shown: dict[str, Any] = {"kind": kind, "name": name, "period": PERIOD, "longest": LONGEST_NAME}
    try:
        filters = asked_filters([*PERIOD, *(request.args.keys() - FIELDS.keys())])
        if request.method == "POST":
            saved = add_watch(current().store, name, kind, filters, may_change=False)
            return redirect(url_for(".alerts", watch=saved["name"]), 303)
    except FilterError as error:
        return render_template("watch.html", **shown, error=error), 422
    return render_template("watch.html", **shown), 200


@views.get("/watches/remove")
def ask_to_remove() -> str:
    name = request.args.get("watch", "")
    with current().store.read() as connection:
        if not (found := name.isprintable() and watch_rows(connection, name)):
            raise no_such_watch(name)
    return render_template("watch_remove.html", watch=found[0])


@views.post("/watches/remove")
def remove() -> Response:
    remove_watch(current().store, request.args.get("watch", ""))
    return redirect(url_for(".alerts"), 303)
