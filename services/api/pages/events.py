"""The Events page: all that pass some filters, counted, mapped and listed."""

from collections.abc import Sequence
from typing import Any, cast, get_args

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...query import overview
from ...query.filters import FilterError, Filters
from ...query.joins import snapshot
from ...query.kinds import Row
from ...query.periods import first_day, last_day
from ...query.ranking import Sort, event_page
from ...query.selection import Summed
from ..context import current
from . import charts, maps
from .filtering import asked_filters, tidied_address

views = Blueprint("event_pages", __name__)

ROWS = 50
PAIRS = 9
MONTH = len("1990-08")


@views.get("/events")
def events() -> Response | str | tuple[str, int]:
    try:
        return tidied_address() or render_template("events.html", **_results())
    except FilterError as error:
        return render_template("events.html", error=error), 422


def _results() -> dict[str, Any]:
    store, filters, sort = current().store, asked_filters(["cursor", "sort"]), _sort()
    with snapshot(store) as connection:
        selected = Summed(connection, filters)
        dates, places = overview.by_date(selected), overview.by_place(selected)
        pairs = overview.top_pairs(selected, filters, PAIRS)
    series = charts.series(dates, filters)
    total, scored = (sum(row[name] for row in dates) for name in ("events", "scored"))
    return {
        "filters": filters.given(),
        "total": total,
        "classes": [sum(row[name] for row in dates) for name in overview.QUAD_CLASSES],
        "goldstein": sum((row["goldstein"] or 0) * row["scored"] for row in dates) / scored if scored else None,
        "series": series,
        "panel": series and _panel(dates, filters, series),
        "map": maps.draw(places),
        "pairs": pairs,
        "sort": sort,
        "listed": event_page(store, filters, sort, limit=ROWS, cursor=request.args.get("cursor")),
    }


def _sort() -> Sort:
    if (sort := request.args.get("sort", "date")) not in get_args(Sort):
        raise FilterError("sort", f"it must be one of {', '.join(get_args(Sort))}.")
    return cast("Sort", sort)


def _panel(dates: Sequence[Row], filters: Filters, series: charts.Series) -> dict[str, Any]:
    """The months of the chart, and how many of the events a country-month panel of them holds."""
    since, until = filters.since or series.bars[0].since[:MONTH], filters.until or series.bars[-1].until[:MONTH]
    first, last = first_day(since), last_day(until)
    exact = (row for row in dates if len(row["date"] or "") >= MONTH)
    held = sum(row["placed"] for row in exact if first <= first_day(row["date"]) <= last)
    return {"months": {"since": since, "until": until}, "events": held}
