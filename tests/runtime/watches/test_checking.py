"""When a watch alerts, and when it does not."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from eventmill import Mill
from eventmill.core.store.watches import load_position, load_watches
from eventmill.query.filters import FilterError, make_filters
from eventmill.query.names.regions import add_region
from eventmill.query.reading import rows
from eventmill.query.stories import story_rows
from eventmill.runtime.watches import checking
from tests.watching import ago, report

KENYA = {"place": "Mombasa", "place_region": "Mombasa", "place_country": "KEN", "source": "KENCOP", "code": "173"}
ARREST = {"code": "173", "source": "MLICOP", "trigger_start": 8}


def test_five_outlets_on_one_attack_are_one_alert(either_room):
    room = either_room
    room.watch(region="Sahel", root="18,19,20")
    room.publish(report("a", killed=24), report("k", **KENYA), title="Rebels kill 24\nnear Gao")
    (alert,) = room.check()
    assert (alert["watch"], alert["reason"], alert["event_id"], alert["delivered"]) == ("Sahel", "first", "a", None)
    assert alert["summary"].endswith(f": Mali rebels → Mali military. Gao, Mali, {ago()[:10]}. 24 killed.")
    assert (alert["text"], alert["url"]) == ("Rebels kill 24 near Gao", "https://www.outlet1.com/flood")
    for name in "bcde":
        room.publish(report(name, killed=24), merged={name: "a"})
    assert room.check() == []


def test_only_a_marked_rise_of_the_toll_alerts_again(room):
    room.watch()
    room.publish(report("a"))
    told = [room.reasons()]
    for number, killed in enumerate([1, 3, 4, 24, 30, 12, 35, 36]):
        room.publish(report(f"b{number}", killed=killed), merged={f"b{number}": "a"}, title=f"{killed} dead")
        told.append(room.reasons())
    assert told == [["first"], ["toll"], [], ["toll"], ["toll"], [], [], [], ["toll"]]
    assert room.alerts()[-1]["summary"].endswith("36 killed. Last told: 24 killed.")
    assert [alert["text"] for alert in room.alerts()[1:]] == ["1 dead", "4 dead", "24 dead", "36 dead"]
    assert len({alert["id"] for alert in room.alerts()}) == 5


def test_an_event_alerts_when_it_comes_to_pass(room):
    room.watch(min_reports=2)
    room.publish(report("a"))
    assert room.reasons() == []
    room.publish(report("b"), merged={"b": "a"})
    assert room.reasons() == ["first"]


def test_an_event_that_takes_an_earlier_id_or_joins_another_is_not_new(either_room):
    room = either_room
    room.watch()
    room.publish(report("b"))
    room.publish(report("c"))
    assert room.reasons() == ["first", "first"]
    room.publish(report("a"), merged={"b": "a"})
    assert room.reasons() == []
    room.publish(report("d"), merged={"c": "a", "d": "a"})
    assert room.reasons() == []


@pytest.mark.parametrize("change", [{"sentence": "Troops were ambushed."}, {"code": "112", "place_country": "NER"}])
def test_a_recode_alerts_nobody_then_or_later(either_room, change):
    room = either_room
    room.watch()
    key = room.publish(report("a", killed=2))
    room.check()
    room.code(key, report("z", killed=50, **change), report("y", **KENYA))
    assert room.reasons() == []
    room.publish(report("b", **change), merged={"b": "z"})
    assert room.reasons() == []


@pytest.mark.parametrize("kind", ["events", "stories"])
def test_a_new_version_of_an_article_alerts_only_for_its_toll(room, settings, kind):
    room.watch(kind=kind)
    told = []
    for name, killed in (("a", 10), ("b", 11), ("c", 30)):
        key = room.publish(report(name, killed=killed, sentence=f"{killed} died."), url="https://wire.example/gao")
        told.append(room.reasons())
        with Mill(settings.db) as mill:
            mill.delete(key)
    assert told == [["first"], [], ["toll"]]


def test_an_event_is_still_known_when_its_first_article_has_gone(room, settings):
    room.watch()
    first = room.publish(report("a"))
    room.check()
    room.publish(report("b"), merged={"b": "a"})
    room.check()
    with Mill(settings.db) as mill:
        mill.delete(first)
    room.publish(report("c"), merged={"b": "b", "c": "b"})
    assert room.reasons() == []


def test_two_events_of_one_sentence_stay_two(room):
    room.watch(min_killed=1)
    room.publish(report("a", killed=2), report("b", **ARREST))
    room.check()
    room.publish(report("c", killed=1, **ARREST), merged={"c": "b"})
    assert [(alert["event_id"], alert["reason"]) for alert in room.check()] == [("b", "first")]


def test_what_is_over_a_week_old_alerts_nobody(either_room):
    room = either_room
    room.watch()
    room.publish(report("old", date=ago(days=8)[:10]), report("1990", date="1990", date_precision="year"))
    room.publish(report("archive", date=None), date=ago(days=8))
    room.publish(report("file", date=None), date=None, live=False)
    room.publish(report("posted", date=None), date=None)
    room.publish(report("week", date=ago(days=6)[:10]))
    assert {alert["event_id"] for alert in room.check()} == {"posted", "week"}


def test_a_watch_starts_when_it_is_saved(room):
    room.publish(report("a"))
    room.watch("First")
    room.publish(report("b"))
    room.check()
    room.watch("Second")
    room.publish(report("c"))
    room.check()
    told = [(alert["watch"], alert["event_id"]) for alert in room.alerts()]
    assert told == [("First", "b"), ("First", "c"), ("Second", "c")]


def test_a_story_that_breaks_is_told_once_to_each_watch(either_room):
    room = either_room
    room.watch("Stories", "stories")
    room.watch("Events", region="Sahel")
    room.watch("Elsewhere", place="Kenya")
    room.publish(report("a"), report("b", **ARREST))
    room.check()
    for _ in range(2):
        for _ in range(11):
            room.publish()
        room.check()
    told = [(alert["watch"], alert["reason"]) for alert in room.alerts()]
    assert sorted(told[:3]) == [("Events", "first"), ("Events", "first"), ("Stories", "first")]
    assert told[3:] == [("Stories", "breaking"), ("Events", "breaking")]
    assert room.alerts()[-1]["summary"] == "A story of 12 articles in 12 outlets."


ASKED = [
    *({}, {"region": "Sahel"}, {"place": "Kenya"}, {"source": "Mali military"}, {"role": "COP", "crime": False}),
    *({"outlet": "outlet2.com"}, {"meta": "desk=africa", "root": "17"}, {"min_killed": 3}, {"min_reports": 2}),
    *({"language": "fr"}, {"since": ago(days=2)[:10], "quad_class": 4}, {"event": "c"}, {"state": "done"}),
    *({"place_country": "mli"}, {"place": "Mombasa"}, {"place": "Gao, Mali"}, {"country": "KEN"}),
    *({"target_country": "MLI"}, {"source_country": "KEN", "whole_events": True}, {"region": "Europe"}),
]


@pytest.mark.parametrize("kind", ["events", "stories"])
def test_watches_pass_what_lists_do(either_room, kind, monkeypatch):
    room = either_room
    monkeypatch.setattr("eventmill.query.watching.VALUES_AT_ONCE", 5)
    monkeypatch.setattr(checking, "LINES_AT_ONCE", 2)
    room.publish(report("known", **KENYA), subject="old", date=ago(days=30))
    for number, filters in enumerate(ASKED):
        room.watch(f"{number}", kind, **filters)
    room.publish(report("a", mutual=True, killed=3))
    room.publish(report("b", **KENYA), subject="strike", desk="africa")
    room.publish(report("c", killed=3), merged={"c": "a"})
    room.publish(report("d", date=ago(days=5)[:10]), subject="election")
    alerts, found = room.check(), 0
    for number, filters in enumerate(ASKED):
        listed = (rows if kind == "events" else story_rows)(room.store, kind, make_filters(**filters))
        expected = [row["id"] for row in listed if row["id"] not in ("known", 1)]
        told = [alert["event_id"] or alert["story_id"] for alert in alerts if alert["watch"] == f"{number}"]
        assert sorted(told) == sorted(expected), filters
        found += len(told)
    assert found > len(ASKED)


def test_a_watch_follows_its_region_when_that_is_defined_again(room):
    room.watch(region="Sahel")
    checker = checking.Checker(room.store, sends_all=False)
    with room.store.read() as connection:
        checker.use(load_watches(connection), load_position(connection).edition)
    room.publish(report("a"), report("b", **KENYA))
    checker.check()
    with room.store.write() as connection:
        add_region(connection, "Sahel", ["KEN"])
    room.publish(report("c"), report("d", **KENYA))
    checker.check()
    assert [alert["event_id"] for alert in room.alerts()] == ["a", "d"]


def test_words_are_found_in_a_language_that_comes_after_the_watch(room):
    room.watch(kind="stories", q="manifestants")
    checker = checking.Checker(room.store, sends_all=False)
    with room.store.read() as connection:
        checker.use(load_watches(connection), load_position(connection).edition)
    room.publish(language="fr", title="Ils manifestaient à Bamako", text="Ils manifestaient hier à Bamako.")
    checker.check()
    assert [alert["text"] for alert in room.alerts()] == ["Ils manifestaient à Bamako"]


def test_processes_that_check_together_make_each_alert_once(either_room):
    room = either_room
    room.watch()
    for name in "abc":
        room.publish(report(name))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: room.check(), range(3)))
    assert sorted(alert["event_id"] for alert in room.alerts()) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"region": "Sahle"}, "Did you mean Sahel"),
        ({"until": "2019"}, "could never alert"),
        ({"kind": "reports"}, "events or stories"),
        ({"name": "a\0b"}, "a watch's name"),
        ({"name": "slack://hunter2"}, "a watch's name"),
    ],
)
def test_a_watch_that_could_not_work_is_refused(room, given, message):
    with pytest.raises(FilterError, match=message):
        room.watch(**given)
