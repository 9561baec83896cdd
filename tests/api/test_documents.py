import csv
import io
import json

import pytest
from sqlalchemy import func, select

from eventmill.core.store.database import Store
from eventmill.core.store.schema import documents, trees
from eventmill.core.store.trees import link_trees, save_trees

URL = "/api/v1/documents"
LINES = "application/x-ndjson"


def test_each_document_is_said_to_be_new_known_or_refused(client_of, store):
    client = client_of(store)
    first = client.post(URL, json={"id": 7, "title": "One", "desk": "foreign"})
    assert (first.status_code, first.json["new"], client.woken.is_set()) == (202, 1, True)
    batch = [{"id": 7, "title": "One"}, {"text": "Two\0\ud800"}, {"text": "Two\0\ud800"}, {"url": "x"}, 3]
    answer = client.post(URL, data=json.dumps(batch), content_type="application/json").json
    assert [item["status"] for item in answer["items"]] == ["known", "new", "known", "refused", "refused"]
    assert "named fields" in answer["items"][4]["reason"]
    stored = client.get(f"{URL}/{first.json['items'][0]['key']}").json
    assert (stored["id"], stored["state"], stored["meta"], stored["reports"]) == ("7", "new", {"desk": "foreign"}, [])
    assert client.get(URL, query_string={"meta": "desk=foreign"}).json["total"] == 1
    assert client.get(f"{URL}?meta=desk=foreign&meta=desk=home").json["total"] == 1
    assert client.get(f"{URL}?meta=desk=foreign&meta=wave=1").json["total"] == 0


def test_a_bad_line_spoils_only_itself(client_of, empty):
    body = '{"title": "a\u2028b"}\r\n\n{broken\n' + "[" * 100_000 + '\n{"title": "c"}'
    answer = client_of(empty).post(URL, data=body, content_type=LINES).json
    assert [item["status"] for item in answer["items"]] == ["new", "refused", "refused", "new"]


@pytest.mark.parametrize(
    ("body", "content_type", "status", "cure"),
    [
        ('{"title": "a"}', "text/plain", 415, "Content-Type"),
        ('{"title": "a"}\n{"title": "b"}', "application/json", 400, LINES),
        ('{"title": "a", "date": "soon"}', "application/json", 422, "soon"),
        (json.dumps({"text": "long " * 300}), "application/json", 413, "--max-document-mb"),
        (json.dumps([{}] * 10_001), "application/json", 413, "smaller batches"),
        ("{}\n" * 10_001, LINES, 413, "smaller batches"),
    ],
    ids=range(6),
)
def test_a_refusal_is_a_problem_that_names_the_cure(client_of, empty, body, content_type, status, cure):
    response = client_of(empty, max_document_mb=0.001).post(URL, data=body, content_type=content_type)
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert cure in response.json["detail"]


def test_a_full_backlog_asks_for_patience_but_a_backfill_does_not_shut_out_live_news(client_of, store):
    client = client_of(store, max_backlog=2)
    assert client.post(f"{URL}?backfill=true", json=[{"title": "a"}, {"title": "b"}]).status_code == 202
    assert client.post(f"{URL}?backfill=true", json={"title": "c"}).status_code == 429
    assert client.post(URL, json=[{"title": "d"}, {"title": "e"}]).status_code == 202
    full = client.post(URL, json={"title": "f"})
    assert (full.status_code, full.headers["Retry-After"]) == (429, "5")
    assert client.get(URL).json["total"] == 4


def test_an_upload_stops_where_the_backlog_fills_and_what_was_stored_goes_ahead(client_of, empty, monkeypatch):
    monkeypatch.setattr("eventmill.runtime.ingest.CHUNK_RECORDS", 2)
    client, lines = client_of(empty, max_backlog=3), "".join(f'{{"title": "t{n}"}}\n' for n in range(9))

    def upload():
        return client.post("/uploads", data={"files": (io.BytesIO(lines.encode()), "a.jsonl")}, follow_redirects=True)

    assert "not been read to the end: 4 articles" in upload().text
    assert upload().status_code == 429
    assert [row["state"] for row in client.get(URL).json["items"]] == ["new"] * 4


def test_a_download_holds_no_formula(client_of, empty):
    client = client_of(empty)
    client.post(URL, json={"title": "=1+1", "text": "@SUM(A1)", "outlet": "-2+3", "url": "+cmd"})
    response = client.get(URL, headers={"Accept": "text/csv"})
    (row,) = csv.DictReader(io.StringIO(response.data.decode("utf-8-sig")))
    assert [row[name] for name in ("title", "text", "outlet", "url")] == ["'=1+1", "'@SUM(A1)", "'-2+3", "'+cmd"]


def test_deleting_a_document_removes_what_came_from_it(client_of, processed_db):
    with Store(processed_db) as store:
        client = client_of(store)
        story = f"/api/v1/stories/{client.get('/api/v1/stories?q=Mombasa').json['items'][0]['id']}"
        key = client.get(story).json["summary"][0]["document_key"]
        with store.write() as connection:
            number = connection.scalar(select(documents.c.number).where(documents.c.key == key))
            save_trees(connection, {b"own": "(S)"})
            link_trees(connection, {number: {0: b"own"}})

        def counts():
            with store.read() as connection:
                return client.get("/api/v1/reports").json["total"], connection.scalar(select(func.count(trees.c.key)))

        (reports, parsed), own = counts(), client.get(f"{URL}/{key}").json["reports"]
        assert client.delete(f"{URL}/{key}").status_code == 204
        assert counts()[0] == reports - len(own) < reports
        assert counts()[1] < parsed
        assert key not in client.get(story).text
        assert client.get(f"{URL}/{key}").status_code == client.delete(f"{URL}/{key}").status_code == 404
