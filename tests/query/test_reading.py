"""Each way of asking is held to a plain reading of the filters in Python."""

from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from eventmill.core.errors import NotFoundError
from eventmill.core.store.database import Store
from eventmill.query import paging
from eventmill.query.filters import FIELDS, FilterError, Filters, make_filters, takes_many
from eventmill.query.reading import fields, one_event, rows
from tests.query.world import CODES, OUTLETS, populate

KINDS = ["documents", "reports", "events"]
REGIONS = {"Sahel": ["MLI"], "Africa": ["MLI", "KEN"], "Europe": []}


def starts(*sides):
    return lambda row, value: any((row[side] or "").startswith(value.upper()) for side in sides)


def plays(*sides):
    return lambda row, role: any((row[side] or "")[at : at + 3] == role for side in sides for at in (0, 3, 6))


def equals(*names):
    return lambda row, value: any(row[name] == value for name in names)


def is_actor(*sides):
    def test(row, value):
        named = any((row[f"{side}_name"] or "").lower() == value.lower() for side in sides)
        return plays(*sides)(row, value[1:]) if value[0] == "~" else named or starts(*sides)(row, value)

    return test


def at_least(name):
    return lambda row, least: row[name] is not None and row[name] >= least


def has_meta(row, pair):
    name, value = pair.split("=")
    return value in (row["meta"][name] if name == "tags" else [str(row["meta"].get(name))])


ON_REPORTS = {
    "actor": (is_actor("source", "target"), ["KENGOV", "som", "K", "---", "military"]),
    "source": (is_actor("source"), ["KEN", "KENGOVMIL", "police", "al-shabaab"]),
    "target": (is_actor("target"), ["SOM", "ZMB", "al-shabaab"]),
    "pair": (lambda row, pair: f"{row['source']}>{row['target']}" == pair, ["KEN>SOMMIL", "KENGOV>KEN", "KEN>KEN"]),
    "country": (starts("source", "target"), ["KEN", "COM"]),
    "source_country": (starts("source"), ["KEN", "SOM"]),
    "target_country": (starts("target"), ["KEN", "SOM"]),
    "role": (plays("source", "target"), ["MIL", "COP"]),
    "source_role": (plays("source"), ["MIL", "GOV"]),
    "target_role": (plays("target"), ["MIL", "GOV"]),
    "code": (equals("code"), CODES),
    "root": (equals("root"), ["04", "19", "18"]),
    "quad_class": (equals("quad_class"), [1, 2, 3, 4]),
    "place": (equals("place", "place_region", "place_country"), ["Gao", "Coast", "MLI", "%"]),
    "place_country": (equals("place_country"), ["MLI", "KEN"]),
    "region": (lambda row, name: row["place_country"] in REGIONS[name], list(REGIONS)),
    "point": (lambda row, point: f"{row['lat']},{row['lon']}" == point, ["16.27167,-0.04472", "1,1"]),
    "min_confidence": (at_least("confidence"), [0, 0.9]),
    "min_killed": (at_least("killed"), [0, 1, 12]),
    "date_precision": (lambda row, name: len(row["date"] or "") >= {"day": 10, "month": 7}[name], ["day", "month"]),
    "place_precision": (lambda row, name: row["place_precision"] in ("city", name), ["city", "country"]),
    "crime": (equals("crime"), [True, False]),
}
ON_EVENTS = {"min_reports": (at_least("reports"), [2, 3]), "min_independent": (at_least("independent"), [1, 2])}
ON_DOCUMENTS = {
    "outlet": (equals("outlet"), [*OUTLETS[:3], "%"]),
    "language": (equals("language"), ["en", "de"]),
    "story": (equals("story_id"), [1, 2, 3]),
    "document": (equals("id", "key"), ["own3", "key014", "own5"]),
    "state": (equals("state"), ["done", "new"]),
    "meta": (has_meta, ["desk=home", "wave=1", "tags=x", "none=1"]),
}
BOUNDS = ["2024", "2024-03", "2024-03-01", "2024-03-04"]


@st.composite
def some_filters(draw):
    choices = {name: values for name, (_, values) in (ON_REPORTS | ON_EVENTS | ON_DOCUMENTS).items()}
    choices |= {"since": BOUNDS, "until": BOUNDS}
    names = draw(st.lists(st.sampled_from(list(choices)), max_size=3, unique=True))
    most = {name: 2 if takes_many(FIELDS[name]) and name != "meta" else 1 for name in names}
    values = {name: draw(st.lists(st.sampled_from(choices[name]), min_size=1, max_size=most[name])) for name in names}
    assume(values.get("since", []) <= values.get("until", ["9999"]))
    return make_filters(**values, whole_events=draw(st.integers(0, 4)) == 4)


def passes(row, tests, filters):
    given = {name: value if isinstance(value, tuple) else [value] for name, value in filters.given().items()}
    ways = [row]
    if row.get("mutual"):
        swapped = {"source": "target", "target": "source", "source_name": "target_name", "target_name": "source_name"}
        ways.append(row | {name: row[other] for name, other in swapped.items()})
    return any(
        all(any(tests[name][0](way, value) for value in given[name]) for name in given if name in tests) for way in ways
    )


