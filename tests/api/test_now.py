"""Now, a story's page and the stream of spikes, on made-up news."""

import json
import re

import pytest
import requests
from playwright.sync_api import expect

from tests.clusterer.desk import Desk
from tests.clusterer.news import article, burst, noise


@pytest.fixture
def desk(empty, settings):
    return Desk(empty, settings)


def cards(response):
    return list(map(int, re.findall(r'data-story="(\d+)"', response.text)))


def test_now_opens_on_politics_takes_filters_and_has_more(desk, reader_of):
    attack, get = burst("attack", 3), reader_of(desk.store).get
    found = desk.take(burst("flood") + attack + noise(14))
    desk.report(attack, "a1")
    assert cards(get("/")) == cards(get("/?region=Sahel&topic=all")) == [found[12]]
    assert re.search(rf'Also just breaking: <a href="/stories/{found[0]}"', get("/").text)
    first = get("/?topic=all")
    more = re.search(r'href="([^"]+)">More stories', first.text)[1].replace("&amp;", "&")
    assert sorted(cards(first) + cards(get(more))) == sorted(set(found))
    assert (cards(get("/?q=flood")), "1 story<" in get("/?q=flood").text) == ([found[0]], True)
    assert [get(path).status_code for path in ("/?region=Atlantis", "/?cursor=x", "/?topic=sport")] == [422] * 3


def test_rest_ranks_counts_and_pages(desk, reader_of):
    found, get = desk.take(burst("flood", 3) + burst("strike", 5) + noise(1)), reader_of(desk.store).get
    first = get("/api/v1/stories?q=flood OR strike&limit=1").json
    assert (first["total"], first["items"][0]["id"]) == (2, found[3])
    assert [story["id"] for story in get(first["next"]).json["items"]] == [found[0]]
    assert len(get("/api/v1/stories?q=flood OR strike&limit=1&format=csv").text.splitlines()) == 3
    assert [row["id"] for row in get("/api/v1/stories?sort=importance").json["items"]] == [found[n] for n in (3, 0, 8)]


def test_a_storys_page_has_its_saga_and_all_its_articles(desk, reader_of):
    first, second = desk.take(burst("flood", 35) + noise(9))[0], desk.take(burst("flood", hours=7 * 24))[-1]
    get = reader_of(desk.store).get
    shown = get(f"/stories/{first}").text
    assert all(f"/documents/{row['key']}" in shown for row in desk.story(first)["articles"])
    saga = get(re.search(r'href="(/sagas/\d+)"', shown)[1]).text
    assert re.findall(r'href="/stories/(\d+)"', saga) == [str(first), str(second)]


def test_day_only_dates_draw_steps_and_one_day_draws_nothing(desk, reader_of):
    days = [article("flood", number, date=f"2024-03-1{number // 3}") for number in range(5)]
    found, get = desk.take(days + burst("strike", 3, date="2024-03-11")), reader_of(desk.store).get
    assert '<path d="M0 100v-96.0h50.00v32.0h50.00"/>' in get(f"/stories/{found[0]}").text
    assert "<figure" not in get(f"/stories/{found[-1]}").text


def test_the_stream_sends_only_the_spikes_that_pass(desk, showing):
    strike = burst("strike", hours=1)
    story = desk.take(burst("flood") + strike)[-1]
    desk.report(strike, "a1")
    url = f"{showing(desk.store)}/api/v1/spikes/stream?after=0"
    assert requests.get(f"{url}&region=Atlantis", timeout=30).json()["field"] == "region"
    with requests.get(f"{url}&region=Sahel", stream=True, timeout=30) as stream:
        data = next(line for line in stream.iter_lines(1) if line.startswith(b"data: "))
    assert json.loads(data[6:])["story_id"] == story != desk.spikes()[0]["story_id"]


def test_marks_stay_until_their_story_is_read_and_the_page_stays_live(desk, showing, page):
    def marks():
        return page.locator(".story:has(.badge.new)")

    hidden = desk.take([article("election", 0, hours=-9), *noise(13), *burst("flood", 3)])[0]
    page.goto(showing(desk.store) + "/?topic=all")
    assert (page.locator(f"[data-story='{hidden}']").count(), marks().count()) == (0, 0)
    page.get_by_label("Search the stories").fill("flood")
    page.keyboard.press("Enter")
    expect(page.locator(".story")).to_have_count(1)
    page.go_back(wait_until="commit")
    desk.take([*burst("strike", hours=0.3), article("flood", 20), *burst("election", 2, hours=0.2)])
    expect(page.locator(".badge.new")).to_have_text(["New", "1 new"])
    expect(page.locator(f"[data-story='{hidden}']")).to_be_visible()
    marks().last.locator("h2 a").click()
    expect(page.locator(".notice")).to_contain_text("1 new article")
    page.go_back(wait_until="commit")
    expect(page.locator(".badge.new")).to_have_text(["New"])
    page.reload()
    expect(page.locator(".badge.new")).to_have_text(["New"])
    page.get_by_role("button", name="Mark all as read").click()
    assert marks().count() == 0
    showing.close()
    expect(page.get_by_text("This page keeps itself up to date.")).to_be_hidden()
