"""axe-core finds nothing serious on any page, on a desktop or a phone."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe

from eventmill.core.store.database import Store

PROBLEMS = b'{"title": "Fine"}\n{\n{\n'


@pytest.fixture
def paths(reader_of, processed_db):
    with Store(processed_db) as store:
        client = reader_of(store)
        uploaded = client.post("/uploads", data={"files": (io.BytesIO(PROBLEMS), "a.jsonl")}).location
        report = client.get("/api/v1/reports?limit=1").json["items"][0]
        evidence = [f"/events/{report['event_id']}", f"/documents/{report['document_key']}"]
        reading = [uploaded, "/inputs", "/inputs/1/forget", "/unread", "/unread/1", "/pipeline", "/try"]
        watching = [client.post("/watches/new?root=14", data={"name": "Protests"}).location, "/watches/new?root=14"]
        events = ["/events?country=PER", "/events?min_killed=x", "/review", "/corrections"]
        [saga] = client.get("/api/v1/sagas?limit=1").json["items"]
        stories = [f"/stories/{report['story_id']}", f"/sagas/{saga['id']}"]
        yield (
            store,
            ["/", *stories, *events, *evidence, *reading, *watching, "/docs", "/missing"],
        )


def serious(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        (page.url, page.viewport_size["width"], fault["id"], node["html"][:120], node["failureSummary"][:220])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:5]
    ]


def test_every_page(page, showing, paths):
    store, paths = paths
    url, faults = showing(store), []
    for address in [*(url + path for path in paths), showing(store, token="open sesame")]:
        page.goto(address)
        if address.endswith("/try"):
            page.get_by_label("Files of articles").set_input_files({"name": "a", "mimeType": "a/b", "buffer": PROBLEMS})
            page.locator(".preview").wait_for()
        if address.endswith("/docs"):
            page.get_by_text("List events, newest first").wait_for()
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 800})
            faults += serious(page)
    assert not faults, "\n".join(map(str, faults))
