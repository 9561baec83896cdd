"""What `--db` may be, and what is said of a database that cannot be used."""

import secrets
import sqlite3
from types import SimpleNamespace

import psutil
import psycopg
import pytest

import eventmill
from eventmill.core.errors import EventmillError, SettingError, StoreError
from eventmill.core.store.addresses import url_of
from eventmill.core.store.database import Store


def execute(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = [connection.execute(statement) for statement in statements][-1]
        return cursor.fetchall() if cursor.description else None


@pytest.mark.parametrize(
    "db",
    [
        "postgresql://ann:left@right@127.0.0.1:1/news",
        "postgresql://ann:left@right/more@127.0.0.1:1/news",
        "postgresql://ann:left@right?a=b@127.0.0.1:1/news",
        "postgresql://127.0.0.1:1/news?password=left@right",
        "postgresql://ann:leftright/news",
        "postgresql:/ann:leftright@127.0.0.1:1/news",
        "postgresql//ann:leftright@127.0.0.1:1/news",
        "ann:leftright@127.0.0.1:1/news",
        "host=127.0.0.1 password=leftright",
        "Server=127.0.0.1;Password=leftright",
    ],
)
@pytest.mark.parametrize("opening", [lambda db: Store(db, create=True), eventmill.Mill], ids=["store", "mill"])
def test_a_miswritten_address_shows_no_password_and_makes_no_file(db, opening, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SettingError, match="Write postgresql://user:password@host/name") as raised:
        opened = opening(db)
        opened.status()
    assert "left" not in str(raised.value) and "right" not in str(raised.value)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "path", ["postgres.db", "C:\\Users\\ann@lab\\news.db", "data/user=ann/news.db", "a@b/10:30.db"]
)
def test_an_unusual_path_is_still_a_path(path):
    assert url_of(path).database == path


def test_an_at_in_a_user_or_an_encoded_password_is_taken():
    url = url_of("postgresql://ann@lab:a%40b/c@db.example/news")
    assert (url.username, url.password, url.host) == ("ann@lab", "a@b/c", "db.example")


@pytest.mark.parametrize("path", ["mine", "mine,public"])
def test_the_tables_go_to_the_schema_that_the_url_names(postgres_url, path):
    execute(postgres_url, "CREATE SCHEMA mine", "CREATE TABLE public.thesis (chapter text)")
    for _ in range(2):
        with Store(f"{postgres_url}?options=-csearch_path={path}", create=True) as store, store.read() as connection:
            assert connection.exec_driver_sql("SHOW idle_in_transaction_session_timeout").scalar() == "1min"
    assert execute(postgres_url, "SELECT schemaname FROM pg_tables WHERE tablename = 'documents'") == [("mine",)]


@pytest.mark.parametrize(
    ("query", "message"),
    [("options=-csearch_path=missing", "no schema that this user may use"), ("colour=red", 'option "colour"')],
)
def test_a_parameter_that_cannot_be_used_is_named(postgres_url, query, message):
    with pytest.raises(StoreError, match=message):
        Store(f"{postgres_url}?{query}", create=True)


def test_a_user_without_rights_is_told_which_is_lacking(postgres_url):
    user = f"guest_{secrets.token_hex(4)}"
    execute(postgres_url, f"CREATE USER {user} PASSWORD 'open'", "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    theirs = f"postgresql://{user}:open@{postgres_url.rpartition('@')[2]}"
    with pytest.raises(StoreError, match=r"permission denied for schema public.* GRANT"):
        Store(theirs, create=True)
    Store(postgres_url, create=True).close()
    with pytest.raises(StoreError, match=r"permission denied for table .* GRANT"):
        Store(theirs)


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused(postgres, encoding):
    name = f"old_{secrets.token_hex(4)}"
    execute(postgres.url(), f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(StoreError, match=f"encoding {encoding}, and news needs UTF-8"):
        Store(postgres.url(name), create=True)


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(EventmillError, match=r"SQLite 3\.34\.1, and eventmill needs 3\.35"):
        Store(str(tmp_path / "news.db"), create=True)
    assert list(tmp_path.iterdir()) == []


def test_on_a_network_drive_sqlite_keeps_no_write_ahead_log(db, tmp_path, monkeypatch):
    def mode(system):
        mounts = {"/": "nfs", str(tmp_path.resolve()): system, f"{tmp_path.resolve()}/other": "nfs"}
        listed = [SimpleNamespace(mountpoint=point, fstype=kind) for point, kind in mounts.items()]
        monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
        with Store(db, create=True) as store, store.read() as connection:
            return connection.exec_driver_sql("PRAGMA journal_mode").scalar()

    assert list(map(mode, ("nfs4", "ext4", "cifs", "fuse.sshfs"))) == ["delete", "wal", "delete", "delete"]
