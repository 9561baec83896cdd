"""After any mix of corrections, new articles, deletions and recodes, each correction holds or is listed as orphaned."""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from eventmill.core.store.corrected import settle
from eventmill.core.store.database import Store
from eventmill.core.store.event_tables import reports
from eventmill.core.store.events import replace_reports
from eventmill.dataset.corrections.making import undo
from eventmill.query.corrections import correction_rows
from eventmill.runtime.deleting import delete_document
from tests.dataset.news import correct, read, recode
from tests.reports import add_document, make_report

SMALL = st.integers(0, 5)
KINDS = ("article", "article", "delete", "regroup", "undo", "edit", "drop", "merge", "take_out", "add", "keep")
STEPS = st.lists(st.tuples(st.sampled_from(KINDS), SMALL, SMALL, SMALL), min_size=8, max_size=20)


class World:
    """Two databases get the same news, and one is corrected. A sentence is known by its document and its number."""

    def __init__(self, corrected, plain):
        self.store, self.stores = corrected, (corrected, plain)
        self.topics = {}
        """What the coder takes each stored sentence to be about, and its happening's id."""
        self.made = {}
        self.tick = 0

    def article(self, key, told, topic):
        """A new article or a recode: `told` says which of its two sentences give reports, under new ids."""
        self.tick += 1
        self.topics = {at: known for at, known in self.topics.items() if at[0] != f"k{key}"}
        own = {(f"k{key}", n): ((topic + n) % 4, f"h{self.tick}.{n}") for n in (0, 1) if (told or 3) >> n & 1}
        self.topics |= own
        new = [
            make_report(event_id=id, sentence_number=n, sentence=f"Rebels attacked troops {n}.", code=f"19{topic}")
            for (_, n), (_, id) in own.items()
        ]
        for store in self.stores:
            add_document(store, f"k{key}") if not read(store, "documents", document=f"k{key}") else None
            recode(store, f"k{key}", new, self._merged())

    def delete(self, key, *_):
        self.topics = {at: known for at, known in self.topics.items() if at[0] != f"k{key}"}
        for store in self.stores:
            with store.write() as connection:
                delete_document(connection, f"k{key}")
                replace_reports(connection, {}, self._merged())

    def regroup(self, which, topic, _):
        if at := pick(self.topics, which):
            self.topics[at] = topic % 4, self.topics[at][1]
        for store in self.stores:
            with store.write() as connection:
                replace_reports(connection, {}, self._merged())

    def _merged(self):
        first = dict(sorted(self.topics.values(), reverse=True))
        return {id: first[topic] for topic, id in self.topics.values()}

    def undo(self, which, *_):
        if number := pick(self.made, which):
            undo(self.store, [number])
            del self.made[number]

    def decide(self, kind, which, other, value):
        evidence = self.evidence()
        one, into = pick(evidence, which), pick(evidence, other)
        if kind != "add" and (not one or (kind == "take_out" and len(evidence[one]) < 2)):
            return
        sides = [evidence[one], evidence[into]][: 1 + (kind == "merge")] if one else []
        row = {"id": one, kind: "yes"}
        if kind == "take_out":
            sides = [{at := pick(evidence[one], other)}]
            row = {"id": one, "take_out": f"{at[0]}:{at[1]}"} if at[0] != "added" else {}
        self.tick += 1
        row = {
            "edit": {"id": one, "new_killed": self.tick},
            "merge": {"id": one, "same_as": into},
            "add": {"new_code": "141", "new_killed": self.tick},
        }.get(kind, row)
        if row.get("take_out") and sum(at[0] != "added" for at in evidence[one]) < 2:
            return
        for number in correct(self.store, row).corrections:
            self.made[number] = (kind, [{("added", number)}] if kind == "add" else sides, self.tick)

    def evidence(self, dropped=False):
        """The sentences of each event that is shown, or of each that is dropped."""
        shown, found = {event["id"] for event in read(self.store)}, defaultdict(set)
        with self.store.read() as connection:
            event_of = dict(connection.execute(select(reports.c.happening, reports.c.event_id)).all())
        for at, (_, id) in self.topics.items():
            found[event_of[id]].add(at)
        for row in correction_rows(self.store, "applied"):
            found[row["event_id"]] |= {("added", row["id"])} if row["action"] == "add" else set()
        assert shown <= found.keys()
        return {id: found[id] for id in found if (id in shown) != dropped}

    def check(self):
        assert read(self.store, uncorrected=True) == read(self.stores[1])
        events, listed = {e["id"]: e for e in read(self.store)}, {c["id"]: c for c in correction_rows(self.store)}
        live, gone = self.evidence(), self.evidence(dropped=True)
        assert all(events[id]["reports"] == sum(at[0] != "added" for at in live[id]) for id in live)
        assert gone.keys() == {c["event_id"] for c in listed.values() if c["action"] == "drop" and c["event_id"]}
        present = set().union(*live.values(), *gone.values())
        for number, (kind, sides, value) in self.made.items():
            later = [self.made[each] for each in self.made if each > number]
            taken = set().union(*(own[0] for act, own, _ in later if act == "take_out"))
            left, id = [side & present - taken for side in sides], listed[number]["event_id"]
            if not all(side & present for side in sides):
                assert listed[number]["state"] == "orphaned"
            elif all(left) and not any(side & taken for side in sides):
                assert listed[number]["state"] == "applied"
                assert all(side & (live | gone)[id] for side in left)
                assert kind != "drop" or left[0] <= gone[id]
                if kind in ("edit", "add") and id in events:
                    own = [n for n in self.made if listed[n]["event_id"] == id and self.made[n][0] in ("edit", "add")]
                    assert events[id]["killed"] == self.made[max(own)][2] >= value
                if kind == "take_out" and not any(left[0] & side for _, own, _ in later for side in own):
                    assert (live | gone)[id] == left[0]
        touched = {row["event_id"] for row in listed.values()}
        assert all(event["killed"] is None for id, event in events.items() if id not in touched)
        with self.store.write() as connection:  # What was kept up step by step is what a fresh start gives.
            settle(connection, listed)
        assert list(events.values()) == read(self.store)


def pick(things, number):
    return sorted(things)[number % len(things)] if things else None


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "blank.db"
    Store(str(path), create=True).close()
    return path


@settings(max_examples=15)
@given(STEPS)
def test_each_correction_holds_or_is_listed_as_orphaned(blank, steps):
    with tempfile.TemporaryDirectory() as folder:
        one, other = (str(shutil.copy(blank, Path(folder) / name)) for name in ("corrected.db", "plain.db"))
        with Store(one) as corrected, Store(other) as plain:
            world = World(corrected, plain)
            for key in range(3):
                world.article(key, 3, key)
            for at, (kind, *numbers) in enumerate(steps):
                getattr(world, kind)(*numbers) if hasattr(world, kind) else world.decide(kind, *numbers)
                if at % 4 == 3:
                    world.check()
            world.check()
