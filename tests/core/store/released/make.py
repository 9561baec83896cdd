"""Wrote the files beside it. Run it from the top of the repository, with the package of commit 8e96ec3 on the path."""

import gzip
import json
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import eventmill
from infra.stack.postgres import Postgres, find_postgres

HERE = Path(__file__).parent
KINDS = ("documents", "reports", "events", "stories", "spikes", "sagas")


def keep(name, text):
    (HERE / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def rows_after_a_run(db):
    with eventmill.Mill(db, cores=1) as mill:
        mill.run("examples/news.jsonl")
        return {kind: list(mill.rows(kind)) for kind in KINDS}


with tempfile.TemporaryDirectory() as folder:
    Path(folder).chmod(0o711)
    rows = rows_after_a_run(f"{folder}/news.db")
    keep("rows.json", json.dumps(rows))
    keep("sqlite.sql", "\n".join(sqlite3.connect(f"{folder}/news.db").iterdump()))
    with Postgres(Path(folder, "postgres")) as server:
        url = server.new_database()
        assert rows_after_a_run(url) == rows
        dump = subprocess.check_output([find_postgres() / "pg_dump", "--inserts", "--no-owner", url], text=True)
    keep("postgresql.sql", "\n".join(line for line in dump.split("\n") if not line.startswith("\\")))
