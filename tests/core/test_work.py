"""Leases and generations, on both databases."""

from sqlalchemy import select

from eventmill.core.records import Document, Stage, State
from eventmill.core.store import work
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents, load_batch, release_backfill
from eventmill.core.store.schema import progress
from eventmill.core.store.status import read_status
from eventmill.runtime.deleting import delete_document


def add(store, dates, live=False):
    documents = [Document(key=key, text="x" * 10, date=date) for key, date in dates.items()]
    with store.write() as connection:
        fresh = add_documents(connection, documents, live=live)
        release_backfill(connection)
    return fresh


def lease(store, documents=10, size=1000, seconds=60):
    with store.write() as connection:
        return work.lease_batch(connection, Stage.ANNOTATOR, work.Limits(documents, size), "test", seconds)


def move(store, keys, before, after):
    with store.write() as connection:
        work.finish(connection, load_batch(connection, list(keys), before), after)


def test_a_document_is_stored_once(store):
    assert add(store, {"a": None}) == [True]
    assert add(store, {"b": None, "a": None}) == [True, False]


def test_live_documents_go_first_then_a_backfill_by_date_with_the_undated_last(store):
    add(store, {"a": None, "b": "2020-01-02", "c": "2020-01-01T23:00:00-05:00", "d": "1990-08"})
    add(store, {"z": "2024-01-01", "y": "2001-01-01"}, live=True)
    assert [lease(store).keys, lease(store).keys, lease(store)] == [["z", "y"], ["d", "b", "c", "a"], None]


def test_a_batch_is_cut_by_size_but_never_empty(store):
    add(store, dict.fromkeys("abcd"))
    assert [lease(store, size=25).keys, lease(store, size=1).keys] == [["a", "b"], ["c"]]


def test_a_lease_that_ran_out_is_handed_out_again(store):
    add(store, dict.fromkeys("ab"))
    lease(store, seconds=-1)
    assert lease(store).again == 2


def test_a_batch_done_twice_or_overtaken_changes_nothing(store):
    add(store, dict.fromkeys("abc"))
    with store.write() as connection:
        loaded = load_batch(connection, list("abc"), State.NEW)
        work.finish(connection, loaded[:1], State.ANNOTATED)
        delete_document(connection, "b")
        assert work.unchanged(connection, loaded) == loaded[2:]
        work.recode_all(connection)
        assert work.unchanged(connection, loaded) == []


def test_a_failing_document_is_isolated_then_failed_then_retried(store):
    add(store, dict.fromkeys("ab"))
    handed = []
    while batch := lease(store):
        handed.append(batch.keys)
        if "a" in batch.keys:
            with store.write() as connection:
                work.blame_batch(connection, batch, "poison", tries=2)
                work.blame_batch(connection, batch, "delivered twice", tries=2)
        else:
            move(store, batch.keys, State.NEW, State.ANNOTATED)
    assert handed == [["a", "b"], ["a"], ["a"], ["b"]]
    status = read_status(store)
    assert ([(failure.key, failure.reason) for failure in status.failures], status.notes) == ([("a", "poison")], {})
    with store.write() as connection:
        assert work.retry_failed(connection) == 1
    assert lease(store).keys == ["a"]


def test_the_clusterer_waits_for_the_head_of_the_sequence(store):
    add(store, dict.fromkeys("abcd"))

    def ready():
        with store.read() as connection:
            assert work.languages_to_cluster(connection) == ["en"]
            return [stored.document.key for stored in work.next_in_sequence(connection, "en", 10)]

    move(store, "bd", State.NEW, State.CODED)
    assert ready() == []
    move(store, "a", State.NEW, State.CODED)
    assert ready() == ["a", "b"]
    with store.write() as connection:
        work.blame(connection, progress.c.key == "c", "poison", tries=0)
        assert connection.scalar(select(progress.c.state).where(progress.c.key == "c")) == State.FAILED
    assert ready() == ["a", "b", "d"]


def test_a_round_of_the_dispatcher_does_not_read_the_whole_backlog(db):
    def steps(store):
        counted = []
        with store.read() as connection:
            connection.connection.driver_connection.set_progress_handler(lambda: counted.append(1), 10)
            work.in_flight(connection)
            work.first_free_lane(connection, Stage.ANNOTATOR)
            work.numbers_next_in_sequence(connection, *work.languages_to_cluster(connection), 1)
        return len(counted)

    with Store(db, create=True) as store:
        add(store, dict.fromkeys(map(str, range(50))))
        few = steps(store)
        add(store, dict.fromkeys(map(str, range(5_000))))
        assert steps(store) < 2 * few
