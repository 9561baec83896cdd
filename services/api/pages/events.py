"""The Events page: all that pass some filters, counted, mapped and listed."""

from typing import Any, cast, get_args

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...core.store.event_tables import events as event_table
from ...query import overview
from ...query.conditions import conditions, in_period
from ...query.filters import FilterError, Filters, make_filters
from ...query.joins import snapshot, unindexed
from ...query.kinds import EVENTS
from ...query.ranking import Sort, event_page
from ...query.selection import Selection, count_rows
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
        selected = Selection(connection, EVENTS, filters)
        dates, places = overview.by_date(selected), overview.by_place(selected)
        pairs, series = overview.top_pairs(selected, filters, PAIRS), charts.series(dates, filters)
        panel = series and _panel(selected, filters, series)
    total, scored = (sum(row[name] for row in dates) for name in ("events", "scored"))
    return {
        "filters": filters.given(),
        "total": total,
        "classes": [sum(row[name] for row in dates) for name in overview.QUAD_CLASSES],
        "goldstein": sum((row["goldstein"] or 0) * row["scored"] for row in dates) / scored if scored else None,
        "series": series,
        "panel": panel,
        "map": maps.draw(places),
        "pairs": pairs,
        "sort": sort,
        "listed": event_page(store, filters, sort, limit=ROWS, cursor=request.args.get("cursor")),
    }


def _sort() -> Sort:
    if (sort := request.args.get("sort", "date")) not in get_args(Sort):
        raise FilterError("sort", f"it must be one of {', '.join(get_args(Sort))}.")
    return cast("Sort", sort)


def _panel(selected: Selection, filters: Filters, series: charts.Series) -> dict[str, Any]:
    """The months of the chart, and how many of the events a country-month panel of them holds."""
    first, last = series.bars[0].since[:MONTH], series.bars[-1].until[:MONTH]
    months = {"since": filters.since or first, "until": filters.until or last}
    within = make_filters(**months, date_precision="month")
    tests = [*in_period(event_table.c.date, within), *conditions(within, event_table)[event_table]]
    held = selected.select(event_table.c.date).where(event_table.c.place_country.is_not(None), *map(unindexed, tests))
    return {"months": months, "events": count_rows(selected.connection, held)}
