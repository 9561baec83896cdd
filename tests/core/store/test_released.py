"""A database that commit 8e96ec3 wrote from the examples opens whole. `released/` has its dumps, and its rows."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from eventmill import Mill

KEPT_OF_STORIES = {
    "stories": ("id", "language", "documents", "outlets", "spikes", "version", "saga_id"),
    "spikes": ("id", "phrase", "start", "end", "documents", "domains", "lift", "story_id", "language"),
    "sagas": ("id", "language", "stories", "documents"),
}
"""Their other fields are worked out when they are read."""


def released(name):
    return gzip.decompress((Path(__file__).with_name("released") / f"{name}.gz").read_bytes()).decode()


@pytest.fixture(params=["sqlite", "postgresql"])
def mill(request, db):
    if request.param == "sqlite":
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(released("sqlite.sql"))
    else:
        db = request.getfixturevalue("postgres_url")
        with psycopg.connect(db) as connection:
            connection.execute(released("postgresql.sql"))
    with Mill(db, cores=1) as mill:
        yield mill


def test_every_row_is_there_as_it_was(mill):
    for kind, rows in json.loads(released("rows.json")).items():
        fields = KEPT_OF_STORIES.get(kind, rows[0])
        found, expected = ([{name: row[name] for name in fields} for row in each] for each in (mill.rows(kind), rows))
        assert found == expected, kind
    status = mill.status()
    assert (status["states"]["done"], [given["name"] for given in status["inputs"]]) == (49, ["examples/news.jsonl"])


def test_it_can_be_searched_added_to_and_deleted_from(mill, examples):
    story = mill.story(mill.search("port strike")[0]["id"])
    assert "Mombasa" in story["where"]
    assert [mill.add(examples)[count] for count in ("new", "known")] == [0, 49]
    assert mill.add({"title": "Chile praises Peru", "date": "2024-03-15"})["new"] == 1
    mill.delete(mill.documents(story=story["id"])[0]["key"])
    assert mill.story(story["id"])["documents"] == story["documents"] - 1
