from eventmill.core.store.database import Store

URL = "/api/v1"


def test_sent_documents_are_stored_once_and_can_be_forgotten(client_of, empty):
    client = client_of(empty)
    article = {"title": "Chile praises Peru", "text": "Chile praised Peru.", "url": "https://a.example/1"}
    hyphenated = {name: value.replace("e", "\xade") for name, value in article.items()}
    items = [client.post(f"{URL}/documents", json=sent).json["items"][0] for sent in (hyphenated, article)]
    assert [(item["status"], item["key"]) for item in items] == [("new", items[0]["key"]), ("known", items[0]["key"])]
    client.post(f"{URL}/documents", json={**article, "text": "Chile thanked Peru."})
    (stored,) = client.get(f"{URL}/documents?input=REST").json["items"]
    assert client.get(f"{URL}/documents/{stored['key']}").json["text"] == "Chile thanked Peru."
    assert [(each["name"], each["documents"]) for each in client.get(f"{URL}/inputs").json["items"]] == [("REST", 1)]
    assert [client.post(f"{URL}/forget?input=REST").status_code for _ in range(2)] == [200, 404]


def test_forgetting_the_only_input_leaves_no_event_or_story(client_of, processed_db):
    with Store(processed_db) as store:
        client = client_of(store)
        before = client.get(f"{URL}/status").json
        assert client.post(f"{URL}/forget?input=news.jsonl").json["documents"] == before["documents"] > 0
        after = client.get(f"{URL}/status").json
    assert [after[name] for name in ("documents", "reports", "events", "stories", "inputs")] == [0, 0, 0, 0, []]
