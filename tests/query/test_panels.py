import datetime
from statistics import mean

import pytest

from eventmill.query import panels
from eventmill.query.coverage import covered
from eventmill.query.filters import FilterError, make_filters
from eventmill.query.panels import Panel
from eventmill.query.reading import rows
from tests.reports import add_document, make_report

UNITS = {
    "all": lambda event: (),
    "country": lambda event: (event["place_country"],),
    "region": lambda event: (event["place_country"], event["place_region"]),
    "pair": lambda event: (event["source"], event["target"]),
    "country_pair": lambda event: tuple((event[side] or "")[:3].strip("-") for side in ("source", "target")),
}


def period_of(date, period):
    length = {"day": 10, "week": 10, "month": 7, "year": 4}[period]
    if len(date or "") < length:
        return None
    if period == "week":
        day = datetime.date.fromisoformat(date[:10])
        return str(day - datetime.timedelta(day.weekday()))
    return date[:length]


@pytest.mark.parametrize("period", ["day", "week", "month", "year"])
@pytest.mark.parametrize("by", UNITS)
def test_every_unit_has_every_period_with_the_right_sums(world, by, period):
    events = [event for event in rows(world, "events") if all(UNITS[by](event))]
    turned = ((event, event | {"source": event["target"], "target": event["source"]}) for event in events)
    events += [other for event, other in list(turned) if event["mutual"] and UNITS[by](event) != UNITS[by](other)]
    read = [row["date"] for row in rows(world, "documents", make_filters(language="en", state="done"))]
    panel = list(Panel(world, by=by, period=period))
    periods = {row["period"] for row in panel}
    assert len(panel) == len(set(map(UNITS[by], events))) * len(periods)
    assert sum(row["events"] for row in panel) == sum(bool(period_of(event["date"], period)) for event in events)
    for row in panel:
        unit = tuple(row[name] for name in panels.UNITS[by])
        own = [
            event for event in events if (UNITS[by](event), period_of(event["date"], period)) == (unit, row["period"])
        ]
        assert (row["events"], row["material_conflict"]) == (len(own), sum(event["quad_class"] == 4 for event in own))
        assert row["goldstein"] == (pytest.approx(mean(event["goldstein"] for event in own), abs=1e-4) if own else None)
        for name in ("killed", "participants"):
            assert row[name] == sum(event[name] or 0 for event in own)
        assert row["articles"] == sum(period_of(date, period) == row["period"] for date in read)


def test_no_events_differs_from_no_coverage(world):
    filters = make_filters(place_country="ZMB", since="2024-03", until="2024-04")
    march, april = Panel(world, filters)
    assert (march["country"], march["period"], march["events"], april["events"]) == ("ZMB", "2024-03", 0, 0)
    assert march["articles"] > 0 == april["articles"]


@pytest.mark.parametrize("counted", [2, 10_000])
@pytest.mark.parametrize("by", UNITS)
def test_pages_add_up_to_the_panel(world, by, counted, monkeypatch):
    monkeypatch.setattr(panels, "COUNTED", counted)
    panel = Panel(world, make_filters(outlet=["a.example", "b.example"]), by=by)
    pages = [panel.page(limit=7)]
    while pages[-1].cursor:
        pages.append(panel.page(limit=7, cursor=pages[-1].cursor))
    assert [row for page in pages for row in page.items] == list(panel)
    assert pages[0].total == (None if counted == 2 else panel.page(count=True).total)
    assert panel.page(count=True).total == len(list(panel))


def test_a_panel_past_the_limit_is_refused_before_any_row(world, monkeypatch):
    monkeypatch.setattr(panels, "MOST_ROWS", 100)
    with pytest.raises(FilterError, match="longer period"):
        iter(Panel(world, period="day"))
    with pytest.raises(FilterError, match="100,000 days"):
        Panel(world, make_filters(since="0001"), period="day")


def test_an_old_event_is_in_a_panel_only_if_its_period_is_asked_for(store):
    dates = ["1990-08-02", "2024-02-29", "2024-03-14"]
    add_document(store, "key", [make_report(event_id=date, date=date) for date in dates], date="2024-03-14")
    assert [(row["period"], row["events"]) for row in Panel(store)] == [("2024-02", 1), ("2024-03", 1)]
    assert sum(row["events"] for row in Panel(store, make_filters(since="1990"))) == 3


@pytest.mark.parametrize("strays", [["2099-03-14"], ["2004-03-14", "2004-03-15"], ["1924-03-14", "2026-03-14"]])
def test_an_article_with_a_mistyped_year_adds_no_periods(store, strays):
    for number, date in enumerate([*["2024-02-10", "2024-03-14"] * 10, *strays]):
        add_document(store, f"key{number}", [make_report(event_id=f"event{number}", date=date)], date=date)
    assert [(row["period"], row["events"]) for row in Panel(store)] == [("2024-02", 10), ("2024-03", 10)]
    told = [f"Events dated outside the panel's periods: {len(strays)}. `since` and `until` widen it."]
    assert Panel(store).notes() == Panel(store, period="week").notes() == told


def test_a_panel_says_which_events_it_leaves_out(store):
    dated = [make_report(event_id=f"{date}", date=date) for date in ("2024-03-14", "2024-03", "2024", None)]
    unplaced = make_report(event_id="unplaced", date="2024-03-14", place_country=None, source="---REB")
    add_document(store, "key", [*dated, unplaced], date="2024-03-14")
    told = "Events left out because their {} is not known: {}.".format
    assert Panel(store, period="day").notes() == [told("day", 3), told("country", 1)]
    assert Panel(store, by="country_pair").notes() == [told("month", 2), told("country pair", 1)]
    assert Panel(store, by="all", period="year").notes() == [told("year", 1)]


def test_a_thin_archive_keeps_all_its_years():
    assert covered({"1990": 1, "2005": 1, "2020": 2}) == ["1990", "2005", "2020"]
    assert len(covered({str(year): 100 for year in range(2000, 2020)} | {"1992": 1})) == 21


def test_a_mutual_event_is_in_each_direction_that_passes_the_filters(store):
    add_document(store, "key", [make_report(source="PERGOV", target="CHLGOV", mutual=True, killed=2)])

    def cells(**filters):
        panel = Panel(store, make_filters(**filters), by="country_pair")
        return [(row["source"], row["target"], row["events"], row["killed"]) for row in panel]

    assert cells() == [("CHL", "PER", 1, 2), ("PER", "CHL", 1, 2)]
    assert cells(source_country="CHL") == [("CHL", "PER", 1, 2)]


def test_an_empty_database_has_an_empty_panel(store):
    assert list(Panel(store, by="all")) == Panel(store).page().items == []


def test_filters_on_both_events_and_articles_apply(world):
    filters = make_filters(outlet="a.example", quad_class=4, since="2024", until="2024")
    counted = sum(row["events"] for row in Panel(world, filters, by="all", period="year"))
    assert counted == len(list(rows(world, "events", filters))) > 0
