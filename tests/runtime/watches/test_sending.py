"""Delivery to a real webhook, through outages and restarts."""

import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from eventmill.core.errors import SettingError
from eventmill.core.settings.alerts import AlertSettings
from eventmill.core.store.alerts import Unsent
from eventmill.core.store.status import read_status
from eventmill.runtime.watches import sending
from eventmill.runtime.watches.receivers import Receiver
from eventmill.runtime.watches.watcher import Watcher
from infra.stack.process import wait_for
from tests.watching import report


def test_an_alert_is_sent_once_with_its_id(either_room, hook):
    room = either_room
    room.watch(notify=[hook.url])
    room.publish(report("a", killed=24), title="<b>24</b> dead, @everyone")
    (alert,) = room.check()
    room.check()
    (message,) = hook.messages
    assert message["title"] == "Sahel: <b>24</b> dead, @\u200beveryone"
    assert message["message"].splitlines() == [
        f"First report: {alert['summary']}",
        "<b>24</b> dead, @\u200beveryone",
        "https://www.outlet1.com/flood",
        f"Alert {alert['id']} of Sahel",
    ]
    assert alert["delivered"] >= alert["created"]


def test_a_receiver_that_is_down_loses_nothing_and_holds_up_no_other(either_room, hook, other_hook, caplog):
    room, hook.status = either_room, 503
    caplog.set_level(logging.INFO)
    room.watch(notify=[hook.url, other_hook.url])
    for name in "ab":
        room.publish(report(name))
        room.check()
    assert (len(other_hook.messages), [alert["delivered"] for alert in room.alerts()]) == (2, [None, None])
    assert read_status(room.store).unsent == [Unsent("Sahel", 2, "the JSON receiver answered with status 503")]
    assert "status 503" in caplog.text and "hunter2" not in caplog.text
    hook.status = 200
    room.check()
    assert hook.messages == other_hook.messages
    assert all(alert["delivered"] for alert in room.alerts())
    assert (read_status(room.store).unsent, room.watch()["error"]) == ([], None)


def test_a_server_keeps_trying_and_sees_new_watches(room, hook, monkeypatch):
    monkeypatch.setattr(sending, "FIRST_PAUSE", 0.01)
    hook.status = 500
    with Watcher(room.store, AlertSettings(), share=1):
        room.watch(notify=[hook.url])
        room.publish(report("a"))
        assert hook.asked.wait(30)
        hook.status = 200
        wait_for(lambda: room.alerts()[0]["delivered"], "the alert to be sent")
    assert len(hook.messages) == 1


def test_a_sender_that_is_killed_loses_nothing(room, hook, settings):
    room.watch(notify=[hook.url])
    room.publish(report("a"))
    hook.may_answer.clear()
    with subprocess.Popen([sys.executable, "-m", "eventmill", "run", "--db", settings.db]) as run:
        asked = hook.asked.wait(120)
        run.kill()
    assert asked and room.alerts()[0]["delivered"] is None
    hook.may_answer.set()
    room.check()
    first, again = hook.messages
    assert first == again and room.alerts()[0]["delivered"]


def test_two_processes_do_not_both_send(either_room, hook):
    room = either_room
    room.watch(notify=[hook.url])
    room.publish(report("a"))
    hook.may_answer.clear()
    with ThreadPoolExecutor() as pool:
        pool.submit(room.check)
        assert hook.asked.wait(30)
        room.check()
        hook.may_answer.set()
    assert len(hook.messages) == 1


@pytest.mark.parametrize("keeps_the_good_one", [False, True])
def test_mending_the_urls_settles_what_waits(room, hook, other_hook, keeps_the_good_one):
    hook.status = 404
    room.watch(region="Sahel", notify=[hook.url, *[other_hook.url] * keeps_the_good_one])
    room.publish(report("a"))
    room.check()
    assert room.watch(notify=[other_hook.url])["filters"] == {"region": ["Sahel"]}
    room.check()
    assert len(other_hook.messages) == 1 and room.alerts()[0]["delivered"]


def test_with_its_urls_taken_away_a_watch_has_nothing_waiting(room, hook):
    hook.status = 404
    room.watch(notify=[hook.url])
    room.publish(report("a"))
    room.check()
    changed = room.watch(notify=["none"])
    assert [changed[name] for name in ("alerts", "waiting", "error")] == [1, 0, None]


def test_a_message_longer_than_a_receiver_takes_is_split(hook):
    receiver = Receiver(hook.url)
    receiver.send("Long", "ab " * receiver.room)
    bodies = [message["message"] for message in hook.messages]
    assert max(map(len, bodies)) <= receiver.room == "".join(bodies).count("a")


def test_the_settings_urls_serve_watches_without_their_own_from_then_on(room, hook, other_hook):
    room.watch("Saved")
    room.publish(report("before"))
    room.check()
    room.watch("Own", notify=[other_hook.url])
    room.publish(report("after"))
    room.check(hook.url)
    titles = [[message["title"].partition(":")[0] for message in each.messages] for each in (hook, other_hook)]
    assert titles == [["Saved"], ["Own"]]
    assert read_status(room.store).unsent == []


def test_many_alerts_come_in_few_messages(room, hook):
    room.watch(notify=[hook.url])
    room.publish(*(report(f"e{number}") for number in range(250)))
    alerts = room.check()
    assert 2 <= len(hook.messages) <= 4
    said = "".join(message["message"] for message in hook.messages)
    assert [said.count(alert["id"]) for alert in alerts] == [1] * 250


def test_a_url_that_cannot_be_used_is_refused_and_not_shown(room):
    for refusing in (lambda: room.watch(notify=["nothing://hunter2"]), lambda: room.check("hunter2")):
        with pytest.raises(SettingError, match="not one that Apprise can use") as raised:
            refusing()
        assert "hunter2" not in str(raised.value)
