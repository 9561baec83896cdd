"""The pages in real Chromium, on articles that the real pipeline has coded."""

import csv
import json
import re

import pytest
import requests
from playwright.sync_api import expect
from sqlalchemy import update

from eventmill.core.store.database import Store
from eventmill.core.store.schema import progress

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'


def test_from_an_empty_database_to_a_download(page, serving, db, examples):
    page.goto(serving(db))
    page.get_by_role("link", name="Upload articles").click()
    broken = {"name": "broken.json", "mimeType": "application/json", "buffer": b"{"}
    german = broken | {"name": "german.json", "buffer": b'{"title": "Streik im Hafen", "language": "de"}'}
    page.get_by_label("Files of articles").set_input_files(
        [broken, german, broken | {"name": "news.jsonl", "buffer": examples.read_bytes()}]
    )
    expect(page.locator(".preview")).to_have_count(3)
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("broken.json").first).to_be_visible()
    expect(page.get_by_role("heading", name="Finished, with problems")).to_be_visible()
    expect(page.locator(".notice", has_text="English")).to_be_visible()

    page.get_by_role("link", name="See the stories").click()
    page.get_by_label("Search the stories").fill("port strike")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=port*")
    page.locator(".story a").first.click()
    expect(page.locator(".answers")).to_contain_text("Mombasa")

    page.get_by_role("link", name="Events", exact=True).click()
    page.get_by_label("Source", exact=True).fill("KENCOP")
    page.locator(".several summary").first.click()
    page.get_by_label("Coerce").check()
    page.get_by_role("button", name="Filter").click()
    expect(page).to_have_url(re.compile(r"/events\?source=KENCOP&root=17$"))
    expect(page.locator(".map a:has(circle) title").first).to_contain_text("Mombasa")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download events").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == page.locator(".events tbody tr").count()
    assert {(row["source"], row["root"]) for row in rows} == {("KENCOP", "17")}

    page.locator(".events tr", has_text="Mombasa").get_by_role("link", name="Arrest").first.click()
    evidence = page.locator(".report", has_text="Kenyan police arrested").first
    expect(evidence.locator("mark")).to_have_text(["Kenyan police", "arrested", re.compile("union leaders")])
    expect(evidence.locator(".rule code")).to_contain_text("ARREST")


def test_now_marks_what_came_after_the_last_visit_without_a_reload(page, serving, processed_db, examples):
    url = serving(processed_db)
    page.goto(url)
    expect(page.locator(".badge.breaking").first).to_be_visible()
    assert page.locator(".badge.new").count() == 0
    lead = page.locator(".lead h2").inner_text()
    article = next(
        found for found in map(json.loads, examples.read_text("utf-8").splitlines()) if found["title"] == lead
    )
    elsewhere = {"id": "again", "title": f"Update: {lead}", "url": "https://other.example/1", "outlet": "other.example"}
    requests.post(f"{url}/api/v1/documents", json=article | elsewhere)
    expect(page.locator(".badge.new")).to_have_text(["1 new"])
    page.locator(".lead h2 a").click()
    expect(page.locator(".notice")).to_contain_text("1 new article")
    expect(page.locator("li:has(.badge.new)")).to_contain_text(["Update:"])
    page.goto(url)
    assert page.locator(".badge.new").count() == 0


def test_hostile_text_stays_text_and_every_page_fits_a_phone(page, serving, processed_db):
    url = serving(processed_db)
    text = f"Zambia accused Malawi of printing {MARKUP} on {'x' * 200}."
    hostile = {"title": MARKUP, "text": text, "outlet": MARKUP, "url": "javascript:window.ran=1", MARKUP: MARKUP}
    key = requests.post(f"{url}/api/v1/documents", json=hostile | {"date": "2024-03-14T09:00"}).json()["items"][0][
        "key"
    ]
    page.goto(f"{url}/pipeline")
    expect(page.get_by_text("Nothing is waiting.")).to_be_visible()
    document = requests.get(f"{url}/api/v1/documents/{key}").json()
    story, event = f"/stories/{document['story_id']}", f"/events/{document['reports'][0]['event_id']}"
    page.set_viewport_size({"width": 360, "height": 700})
    showing = [
        "/",
        f"/?q=Zambia {MARKUP}",
        story,
        event,
        f"/documents/{key}",
        f"/events?outlet={MARKUP}",
        f"/events?root={MARKUP}",
    ]
    for path in [*showing, "/events", "/try", "/pipeline", "/docs"]:
        page.goto(url + path)
        assert ("<img src=x" in page.locator("main").inner_text()) == (path in showing), path
        assert page.locator("main img, main script, [href^=javascript]").count() == 0
        assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 360], path
    expect(page.get_by_text("List events, newest first")).to_be_visible()


def test_with_the_keyboard_alone_sign_in_once_try_a_text_and_retry(page, serving, processed_db):
    def press(name):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.innerText").startswith(name):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    with Store(processed_db) as store, store.write() as connection:
        connection.execute(update(progress).where(progress.c.document == 1).values(state="failed", reason="No luck."))
    page.goto(serving(processed_db, token="open sesame") + "/try")
    for token, answer in [("guess", "not this server's token"), ("open sesame", "Paste a text")]:
        expect(page.get_by_label("Token")).to_be_focused()
        page.keyboard.type(f"{token}\n")
        expect(page.get_by_text(answer)).to_be_visible()
    page.get_by_role("textbox").first.fill("Kenya accused Somalia. It rained.")
    press("Code it")
    expect(page.locator(".report mark")).to_have_text(["Kenya", "accused", "Somalia"])
    expect(page.locator(".silent .aside")).not_to_be_empty()
    press("Pipeline")
    expect(page.get_by_text("No luck.")).to_be_visible()
    press("Retry 1 document")
    expect(page.get_by_text("No document has failed.")).to_be_visible()
