"""Every bar, class, country, dot, pair and download on the Events page holds just what the page says that it does."""

import csv
import gzip
import io
import json
import os
import re
from collections import Counter
from itertools import islice

import pytest
from lxml.html import fromstring
from sqlalchemy import insert, select

import eventmill
from eventmill.core.store.database import Store
from eventmill.core.store.event_tables import events, reports
from eventmill.core.store.schema import documents, progress
from tests.query.world import populate

ARTICLES = int(os.environ.get("EVENTMILL_TEST_DAY_ARTICLES", 60))
"""How many of the day's articles to code. It has 9,740."""
MADE_UP_VIEWS = [
    "",
    "source=KEN",
    "target=al-shabaab&crime=false",
    "source=military&target_country=KEN,SOM",
    "place=Gao&since=2024-02-29&until=2024-05-30",
    "since=2023-06&until=2024-03-03&quad_class=1,4",
    "region=Africa&outlet=a.example&min_killed=0",
    "since=0001&min_reports=2",
]
REAL_VIEWS = [
    "",
    "since=2019-11-17&until=2019-11-18&place_country=Hong+Kong,China&quad_class=4",
    "since=2019-06-01&until=2019-11-18&root=Protest,Coerce,Assault,Fight",
    "source=police",
    "place=Hong+Kong&date_precision=day",
    "region=Asia&min_reports=2",
]


def download(client, page, name):
    links = page.xpath(f"//a[starts-with(@href, '/api/v1/{name}?')]")
    return links, [row for link in links for row in csv.DictReader(io.StringIO(client.get(link.get("href")).text))]


def total(text):
    heading = re.search(r"<h1>(?:([0-9,]+) events?|Events)</h1>", text)
    return int((heading[1] or "0").replace(",", ""))


def follow_everything(client, view):
    """Returns how many links there were."""
    text = client.get(f"/events?{view}").text
    page = fromstring(text)
    links = page.xpath("//a[@data-events][starts-with(@href, '/events')]")
    for link in links:
        count = int(link.get("data-events"))
        assert f"{count:,}" in (link if link.getparent().tag != "td" else link.getparent().getparent()).text_content()
        assert total(client.get(link.get("href")).text) == count, link.get("href")

    def counted(path):
        return sum(int(link.get("data-events")) for link in page.xpath(path))

    def said(words):
        found = re.search(rf"{words}: ([0-9,]+) event", text)
        return int(found[1].replace(",", "")) if found else 0

    assert counted("//*[@class='series']//a") + said("Not plotted") == total(text)
    assert counted("//*[@class='map']//a[.//path]") + said("Not mapped") == total(text)
    listed, evidence = (download(client, page, name)[1] for name in ("events", "reports"))
    assert len(listed) == total(text)
    assert Counter(row["event_id"] for row in evidence) == {event["id"]: int(event["reports"]) for event in listed}
    buttons, panel = download(client, page, "panel")
    assert sum(int(row["events"]) for row in panel) == sum(int(button.get("data-events")) for button in buttons)
    return len(links)


def test_on_made_up_events_with_vague_dates_and_mutual_ones(reader_of, store):
    populate(store, range(40))
    client = reader_of(store)
    assert [view for view in MADE_UP_VIEWS if not follow_everything(client, view)] == []


@pytest.fixture(scope="module")
def day(shared, corenlp_url, tmp_path_factory):
    """Those that name Hong Kong come first, so that a few articles give events in common."""
    with gzip.open(shared / "news" / "one-day.jsonl.gz", "rt", encoding="utf-8") as file:
        lines = sorted(file, key=lambda line: "Hong Kong police" not in line)
    db = tmp_path_factory.mktemp("day") / "day.db"
    with eventmill.Mill(db, corenlp_url=corenlp_url, cores=1) as mill:
        mill.run(map(json.loads, islice(lines, ARTICLES)))
    with Store(str(db)) as store, store.read() as connection:
        tables = (documents, progress, reports, events)
        return {table: list(map(dict, connection.execute(select(table)).mappings())) for table in tables}


def test_on_a_real_days_news(reader_of, store, day):
    with store.write() as connection:
        for table, rows in day.items():
            connection.execute(insert(table), rows)
    client = reader_of(store)
    assert sum(follow_everything(client, view) for view in REAL_VIEWS) > 3 * len(REAL_VIEWS)
    rows = fromstring(client.get("/events?sort=reports").text).xpath("//table[@class='events']/tbody/tr")
    cells = ((name, row[at]) for row in rows for name, at in {"source": 1, "target": 3, "place": 4}.items())
    shown = {(name, cell.findtext("span", cell.text or "").strip()) for name, cell in cells}
    for name, words in shown - {("source", "–"), ("target", "–"), ("place", "")}:
        assert client.get("/api/v1/events", query_string={name: words}).json["total"] > 0, words
