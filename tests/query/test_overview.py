"""The sums of the Events page are held to plain counting, whichever way the database is asked."""

from collections import Counter, defaultdict
from statistics import mean

import pytest

from benchmarks.synthetic import fill
from eventmill.core.store.database import Store
from eventmill.query import overview, selection
from eventmill.query.filters import make_filters
from eventmill.query.joins import snapshot
from eventmill.query.reading import rows
from tests.query.test_reading import ON_REPORTS, passes


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def skewed(request, tmp_path_factory):
    is_sqlite = request.param == "sqlite"
    db = tmp_path_factory.mktemp("skewed") / "db" if is_sqlite else request.getfixturevalue("postgres").new_database()
    with Store(str(db), create=True) as store:
        fill(store, 4_000)
        yield store


def pairs_of(events, filters):
    scores = defaultdict(list)
    for event in events:
        turned = event | {"source": event["target"], "target": event["source"]}
        ways = [
            way for way in [event, turned][: 1 + event["mutual"]] if passes(way | {"mutual": 0}, ON_REPORTS, filters)
        ]
        for pair in {(way["source"], way["target"]) for way in ways}:
            scores[pair].append(event["goldstein"])
    ranked = sorted(scores, key=lambda pair: (-len(scores[pair]), pair))
    return [{"pair": p, "events": len(scores[p]), "goldstein": pytest.approx(mean(scores[p]))} for p in ranked]


@pytest.mark.parametrize("many", [1, 10_000], ids=["sorted", "in order"])
@pytest.mark.parametrize("asked", [{}, {"target_country": "USA"}, {"root": "19"}, {"outlet": "outlet0.example"}])
def test_sums_by_date_place_and_pair(skewed, asked, many, monkeypatch):
    monkeypatch.setattr(selection, "MANY", many)
    filters = make_filters(**asked)
    events = list(rows(skewed, "events", filters))
    pairs = pairs_of(events, filters)
    with snapshot(skewed) as connection:
        selected = selection.Summed(connection, filters)
        for name, sums in (("date", overview.by_date), ("place", overview.by_place)):
            assert {row[name]: row["events"] for row in sums(selected)} == Counter(event[name] for event in events)
        for groups, limit in ((1, 3), (20, 2), (30, 4), (150, 9), (10_000, 9)):
            monkeypatch.setattr(overview, "LARGEST_GROUPS", groups)
            assert overview.top_pairs(selected, filters, limit) == pairs[:limit]
