"""The Events, Event and Article pages in Chromium, on made-up reports."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from eventmill.api.pages.evidence import marked_paragraphs, other_code
from tests.reports import GAO, add_document, make_report

HONG_KONG = dict.fromkeys(GAO) | {"place": "Hong Kong", "place_country": "HKG", "place_precision": "country"}
KOWLOON = HONG_KONG | {"place": "Kowloon", "place_precision": "city", "lat": 22.31667, "lon": 114.18333}
MONG_KOK = KOWLOON | {"place": "Mong Kok", "lat": 22.3225, "lon": 114.17056}


@pytest.fixture
def url(showing, empty):
    happenings = [
        {"source": "HKGCOP", "code": "173", "date": "2024-03-12", "confidence": 0.9, **HONG_KONG},
        {"source": "HKGOPP", "code": "141", "date": "2024-03-13", "confidence": 0.6, **KOWLOON},
        {"source": "HKGOPP", "code": "141", "killed": 0, **MONG_KOK},
        {"source": None, "killed": 24, "target_name": "Famas", **dict.fromkeys(GAO)},
    ]
    reports = [make_report(event_id=f"e{number}", **each) for number, each in enumerate(happenings)]
    text, meta = "First line.\nRebels  attacked troops.", {"tags": ["a", "b"], "checked": True, "note": None}
    add_document(empty, "story", reports, text=text, meta=meta)
    add_document(empty, "arabic", text="قالت الشرطة إن المحتجين تجمعوا.", language="ar")
    return showing(empty)


def test_the_map_shows_small_places_and_zooms_until_dots_part(page, url):
    page.goto(f"{url}/events")
    expect(page.locator(".map a:has(path.mark) title")).to_have_text(["Hong Kong: 3 events"])
    expect(page.get_by_text("Not mapped: 1 event")).to_be_visible()

    def gap():
        one, other = (dot.bounding_box() for dot in page.locator(".map circle").all())
        return abs(one["x"] - other["x"]) - one["width"]

    assert gap() < 0
    for _ in range(5):
        page.get_by_label("Zoom in").click()
    assert gap() > 0
    page.locator(".map a", has_text="Mong Kok").click()
    expect(page.locator(".events tbody tr")).to_contain_text(["Mong Kok"])


def test_the_keyboard_reaches_each_bar(page, url):
    page.goto(f"{url}/events")
    page.locator(".legend a[href]").last.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".pointed").first).to_contain_text("13 Mar 2024: 1 event")
    page.keyboard.press("Enter")
    expect(page.locator(".events tbody tr")).to_contain_text(["Kowloon"])


def test_the_form_offers_choices_takes_several_actions_and_is_true_after_back(page, url):
    page.goto(f"{url}/events?root=4&utm_source=mail&fbclid=x")
    expect(page).to_have_url(f"{url}/events?root=4")
    page.locator(".several summary", has_text="Consult").click()
    for action in ("Consult", "Protest", "Coerce"):
        page.get_by_label(action, exact=True).click()
    page.get_by_label("Source", exact=True).fill("hong pol")
    expect(page.locator("#choices option")).to_have_text(["Hong Kong police"])
    page.get_by_label("Source", exact=True).fill("Hong Kong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("3 events")
    page.go_back(wait_until="commit")
    expect(page.locator(".several summary").first).to_have_text("Consult")
    expect(page.get_by_label("Source", exact=True)).to_have_value("")
    expect(page.get_by_label("Protest", exact=True)).not_to_be_checked()


def test_on_a_phone_an_error_is_in_sight_and_names_its_field(page, url):
    page.set_viewport_size({"width": 360, "height": 700})
    for query, label in [("since=soon", "From"), ("source=Nobody", "Source"), ("min_killed=x", "Killed at least")]:
        page.goto(f"{url}/events?{query}")
        expect(page.get_by_role("alert")).to_have_text(re.compile(f"^{label}: "))
        expect(page.get_by_role("alert")).to_be_in_viewport()


def test_the_table_sorts_and_an_event_shows_its_numbers(page, url):
    page.goto(f"{url}/events")
    page.get_by_role("link", name="Confidence", exact=True).click()
    expect(page.locator("[data-name=Confidence]")).to_have_text(["0.90", "0.60", "", ""])
    page.get_by_role("link", name="Killed", exact=True).click()
    expect(page.locator("[data-name=Killed]")).to_have_text(["24", "0", "", ""])
    page.locator(".events td a").first.click()
    expect(page).to_have_title(re.compile("^Use conventional"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Famas")
    expect(page.locator(".figures").first).to_contain_text("Killed24")


def test_an_article_keeps_its_lines_and_direction_and_marks_its_sentences(page, url):
    page.goto(f"{url}/documents/story")
    expect(page.locator(".prose")).to_have_text(["First line.", "Rebels attacked troops."])
    expect(page.locator(".prose mark")).to_have_text(["Rebels attacked troops."])
    expect(page.locator(".answers dd")).to_have_text(["a, b", "yes", "–"])
    page.goto(f"{url}/documents/arabic")
    expect(page.locator(".prose")).to_have_css("direction", "rtl")
    expect(page.get_by_text("found no political act")).to_be_visible()


@pytest.mark.parametrize("sort", ["reports", "killed", "confidence"])
def test_sorted_pages_give_each_event_once_in_order(reader_of, store, sort):
    for number, value in enumerate([None, 3, 1, 3, None, 0]):
        report = make_report(event_id=f"e{number}", killed=value, confidence=value and value / 7)
        add_document(store, f"key{number}", [report] * (value or 1))
    pages = [reader_of(store).get(f"/api/v1/events?sort={sort}&limit=1").json]
    client = reader_of(store)
    while pages[-1]["next"]:
        pages.append(client.get(pages[-1]["next"]).json)
    events = [event for page in pages for event in page["items"]]
    assert len({event["id"] for event in events}) == len(events) == pages[0]["total"] == 6
    values = [-1 if event[sort] is None else event[sort] for event in events]
    assert values == sorted(values, reverse=True)


@given(st.text("ab. \n", max_size=30), st.lists(st.text("ab. ", min_size=1, max_size=4).filter(str.strip), max_size=3))
def test_marking_sentences_loses_no_word(text, sentences):
    reports = [{"sentence_number": number, "sentence": sentence} for number, sentence in enumerate(sentences)]
    shown = " ".join("".join(piece for piece, _ in pieces) for pieces in marked_paragraphs(text, reports))
    assert shown.split() == text.split()


def test_a_line_with_another_code_is_noticed():
    assert other_code("- * &PRISONER [0841]", "0253") == "0841"
    assert other_code("VISIT [042:043]", "043") is other_code("ARREST", "173") is None
