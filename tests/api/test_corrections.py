import pytest
from playwright.sync_api import expect

from eventmill.core.cameo import OwnCode
from eventmill.core.store.own_codes import store_codes
from tests.dataset.news import by_id, states, tell

TOKENS = {"token": "a secret to write with", "read_token": "a secret to read with"}


@pytest.fixture
def news(empty):
    tell(empty, "deadly", killed=30)
    tell(empty, "twin", killed=30, source=None)
    tell(empty, "doubtful", date="2024-02-01", confidence=0.1)
    tell(empty, "vague", date="2024-01-01", confidence=0.3)
    tell(empty, "sure", date="2023-01-01", confidence=0.9)
    return empty


def test_correcting_over_rest(reader_of, news):
    client = reader_of(news)
    assert [row["id"] for row in client.get("/api/v1/review?limit=2").json["items"]] == ["twin", "deadly"]
    made = client.post("/api/v1/corrections", json=[{"id": "twin", "drop": True}, {"id": "sure", "new_killed": 2}])
    assert made.json == {"corrections": [1, 2], "actions": {"drop": 1, "edit": 1}, "unchanged": 0, "events": ["sure"]}
    assert [client.get(f"/api/v1/events?uncorrected={way}").json["total"] for way in ("false", "true")] == [4, 5]
    for row, detail in (({"id": "sure", "new_killed": "few"}, "whole number"), ({"id": "sure", "killed": 1}, "killed")):
        refused = client.post("/api/v1/corrections", json=row)
        assert (refused.status_code, detail in refused.json["detail"]) == (422, True)
    assert [client.delete(f"/api/v1/corrections/{number}").status_code for number in (1, 3)] == [204, 404]
    assert [row["id"] for row in client.get("/api/v1/corrections?state=undone").json["items"]] == [1]


def test_the_read_token_cannot_correct(reader_of, news):
    client, headers = reader_of(news, **TOKENS), {"Authorization": f"Bearer {TOKENS['read_token']}"}
    row = {"id": "twin", "drop": "yes"}
    answers = (
        client.post("/api/v1/corrections", json=row, headers=headers),
        client.delete("/api/v1/corrections/1", headers=headers),
        client.post("/corrections", data=row, headers=headers),
        client.post("/corrections/undo", data={"number": 1}, headers=headers),
    )
    assert ([answer.status_code for answer in answers], states(news)) == ([403] * 4, [])
    for path in ("/review", "/events/twin", "/corrections"):
        page = client.get(path, headers=headers)
        assert (page.status_code, 'action="/corrections' in page.text) == (200, False)


def test_correcting_on_the_event_page(reader_of, news):
    client = reader_of(news)

    def send(**row):
        return client.post("/corrections", data=row, follow_redirects=True)

    merged = send(id="twin", same_as="deadly", note="<b>One attack</b>")
    assert (merged.request.path, "&lt;b&gt;One attack" in merged.text) == ("/events/deadly", True)
    assert 'name="take_out" value="twin:0:7"' in merged.text
    assert send(id="deadly", take_out="twin:0:7").request.path == "/events/deadly"
    again = send(id="sure", new_date="soon", new_killed="3")
    assert (again.status_code, 'name="new_killed" value="3"' in again.text) == (422, True)
    assert send(id="sure", drop="yes", back="//elsewhere.example").request.path == "/corrections"
    assert "a person added this event" in send(new_code="Protest", new_place="Kisumu").text
    assert len(by_id(news)) == 5


def test_an_own_event_type_shows_on_the_pages(reader_of, news):
    vote = OwnCode("VOTE", "An election", None, None)
    with news.write() as connection:
        store_codes(connection, [vote])
    tell(news, "poll", code=vote.stored)
    for path in ("/events?code=VOTE", "/events", "/events/poll", "/review?code=vote", "/documents/poll"):
        page = reader_of(news).get(path)
        assert (page.status_code, "An election" in page.text, vote.stored in page.text) == (200, True, False), path


def test_the_queue_takes_one_key_a_decision(page, showing, news):
    page.goto(f"{showing(news)}/review")

    def press(key, then):
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.locator("#turn")).to_have_attribute("data-event", then)

    press("m", then="doubtful")
    press("d", then="vague")
    press("u", then="doubtful")
    press("s", then="vague")
    press("e", then="vague")
    page.keyboard.type("3 Dec 2023")
    press("Enter", then="sure")
    page.wait_for_load_state()
    page.keyboard.press("k")
    expect(page.get_by_text("Nothing is left to review.")).to_be_visible()
    assert by_id(news, "date", "reports", "confidence") == {
        "deadly": ("2024-03-14", 2, 0.8),
        "doubtful": ("2024-02-01", 1, 0.1),
        "vague": ("2023-12-03", 1, 1),
        "sure": ("2023-01-01", 1, 1),
    }
