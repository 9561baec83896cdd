"""On PostgreSQL, a deletion must wait for a stage without holding anything that the stage needs next."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, text

from eventmill.clusterer.lease import Lease
from eventmill.core.store.database import Store, lock
from eventmill.core.store.schema import progress
from eventmill.core.store.story_tables import clusterers
from eventmill.runtime.deleting import delete_documents
from tests.reports import add_document, make_report

WAITING = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
LAST_DOCUMENT = select(progress).where(progress.c.key == "b").with_for_update()


def as_coder(connection):
    connection.execute(LAST_DOCUMENT)
    yield
    lock(connection, "events")


def as_clusterer(connection):
    connection.execute(select(clusterers).with_for_update())
    yield
    connection.execute(LAST_DOCUMENT)


@pytest.mark.parametrize("stage", [as_coder, as_clusterer])
def test_a_deletion_and_a_stage_do_not_deadlock(postgres_url, stage):
    def delete():
        with store.write() as connection:
            return delete_documents(connection, ["a", "b"])

    with Store(postgres_url, create=True) as store, ThreadPoolExecutor(1) as pool:
        for key in "ab":
            add_document(store, key, [make_report(event_id=key)])
        Lease(store, 60).claim("en")
        with store.write() as connection:
            for _ in stage(connection):
                deleted = pool.submit(delete)
                while not (connection.scalar(WAITING) or deleted.done()):
                    time.sleep(0.01)
        assert deleted.result() == 2
