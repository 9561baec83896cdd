"""The pages of events: all that pass some filters, one with its evidence, and an article that gave some."""

import dataclasses
from functools import lru_cache
from typing import Any

from flask import Blueprint, g, redirect, render_template, request
from werkzeug import Response

from ...core.cameo import actions
from ...lexicon.load import verb_lines
from ...query import overview
from ...query.checking import checked
from ...query.filters import FilterError, Filters, make_filters, meaning
from ...query.joins import snapshot
from ...query.kinds import EVENTS
from ...query.paging import page
from ...query.reading import one_document, one_event, rows
from ...query.selection import Selection
from ...runtime.dictionaries import Choice, remembered
from ..context import current
from ..rest.routes import query_string
from . import charts, maps

views = Blueprint("event_pages", __name__)

ROWS = 50
PAIRS = 9


@views.get("/events")
def events() -> Response | str | tuple[str, int]:
    if any("" in values for values in request.args.listvalues()):  # A form sends its empty fields too.
        return redirect(request.path + query_string().rstrip("?"))
    form = {
        "hints": {field.name: meaning(field) for field in dataclasses.fields(Filters)},
        "roots": [action for action in actions().values() if action.code == action.root],
    }
    try:
        return render_template("events.html", **form, **_results())
    except FilterError as error:
        return render_template("events.html", **form, error=error), 422


def _results() -> dict[str, Any]:
    store, asked = current().store, request.args.to_dict(flat=False)
    cursor = asked.pop("cursor", [None])[0]
    filters = checked(store, make_filters(**asked))
    with snapshot(store) as connection:
        selected = Selection(connection, EVENTS, filters)
        dates = overview.by_date(selected)
        places, pairs = overview.top_places(selected), overview.top_pairs(selected, PAIRS)
    total = sum(row["events"] for row in dates)
    return {
        "filters": filters.given(),
        "total": total,
        "classes": [sum(row[name] for row in dates) for name in overview.QUAD_CLASSES],
        "goldstein": sum(row["goldstein"] * row["events"] for row in dates) / total if total else None,
        "series": charts.series(dates, filters),
        "map": maps.draw(places),
        "pairs": pairs,
        "listed": page(store, "events", filters, limit=ROWS, cursor=cursor),
    }


@views.get("/events/<event_id>")
def event(event_id: str) -> str:
    store = current().store
    found = one_event(store, event_id)
    return render_template("event.html", event=found, reports=rows(store, "reports", Filters(event=(found["id"],))))


@views.get("/documents/<key>")
def document(key: str) -> str:
    store = current().store
    return render_template(
        "document.html", document=one_document(store, key), reports=list(rows(store, "reports", keys=[key]))
    )


def rule_text(rule: str) -> str | None:
    """The dictionary line that `file:line` names."""
    if "dictionaries" not in g:
        with current().store.read() as connection:
            g.dictionaries = remembered(connection)
    return _lines_of(g.dictionaries).get(rule)


@lru_cache(maxsize=1)
def _lines_of(choice: Choice) -> dict[str, str]:
    return verb_lines(choice.path, choice.builtin)
