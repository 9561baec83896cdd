import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from eventmill.core.errors import OutageError, SettingError, StoreError
from eventmill.core.store import database
from eventmill.core.store.database import Store
from eventmill.core.store.facts import remember
from eventmill.core.store.versions import VERSION_TABLE
from eventmill.dataset.upkeep.copying import all_tables


def execute(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(statement)


def is_declared(name, *_):
    """The index of words differs between the databases, and only the migration has it."""
    return not (name or "").startswith("search_index")


def test_the_migrations_build_exactly_the_tables_in_the_code(store):
    with store.read() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": VERSION_TABLE, "include_name": is_declared}
        )
        assert compare_metadata(context, all_tables()[0].metadata) == []


def test_reading_never_creates_a_database(db):
    with pytest.raises(StoreError, match="no database at"):
        Store(db)
    assert not Path(db).exists()


def test_a_newer_format_is_refused(db):
    Store(db, create=True).close()
    execute(db, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(StoreError, match=r"newer eventmill .* Upgrade"):
        Store(db, create=True)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda db: execute(db, "CREATE TABLE thesis (chapter)"), "another program's"),
        (lambda db: Path(db).write_text("id,text\n" * 100), "not a database"),
    ],
)
def test_another_file_is_refused_and_left_as_it_was(db, make, message):
    make(db)
    before = Path(db).read_bytes()
    with pytest.raises(StoreError, match=message):
        Store(db, create=True)
    assert Path(db).read_bytes() == before


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(StoreError, match="folder exists"):
        Store(str(tmp_path / "nowhere" / "a.db"), create=True)


def test_a_database_in_use_says_so_and_can_still_be_read(db, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Store(db, create=True) as first, first.write(), Store(db) as second:
        with pytest.raises(OutageError, match="in use"), second.write():
            pass
        with second.read() as connection:
            assert connection.exec_driver_sql("SELECT count(*) FROM documents").scalar() == 0


def test_a_full_disk_says_so(db):
    with Store(db, create=True) as store, pytest.raises(StoreError, match="is full"), store.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        remember(connection, "large", "x" * 1_000_000)


def test_a_password_stays_out_of_messages(postgres_url):
    wrong = postgres_url.rpartition("@")[2]
    with pytest.raises(StoreError, match="refused") as raised:
        Store(f"postgresql://nobody:hunter2@{wrong}")
    assert "hunter2" not in str(raised.value)


def test_other_databases_are_refused():
    with pytest.raises(SettingError, match="postgresql://"):
        Store("mysql://localhost/news")
