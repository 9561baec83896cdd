import csv
import json

import pytest

from eventmill import EventmillError, Mill
from eventmill.core.store.database import Store
from tests.watching import Newsroom, report, webhook


def test_a_watch_from_its_adding_to_its_alerts(eventmill, settings):
    with webhook() as hook:
        hook.status = 503
        said = eventmill("watch", "add", "Sahel", "--region", "Sahel", "--no-crime", "--notify", hook.url).stderr
        assert said.splitlines()[:2] == [
            "Sahel: events with --region Sahel --no-crime",
            "  0 alerts, sent to 1 URL of its own",
        ]
        with Store(settings.db) as store:
            Newsroom(store, settings).publish(report("a"), title="=Rebels attack")
        failure = "Watch Sahel has 1 alert not yet sent: the JSON receiver answered with status 503."
        told = eventmill("run").stderr, eventmill("status").stdout
        assert [failure in text and "hunter2" not in text for text in told] == [True, True]
        hook.status = 200
        with Mill(settings.db) as mill:
            assert (mill.run()["status"]["unsent"], len(hook.messages)) == ([], 1)
            assert json.loads(eventmill("watch", "list", "--json").stdout) == mill.watches()
            (alert,) = mill.alerts(watch="Sahel")
    (row,) = csv.DictReader(eventmill("export", "alerts", "--format", "csv", "--no-text").stdout.splitlines())
    assert row == {name: str(value) for name, value in alert.items() if name != "text"}
    eventmill("watch", "remove", "Sahel")


def test_a_region_stays_while_a_watch_needs_it(db):
    with Mill(db) as mill:
        mill.add_region("Lake Chad", ["Chad", "Niger"])
        mill.add_watch("Lake", region="lake chad")
        with pytest.raises(EventmillError, match="watch Lake needs that region"):
            mill.remove_region("Lake Chad")
        assert mill.regions()["Lake Chad"] == ["NER", "TCD"]


def test_watches_in_python(db, tmp_path):
    with Mill(db) as mill:
        mill.add_watch("Sudan", kind="stories", place="Sudan", notify="json://127.0.0.1:1/")
        changed = mill.add_watch("Sudan", min_killed=5, notify="none")
        assert [changed[name] for name in ("kind", "filters", "receivers")] == ["stories", {"min_killed": 5}, 0]
        assert mill.export("alerts", tmp_path / "alerts.parquet", manifest=True) == 0
        mill.remove_watch("Sudan")
        assert mill.watches() == []
