"""Uploads in Chromium, and what the pages say while work is held up."""

import io
import re
import socket

import pytest
from playwright.sync_api import expect

from eventmill.query.reading import rows
from eventmill.query.unread import unread_files

ODD_COLUMNS = "Headline,Copy,When\n" + "".join(
    f"Café {n},Kenya accused Somalia of shelling town number {n} near the border on Monday.,03/04/2020\n"
    for n in range(30)
)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def upload(page, url, *files):
    page.goto(f"{url}/try")
    page.get_by_label("Files of articles").set_input_files(list(files))
    expect(page.locator(".preview")).to_have_count(len(files))
    page.get_by_role("button", name="Upload").dblclick()


def post(client, **files):
    data = {"files": [(io.BytesIO(content.encode()), f"{name}.jsonl") for name, content in files.items()]}
    return client.post("/uploads", data=data).location


def test_a_misread_file_is_mended_in_the_preview_stored_and_forgotten(page, showing, empty):
    page.goto(f"{showing(empty)}/try")
    page.get_by_label("Files of articles").set_input_files(file("news.csv", ODD_COLUMNS.encode("cp1252")))
    preview = page.locator(".preview")
    for advice, label, choice in [
        ("Choose its encoding", "Encoding", "cp1252"),
        ("only titles will be coded", "Column of the text", "Copy"),
        ("events will be undated", "Column of the date", "When"),
        ("Choose its date order", "Date order", "dmy"),
    ]:
        expect(preview).to_contain_text(advice)
        expect(preview).not_to_contain_text("--")
        page.get_by_label(label).select_option(choice)
    expect(preview.locator("article").first).to_contain_text(re.compile("3 Apr 2020.*Café 0.*Kenya accused", re.S))
    assert list(rows(empty, "documents")) == []

    page.get_by_role("button", name="Upload").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("Coding your articles")
    page.reload()
    expect(page.locator(".figures")).to_contain_text("Articles30")
    assert {(row["date"], row["text"][:5]) for row in rows(empty, "documents")} == {("2020-04-03", "Kenya")}

    page.get_by_role("link", name="Forget news.csv").click()
    page.get_by_role("button", name="Forget it").click()
    expect(page.get_by_text("forgotten, with 30 articles")).to_be_visible()
    assert list(rows(empty, "documents")) == []


def test_problems_are_gathered_by_file_and_cause_and_all_can_be_reached(page, showing, empty):
    url = showing(empty)
    upload(page, url, file("news.csv", ODD_COLUMNS.encode("cp1252")), file("cut.docx", b"PK\x03\x04\x14\x00\x00"))
    expect(page.get_by_role("heading", level=1)).to_have_text("No article could be read")
    for _ in ("here", "and on Pipeline"):
        problems = page.locator("section", has_text="Could not be read")
        expect(problems.locator("strong")).to_have_text(["cut.docx", "news.csv"])
        expect(problems.locator("li p")).to_have_count(2)
        page.goto(f"{url}/pipeline")
    page.get_by_role("link", name="See all 30").click()
    expect(page.get_by_text(", ".join(map(str, range(2, 32))))).to_be_visible()


def test_reasons_that_differ_only_in_a_value_are_one_cause(reader_of, store):
    post(reader_of(store), dates="".join(f'{{"title": "t", "date": "0{n}/04/2020"}}\n' for n in (1, 2, 3)) + "{\n")
    with store.read() as connection:
        [unread] = unread_files(connection, limit=5)
    assert [(cause.count, cause.line) for cause in unread.causes] == [(3, 1), (1, 4)]


def test_each_upload_counts_its_own_articles(reader_of, store):
    client = reader_of(store)
    first, second = post(client, a='{"title": "one"}\n'), post(client, b='{"title": "one"}\n{"title": "two"}\n')
    assert post(client, a='{"title": "one"}\n') == first
    assert "<dt>Articles</dt><dd>1</dd>" in client.get(first).text
    assert "<dt>Articles</dt><dd>2</dd>" in client.get(second).text
    assert "Already in the database: 1 article." in client.get(second).text


def test_when_corenlp_cannot_be_fetched_the_server_stays_and_says_so(page, serving, db, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}"
        url = serving(db, corenlp_url=None, corenlp_dir=str(tmp_path / "corenlp"), corenlp_repository=mirror)
        upload(page, url, file("a.jsonl", b'{"text": "Kenya accused Somalia."}'))
        expect(page.get_by_role("heading", level=1)).to_have_text("Coding is held up")
        page.goto(f"{url}/pipeline")
        expect(page.locator(".error", has_text="Work is held up")).to_contain_text("CoreNLP")


def test_when_the_encoder_cannot_be_fetched_the_pages_stay_up_and_say_so(page, serving, db, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}"
        url = serving(db, encoder_dir=str(tmp_path / "encoder"), encoder_hub=mirror)
        upload(page, url, file("a.jsonl", b'{"text": "Kenya accused Somalia."}'))
        expect(page.get_by_role("heading", level=1)).to_have_text("Coding is held up")
        page.goto(f"{url}/pipeline")
        expect(page.locator(".error", has_text="Work is held up")).to_contain_text("--no-extractor")


def test_when_the_parser_is_down_pipeline_says_so(page, serving, db):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = serving(db, corenlp_url=f"http://127.0.0.1:{closed.getsockname()[1]}")
        page.request.post(f"{url}/api/v1/documents", data={"text": "Kenya accused Somalia."})
        page.goto(f"{url}/pipeline")
        expect(page.locator(".error", has_text="Work is held up")).to_contain_text("No CoreNLP server answers")


def test_when_the_server_stops_pipeline_says_so(page, showing, empty):
    page.goto(f"{showing(empty)}/pipeline")
    showing.close()
    expect(page.get_by_role("status")).to_contain_text("The server does not answer")


@pytest.mark.parametrize("path", ["/uploads", "/uploads?input=x", "/sign-in", "/sign-out"])
def test_an_address_that_a_form_left_behind_leads_somewhere(reader_of, empty, path):
    assert reader_of(empty).get(path, follow_redirects=True).status_code == 200
