import random
import tempfile
from dataclasses import replace
from pathlib import Path

import hypothesis
import pytest
from hypothesis import strategies as st
from sqlalchemy import select, update

from benchmarks.story_streams import drain, queue, story_ids
from eventmill.clusterer import background, clustering, index, live, spikes, stage
from eventmill.clusterer.deleting import delete_document
from eventmill.clusterer.stage import Clusterer
from eventmill.core.settings import Settings, load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.schema import annotations, progress
from eventmill.core.store.stories import spike_rows
from eventmill.core.store.story_tables import clusterers, members, seeds, stories, story_terms
from eventmill.core.store.story_tables import spikes as spike_table
from tests.clusterer.news import SUBJECTS, article, burst, noise


def jumbled(seed):
    """Bursts, blends of two subjects and noise over ten days, partly out of order, some undated or in German."""
    chance, records = random.Random(seed), []
    for hours in (0, 3, 30, 240):
        one, other = (burst(subject, 13, hours) for subject in chance.sample(sorted(SUBJECTS), 2))
        blends = [
            record | {"id": f"blend{record['id']}", "text": record["text"][:90] + plain["text"], "title": ""}
            for record, plain in zip(one[:3], noise(3, -1), strict=True)
        ]
        part = one + other + blends + noise(6, hours) + burst("flood", 2, hours + 1, date=None)
        records += chance.sample(part, len(part)) + burst("strike", 2, hours + 2, language="de")
    late = chance.sample(range(len(records)), 10)
    return [record for index, record in enumerate(records) if index not in late] + [records[index] for index in late]


def everything(store):
    with store.read() as connection:
        columns = (
            [c for c in table.c if c.name != "number"] for table in (members, stories, seeds, story_terms, spike_table)
        )
        return [sorted(map(tuple, connection.execute(select(*own))), key=repr) for own in columns]


def clustered(records, steps):
    with tempfile.TemporaryDirectory() as folder, Store(str(Path(folder, "x.db")), create=True) as store:
        queue(store, Settings(), records, live=True)
        clusterer = Clusterer(store, Settings())
        for limit, restart in steps:
            clusterer.advance(limit)
            if restart:
                clusterer.resign()
                clusterer = Clusterer(store, Settings())
        drain(clusterer)
        return everything(store)


@hypothesis.settings(max_examples=12)
@hypothesis.given(st.integers(0, 99), st.lists(st.tuples(st.integers(1, 25), st.booleans()), min_size=8, max_size=14))
def test_batch_sizes_and_restarts_change_nothing(seed, steps):
    with pytest.MonkeyPatch.context() as patch:  # Small enough that the background rolls and periods are dropped.
        patch.setattr(background, "DOCUMENTS", 60)
        patch.setattr(spikes, "DOCUMENTS", 60)
        patch.setattr(stage, "DOCUMENTS", 60)
        patch.setattr(live, "UNUSED_DOCUMENTS", 3)
        unbroken = clustered(jumbled(seed), [])
        patch.setattr(index, "LEAST_SWEPT", seed % 9)
        patch.setattr(clustering, "SPARE_TERMS", 5 * seed)
        assert unbroken[-1], "the stream must spike"
        assert clustered(jumbled(seed), steps) == unbroken


def test_a_standby_waits_until_the_active_one_resigns(store, settings):
    queue(store, settings, burst("flood"))
    active, standby = Clusterer(store, settings), Clusterer(store, settings)
    assert [active.advance(5).documents, standby.advance().documents] == [5, 0]
    active.resign()
    assert standby.advance().documents == 7
    assert set(story_ids(store).values()) == {1}


def test_every_clusterer_follows_the_settings_that_were_last_given(store, settings):
    def spikes_after(word, clusterer, hours):
        queue(store, settings, burst(word, hours=hours))
        drain(clusterer)
        clusterer.resign()
        with store.read() as connection:
            return len(spike_rows(connection))

    early, _, late = (Clusterer(store, load_settings(**given)) for given in ({}, {"spike_documents": 50}, {}))
    assert [spikes_after("flood", early, 0), spikes_after("quake", late, 100)] == [0, 0]
    Clusterer(store, load_settings(spike_documents=10))
    assert spikes_after("storm", early, 200) > 0


def test_a_renewed_lease_keeps_the_standby_out(store, settings):
    queue(store, settings, burst("flood"))
    active, standby = Clusterer(store, settings), Clusterer(store, settings)
    active.advance(5)
    with store.write() as connection:
        connection.execute(update(clusterers).values(leased_until=0))
    active.renew()
    assert [standby.advance().documents, active.advance().documents] == [0, 7]


def during_next_batch(monkeypatch, happen):
    """Have something happen between a clusterer's reading of a batch and its writing."""
    commit = Clusterer._commit

    def delayed(*arguments):
        monkeypatch.setattr(Clusterer, "_commit", commit)
        happen()
        commit(*arguments)

    monkeypatch.setattr(Clusterer, "_commit", delayed)


def test_a_deposed_clusterer_cannot_write(store, settings, monkeypatch):
    queue(store, settings, burst("flood"))
    frozen, standby = Clusterer(store, replace(settings, lease=1e-9)), Clusterer(store, settings)
    during_next_batch(monkeypatch, lambda: standby._lease.claim("en"))
    assert frozen.advance().documents == 0
    assert set(story_ids(store).values()) == {None}
    assert [frozen.advance().documents, standby.advance().documents] == [0, 12]


def test_a_document_deleted_in_mid_batch_leaves_no_trace(store, settings, monkeypatch):
    keys = queue(store, settings, [*burst("flood", 3), article("strike", 9)])

    def delete():
        with store.write() as connection:
            delete_document(connection, keys[-1])

    during_next_batch(monkeypatch, delete)
    clusterer = Clusterer(store, settings)
    assert [clusterer.advance().documents, clusterer.advance().documents] == [0, 3]
    assert len(everything(store)[1]) == 1


def test_a_document_that_raises_is_failed_alone(store, settings):
    keys = queue(store, settings, burst("flood", 5))
    with store.write() as connection:
        poisoned = select(progress.c.document).where(progress.c.key == keys[2]).scalar_subquery()
        connection.execute(update(annotations).where(annotations.c.document == poisoned).values(features=b"\xc1"))
    clusterer = Clusterer(store, settings)
    assert sum(clusterer.advance().documents for _ in range(settings.tries + 2)) == 4
    with store.read() as connection:
        rows = connection.execute(select(progress).order_by(progress.c.position)).all()
    assert [row.state for row in rows] == ["done", "done", "failed", "done", "done"]
    assert [bool(row.reason) for row in rows] == [False, False, True, False, False]


def test_a_batch_ends_early_when_it_has_filled_memory(desk, monkeypatch):
    monkeypatch.setattr(stage, "MOST_LOADED", 7)  # In so sparse a stream each story is both live and remembered.
    queue(desk.store, desk.settings, noise(10))
    assert [desk.clusterer.advance().documents for _ in range(4)] == [4, 4, 2, 0]
