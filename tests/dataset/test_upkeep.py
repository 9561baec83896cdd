import threading
import time

import pytest
from sqlalchemy import func, select

from eventmill.core.errors import SettingError
from eventmill.core.store.database import Store
from eventmill.core.store.schema import metadata, trees
from eventmill.core.store.trees import link_trees, save_trees
from eventmill.core.store.work import recode_all
from eventmill.dataset.upkeep import copying, pruning
from eventmill.formats.writers.export import export
from eventmill.query.names.regions import add_region
from eventmill.runtime.deleting import delete_document
from tests.dataset.news import by_id, correct, read, recode, tell
from tests.reports import add_document, make_report


def exports(store, folder):
    for kind in ("documents", "reports", "events", "stories", "spikes", "sagas", "panel", "trees", "corrections"):
        export(store, kind, folder / "out.jsonl")
        yield kind, (folder / "out.jsonl").read_bytes()


def whole(store):
    with store.read() as connection:
        tables = metadata.sorted_tables
        return {t.name: connection.execute(select(t).order_by(*t.primary_key)).all() for t in tables}


def test_a_copy_there_and_back_gives_the_same_exports(processed_db, postgres_url, tmp_path):
    with Store(processed_db) as store:
        first, second, *_ = read(store)
        correct(store, {"id": first["id"], "drop": "x"}, {"id": second["id"], "new_killed": 3, "note": "Zoë\\\t"})
        last = add_document(store, "gone")
        with store.write() as connection:
            add_region(connection, "Andes", ["PER", "CHL"])
            delete_document(connection, "gone")
        before, tables = dict(exports(store, tmp_path)), whole(store)
        assert all(before.values())
        copying.copy(store, postgres_url)
        with pytest.raises(SettingError, match="is not empty"):
            copying.copy(store, postgres_url)
    with Store(postgres_url) as there:
        assert dict(exports(there, tmp_path)) == before
        copying.backup(there, tmp_path / "back.db")
        assert add_document(there, "new", [make_report()]) == last + 1
    with Store(str(tmp_path / "back.db")) as back:
        assert (dict(exports(back, tmp_path)), whole(back)) == (before, tables)
        assert add_document(back, "new") == last + 1


def test_a_backup_is_whole_while_others_write(lite, command, tmp_path):
    tell(lite, "first")
    done = threading.Event()

    def write():
        while not done.is_set():
            add_document(lite, key := f"k{time.time_ns()}", [make_report(event_id=key)])

    (writer := threading.Thread(target=write)).start()
    try:
        command("db", "backup", "backup.db")
    finally:
        done.set()
        writer.join()
    with Store(str(tmp_path / "backup.db")) as copy:
        assert len(read(copy, "documents")) == len(read(copy, "reports")) == len(read(copy)) > 0
    assert "A backup replaces nothing" in command("db", "backup", "backup.db", status=1)


def test_pruning_keeps_events_with_their_evidence_and_a_recode_leaves_them(store):
    dates = {"old": "2024-03-14", "this year": time.strftime("%Y", time.gmtime()), "undated": None}
    for key, date in dates.items():
        number = add_document(store, key, [make_report(event_id=key)], date=date, text="Rebels attacked troops.")
        with store.write() as connection:
            save_trees(connection, {key.encode(): "(S)", b"shared": "(S)"})
            link_trees(connection, {number: {0: key.encode(), 1: b"shared"}})
    correct(store, {"id": "old", "new_killed": 4})
    before = read(store), read(store, "reports")
    assert pruning.prune(store, pruning.prunable(store, pruning.days_of("1d"))) == 1
    pruning.shrink(store)
    with store.write() as connection:
        assert connection.scalar(select(func.count()).select_from(trees)) == 3
        assert recode_all(connection) == 2
    assert [(row["text"], row["state"]) for row in read(store, "documents", document="old")] == [("", "done")]
    assert (read(store), read(store, "reports")) == before
    recode(store, "undated", [make_report(event_id="again")], {"again": "old"})
    assert by_id(store, "killed", "reports")["old"] == (4, 2)


def test_an_age_needs_its_unit(lite, command):
    assert "is not an age" in command("db", "prune", "--text-older-than", "90", status=1)
    tell(lite, "a")
    assert "would drop the text of 1 document" in command("db", "prune", "--text-older-than", "90d", "--dry-run")
    assert "Dropped the text of 1 document" in command("db", "prune", "--text-older-than", "90d")
    assert "Dropped the text of 0 documents" in command("db", "prune", "--text-older-than", "90d")
