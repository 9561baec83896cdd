import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.api.pages import charts, wording
from eventmill.query.filters import Filters
from eventmill.query.overview import QUAD_CLASSES

SPANS = st.none() | st.lists(st.integers(0, 12), min_size=2, max_size=2).map(sorted)


def dated(*dates):
    return [{"date": date, "events": 1, **dict(zip(QUAD_CLASSES, (1, 0, 0, 0), strict=True))} for date in dates]


@pytest.mark.parametrize("path", ["/", "/events", "/pipeline"])
def test_with_an_empty_database_a_page_says_what_to_do_next(client_of, store, path):
    assert 'href="/try#upload"' in client_of(store).get(path).text


def test_every_story_and_a_view_of_its_events_can_be_shown(client_of, processed):
    client = client_of(processed)
    for story in client.get("/api/v1/stories?limit=3").json["items"]:
        for path in (f"/stories/{story['id']}?since=1", f"/events?story={story['id']}&since=0001&until=9999"):
            assert client.get(path).status_code == 200
    assert "Older" in client.get("/events").text
    assert "no event" in client.get("/events/none").text


@given(source=SPANS, trigger=SPANS, target=SPANS)
def test_highlights_keep_the_sentence_whole_however_they_overlap(**spans):
    report = {"sentence": "They met us."}
    for part, span in spans.items():
        report[f"{part}_start"], report[f"{part}_end"] = span or (None, None)
    assert "".join(text for text, _ in wording.highlights(report)) == "They met us."


@given(st.lists(st.dates().map(str), min_size=1, max_size=6, unique=True))
def test_a_chart_can_be_drawn_of_any_dates(dates):
    series = charts.series(dated(*dates, None, "1990-08"), Filters())
    assert 1 <= series.shown <= len(dates)


def test_one_old_event_does_not_squeeze_the_chart():
    series = charts.series(dated("1990-08-02", *(f"2024-03-{day:02}" for day in range(1, 31))), Filters())
    assert (series.period, series.bars[0].name, series.shown) == ("day", "2024-03-01", 30)
