import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.coder import as_article
from eventmill.coder.merging import comparing, storage
from eventmill.coder.stage import NOTHING, save_coded
from eventmill.query.reading import one_event, rows
from eventmill.runtime.deleting import delete_document
from tests.reports import add_document

TEXTS = [
    "Gunmen attacked a village near Gao on Tuesday, killing at least 15 people.",
    "At least 15 villagers were killed when gunmen attacked a village near Gao on Tuesday.",
    "Gunmen killed 22 people in a village near Gao on Tuesday, the mayor said.",
    "A roadside bomb killed two Malian soldiers in Kidal on Tuesday.",
    "Two Malian soldiers were killed by a roadside bomb in Kidal on Tuesday, the army said.",
    "Militants shot dead a judge in Bamako on Wednesday.",
]


@pytest.fixture(scope="module")
def coded(coder):
    articles = [
        as_article({"id": f"{n}", "text": text, "date": f"2024-03-14T1{n}:00Z"}) for n, text in enumerate(TEXTS)
    ]
    return list(zip((article.document for article in articles), coder.code(articles), strict=True))


@pytest.fixture
def results(store, coded):
    return {add_document(store, document.key, date=document.date): result for document, result in coded}


def save(store, results):
    with store.write() as connection:
        save_coded(connection, results)


def test_accounts_of_one_attack_are_one_event_and_others_stay_apart(store, results):
    save(store, results)
    found = [
        [event[name] for name in ("place", "documents", "killed", "killed_low")] for event in rows(store, "events")
    ]
    assert sorted(found) == [["Bamako", 1, 1, 1], ["Gao", 3, 22, 15], ["Kidal", 2, 2, 2]]


def test_an_id_leads_to_its_event_after_an_earlier_article_takes_it_over(store, results):
    first, second, *_ = results
    save(store, {second: results[second]})
    [before] = rows(store, "events")
    save(store, {first: results[first]})
    [after] = rows(store, "events")
    assert after["id"] != before["id"]
    assert one_event(store, before["id"]) == after


def test_deleting_a_document_leaves_the_events_of_the_others(store, coded, results):
    first, *others = results
    save(store, {number: results[number] for number in others})
    without = list(rows(store, "events"))
    save(store, {first: results[first]})
    with store.write() as connection:
        delete_document(connection, coded[0][0].key)
    assert list(rows(store, "events")) == without


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(order=st.permutations(range(len(TEXTS))), window=st.sampled_from([1, 2, 120]))
def test_the_order_of_arrival_changes_nothing(store, results, monkeypatch, order, window):
    for module in (comparing, storage):
        monkeypatch.setattr(module, "WINDOW", window)
    save(store, results)
    at_once = list(rows(store, "events"))
    for number in (list(results)[at] for at in order):
        save(store, {number: NOTHING})
    for number in (list(results)[at] for at in order):
        save(store, {number: results[number]})
    assert list(rows(store, "events")) == at_once
