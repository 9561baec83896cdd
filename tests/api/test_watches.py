import feedparser
import pytest
from playwright.sync_api import expect

from tests.watching import Newsroom, report, webhook

NASTY = "<script>alert(1)</script> & \x08]]>"
TOKENS = {"token": "open sesame", "read_token": "only to read"}


@pytest.fixture
def room(empty, settings):
    return Newsroom(empty, settings)


def test_a_watch_over_rest(reader_of, store, settings):
    client, room = reader_of(store), Newsroom(store, settings)
    wanted = {"name": "Sahel/all", "filters": {"region": "Sahel", "root": ["18", "19"], "min_killed": 1}}
    saved = client.post("/api/v1/watches", json=wanted)
    assert (saved.status_code, saved.json["filters"]) == (201, wanted["filters"] | {"region": ["Sahel"]})
    room.publish(report("a", killed=1), report("b", killed=2), report("c"))
    room.check()
    first = client.get("/api/v1/alerts?watch=Sahel/all&limit=1").json
    assert (first["total"], first["items"] + client.get(first["next"]).json["items"]) == (2, room.alerts()[::-1])
    assert client.get("/api/v1/alerts?until=2020").json["items"] == []
    assert client.get("/api/v1/alerts?format=csv").text.count("\n") == 3
    assert client.get("/api/v1/watches").json["items"][0]["alerts"] == 2
    assert [client.delete("/api/v1/watches/Sahel/all").status_code for _ in range(2)] == [204, 404]
    assert (room.alerts(), client.get("/api/v1/alerts?watch=Sahel/all&format=csv").status_code) == ([], 404)


def test_no_request_gives_changes_or_reads_a_url(reader_of, room):
    with webhook() as hook:
        hook.status = 500
        room.watch(region="Sahel", notify=[hook.url])
        room.publish(report("a"))
        room.check()
    client = reader_of(room.store, notify=[hook.url])
    for body in ({"name": "New", "notify": [hook.url]}, {"name": "New", "filters": {"notify": hook.url}}):
        assert client.post("/api/v1/watches", json=body).json["field"] == "notify"
    assert client.post("/api/v1/watches", json={"name": "Sahel", "filters": {"root": "01"}}).json["field"] == "name"
    assert client.post("/watches/new?root=01", data={"name": "Sahel"}).status_code == 422
    client.post(f"/watches/new?notify={hook.url}", data={"name": "Page", "notify": hook.url})
    assert [watch["receivers"] for watch in client.get("/api/v1/watches").json["items"]] == [0, 1]
    shown = {path: client.get(path).text for path in ("/alerts", "/api/v1/watches", "/api/v1/status", "/pipeline")}
    assert [path for path, text in shown.items() if "hunter2" in text or "status 500" not in text] == []


def test_the_feed_keeps_text_as_text(reader_of, room):
    room.watch("A & B")
    room.publish(report("a", killed=3), title=NASTY, url="javascript:alert(1)")
    (alert,) = room.check()
    client = reader_of(room.store)
    feed = feedparser.parse(client.get("/alerts.atom?watch=A+%26+B").data)
    (entry,) = feed.entries
    assert (feed.bozo, feed.version, entry.id) == (False, "atom10", f"urn:eventmill:alert:{alert['id']}")
    assert entry.title == "First report: <script>alert(1)</script> & ]]>"
    assert [link.href for link in entry.links] == ["http://localhost/events/a"]
    assert "<script>alert" not in client.get("/alerts").text


def test_a_feed_reader_gives_the_token_as_a_password_and_only_there(reader_of, room):
    client = reader_of(room.store, **TOKENS)
    refused = client.get("/alerts.atom", auth=("ann", "guess"))
    assert (refused.status_code, refused.www_authenticate.type) == (401, "basic")
    login = "ann", TOKENS["read_token"]
    assert [client.get(path, auth=login).status_code for path in ("/alerts.atom", "/alerts")] == [200, 401]


def test_a_view_is_saved_alerts_and_is_removed(page, showing, room):
    room.publish(report("a"))
    page.goto(f"{showing(room.store)}/events?region=Sahel&root=19&until=2099&sort=killed")
    page.get_by_role("link", name="Watch this").click()
    page.get_by_label("Name").fill("Sahel violence")
    page.get_by_role("button", name="Save the watch").click()
    expect(page.get_by_text("Events · Action: Fight · Region: Sahel")).to_be_visible()
    room.publish(report("b"), title="Rebels attack near Gao")
    room.check()
    page.get_by_role("link", name="Rebels attack near Gao").click()
    assert page.url.endswith("/events/b")
    page.get_by_role("link", name="Alerts").click()
    page.get_by_role("link", name="Remove").click()
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_text("There is no watch.")).to_be_visible()
