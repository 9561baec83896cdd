from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from eventmill.core.store.database import Store
from eventmill.core.store.event_tables import events
from eventmill.core.store.events import replace_reports
from eventmill.query.reading import one_event
from tests.reports import GAO, add_document, make_report

WIRE = "Rebels attacked an army post near the northern town of Gao on Thursday and killed four soldiers"

AFTER_DATELINE = {"source_start": 19, "trigger_start": 26, "target_start": 35}


def read_events(store):
    with store.read() as connection:
        return [dict(row) for row in connection.execute(select(events).order_by(events.c.id)).mappings()]


def replace(store, coded):
    with store.write() as connection:
        replace_reports(connection, coded)


def counts(store):
    [event] = read_events(store)
    return [event[name] for name in ("reports", "documents", "outlets", "independent")]


def test_reprints_are_one_independent_account(store):
    add_document(store, "a", [make_report(sentence=f"{WIRE}."), make_report(sentence="Gao attacked")], outlet="a")
    add_document(store, "b", [make_report(sentence=f"BAMAKO (Reuters) - {WIRE}.", **AFTER_DATELINE)], outlet="b")
    add_document(store, "c", [make_report(sentence=f"{WIRE}, the army said.")], outlet="c")
    add_document(store, "d", [make_report(sentence="Gunmen stormed a base outside Gao.")], outlet="d")
    assert counts(store) == [5, 4, 4, 2]


def test_an_outlet_is_not_independent_of_itself(store):
    add_document(store, "a", [make_report(sentence="Rebels attacked Gao.")], outlet="a")
    add_document(store, "b", [make_report(sentence="Gao was raided by rebels.")], outlet="a")
    add_document(store, "c", [make_report(sentence="Rebels stormed the town.")])
    assert counts(store) == [3, 3, 1, 2]


@pytest.mark.parametrize(
    ("codes", "chosen"), [(["193", "190", "190"], "190"), (["194", "193"], "193"), (["182", "1823"], "1823")]
)
def test_the_commonest_code_wins(db, codes, chosen):
    with Store(db, create=True) as store:
        add_document(store, "a", [make_report(code=code) for code in codes])
        assert read_events(store)[0]["code"] == chosen


def test_an_event_has_the_actors_and_place_that_say_most(store):
    vague = make_report(source=None, target="MLI", **dict.fromkeys(GAO))
    add_document(
        store, "a", [vague, vague, make_report(source="---REB"), make_report(source="MLIUAF", target="---MIL")]
    )
    [event] = read_events(store)
    assert (event["source"], event["target"], event["place"]) == ("MLIUAF", "MLIMIL", "Gao")


def test_an_event_goes_with_its_last_report(store):
    first, second = (add_document(store, key, [make_report()]) for key in "ab")
    replace(store, {first: []})
    assert counts(store)[0] == 1
    replace(store, {second: [make_report(event_id="other")]})
    assert [event["id"] for event in read_events(store)] == ["other"]


def test_an_event_has_the_latest_credible_toll_and_the_range_told(store):
    add_document(store, "a", [make_report(killed=12, confidence=0.9), make_report(killed=3, confidence=0.9)])
    add_document(store, "b", [make_report(killed=35, confidence=0.8)], date="2024-03-15")
    add_document(store, "c", [make_report(killed=31, confidence=0.8)], date="2024-03-16")
    add_document(store, "d", [make_report(killed=7000, confidence=0.3), make_report()], date="2024-03-17")
    [event] = read_events(store)
    assert [event[name] for name in ("killed", "killed_low", "killed_high", "wounded")] == [31, 12, 35, None]


def test_a_mutual_event_has_one_of_each_side(store):
    there, back = {"source": "ARMMIL", "target": "AZEMIL"}, {"source": "AZEMIL", "target": "ARMMIL"}
    add_document(store, "a", [make_report(mutual=True, **back), make_report(mutual=True, **there)])
    [event] = read_events(store)
    assert (event["source"], event["target"], event["mutual"]) == ("ARMMIL", "AZEMIL", True)


def test_an_id_that_was_merged_away_leads_to_its_event(store):
    first = add_document(store, "a", [make_report(event_id="first")])
    add_document(store, "b", [make_report(event_id="second")])
    with store.write() as connection:
        replace_reports(connection, {first: [make_report(event_id="first")]}, {"second": "first"})
    assert [(event["id"], event["documents"]) for event in read_events(store)] == [("first", 2)]
    assert one_event(store, "second")["id"] == "first"


REPORTS = st.builds(
    make_report,
    event_id=st.sampled_from("xy"),
    code=st.sampled_from(["190", "193", "194"]),
    sentence=st.sampled_from(["One.", "Two.", "Three."]),
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(REPORTS, max_size=3), min_size=4, max_size=4), st.permutations(range(4)))
def test_order_and_batching_change_nothing(db, found, order):
    with Store(db, create=True) as store:
        numbers = [add_document(store, key, outlet=key) for key in "abcd"]
        for index in order:
            replace(store, {numbers[index]: found[index]})
        one_by_one = read_events(store)
        replace(store, dict.fromkeys(numbers, ()))
        replace(store, dict(zip(numbers, found, strict=True)))
        assert read_events(store) == one_by_one
        assert sum(event["reports"] for event in one_by_one) == sum(map(len, found))


def test_concurrent_coders_lose_no_report(postgres_url):
    with Store(postgres_url, create=True) as store:
        numbers, together = [add_document(store, key, outlet=key) for key in "abcdef"], Barrier(6)

        def code(number):
            with store.write() as connection:
                together.wait(30)
                replace_reports(connection, {number: [make_report(sentence=f"Account {number}.")]})

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(code, numbers))
        assert counts(store) == [6, 6, 6, 6]