def in_period(row, filters):
    if not row["date"]:
        return not (filters.since or filters.until)
    day, since, until = f"{row['date']}-01-01"[:10], filters.since or "", filters.until or ""
    return since <= day[: len(since)] and day[: len(until)] <= until


def expected(store, kind, filters):
    documents, reports, events = (list(rows(store, name)) for name in KINDS)
    if filters.whole_events and kind != "events":
        ids = {row["id"] for row in expected(store, "events", replace(filters, whole_events=False))}
        found = [row for row in reports if row["event_id"] in ids]
        keys = {row["document_key"] for row in found}
        return found if kind == "reports" else [row for row in documents if row["key"] in keys]
    supported = {row["id"] for row in events if passes(row, ON_EVENTS, filters)}
    reports = [row for row in reports if row["event_id"] in supported]
    keys = {row["key"] for row in documents if passes(row, ON_DOCUMENTS, filters)}
    if kind == "events":
        ids = {row["event_id"] for row in reports if row["document_key"] in keys}
        found = [row for row in events if row["id"] in ids and passes(row, ON_REPORTS, filters)]
    else:
        found = [row for row in reports if row["document_key"] in keys and passes(row, ON_REPORTS, filters)]
    if kind == "documents":
        keys &= {row["document_key"] for row in found} if filters.given().keys() & (ON_REPORTS | ON_EVENTS) else keys
        found = [row for row in documents if row["key"] in keys]
    return [row for row in found if in_period(row, filters)]


def pages(store, kind, filters, limit=9, between=lambda: None):
    found = [paging.page(store, kind, filters, limit=limit)]
    while found[-1].cursor:
        between()
        found.append(paging.page(store, kind, filters, limit=limit, cursor=found[-1].cursor))
    return found


@settings(max_examples=110)
@given(kind=st.sampled_from(KINDS), filters=some_filters())
def test_rows_and_pages_hold_just_what_passes(world, kind, filters):
    wanted = expected(world, kind, filters)
    assert list(rows(world, kind, filters)) == wanted, (kind, filters.given())
    by_sorting = pages(world, kind, filters, limit=25)
    with patch.object(paging, "COUNTED", 0):
        by_walking = pages(world, kind, filters, limit=25)
        assert paging.page(world, kind, filters, count=True).total == by_sorting[0].total == len(wanted)
    assert [page.items for page in by_sorting] == [page.items for page in by_walking]
    assert sorted(repr(row) for page in by_sorting for row in page.items) == sorted(map(repr, wanted))


@pytest.mark.parametrize("counted", [5, 10_000])
@pytest.mark.parametrize("kind", KINDS)
def test_paging_gives_each_row_once_while_others_arrive(store, kind, counted, monkeypatch):
    def name(row):
        return row.get("key") or row.get("id") or (row["document_key"], row["sentence_number"])

    monkeypatch.setattr(paging, "COUNTED", counted)
    populate(store, range(20))
    before, later = set(map(name, rows(store, kind))), iter(range(20, 100))
    found = pages(store, kind, Filters(), limit=3, between=lambda: populate(store, [next(later)]))
    seen = Counter(name(row) for page in found for row in page.items)
    assert before <= set(seen)
    assert set(seen.values()) == {1}
    assert found[0].total == (None if counted == 5 else len(before))


def test_pages_run_newest_first_with_the_undated_last(world):
    dates = [row["date"] or "" for page in pages(world, "events", Filters()) for row in page.items]
    assert dates == sorted(dates, reverse=True)
    assert dates[-1] == ""


@pytest.mark.parametrize("kind", KINDS)
def test_an_export_does_not_depend_on_the_order_of_storing(world, db, kind):
    with Store(db, create=True) as other:
        populate(other, reversed(range(40)))
        assert list(rows(other, kind)) == list(rows(world, kind))
    assert list(next(rows(world, kind))) == fields(kind)


def test_keys_keep_to_those_documents_however_many_there_are(world):
    keys = {"key007", "key014", *map(str, range(40_000))}
    reports = list(rows(world, "reports", keys=keys))
    assert reports == [row for row in rows(world, "reports") if row["document_key"] in keys] != []
    assert {row["id"] for row in rows(world, "events", keys=keys)} == {row["event_id"] for row in reports}
    assert list(rows(world, "events", keys=[])) == []


def test_an_event_belongs_to_the_commonest_story_of_its_reports(world):
    for event in rows(world, "events"):
        votes = Counter(
            row["story_id"] for row in rows(world, "reports", Filters(event=(event["id"],))) if row["story_id"]
        )
        assert event["story_id"] == min(votes, key=lambda story: (-votes[story], story), default=None)
        assert one_event(world, event["id"]) == event


def test_what_is_not_there_is_said_so(world):
    with pytest.raises(NotFoundError, match="no event"):
        one_event(world, "none\0")
    with pytest.raises(FilterError, match="cursor"):
        paging.page(world, "reports", Filters(), cursor=paging.page(world, "events", Filters(), limit=1).cursor)
