import hashlib
import json
import sqlite3
from contextlib import closing

import pytest


def test_rows_go_to_standard_output_and_obey_filters(eventmill, processed_once):
    def events(*flags):
        lines = eventmill("export", "events", "--db", processed_once, *flags).stdout.splitlines()
        return [json.loads(line) for line in lines]

    fights = events("--root", "18,19")
    assert fights
    assert fights == [event for event in events() if event["root"] in ("18", "19")]


@pytest.mark.parametrize("kind", ["stories", "spikes", "panel"])
def test_other_kinds_have_their_columns_described(eventmill, processed_once, tmp_path, kind):
    eventmill("export", kind, "--db", processed_once, "-o", "out.csv", "--manifest")
    header, *rows = (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()
    manifest = json.loads((tmp_path / "out.csv.manifest.json").read_bytes())
    assert list(manifest["columns"]) == header.split(",")
    assert manifest["export"]["rows"] == len(rows) > 0


def test_a_manifest_hashes_what_went_in_and_came_out(eventmill, processed_once, examples, tmp_path):
    eventmill("export", "reports", "--db", processed_once, "-o", "r.jsonl", "--manifest", "--no-text", "--root", "19")
    text = (tmp_path / "r.jsonl.manifest.json").read_text(encoding="utf-8")
    manifest = json.loads(text)
    assert manifest["export"]["sha256"] == hashlib.sha256((tmp_path / "r.jsonl").read_bytes()).hexdigest()
    assert manifest["export"]["filters"] == {"root": ["19"]}
    assert [entry["sha256"] for entry in manifest["inputs"]] == [hashlib.sha256(examples.read_bytes()).hexdigest()]
    assert "sentence" not in manifest["columns"]
    assert "Article text" in manifest["left_out"]["from_this_file"][0]
    assert examples.parent.name not in text


def test_it_spares_the_inputs_and_says_when_work_is_unfinished(eventmill, tmp_path):
    (articles := tmp_path / "news.jsonl").write_text(line := '{"text": "Peru praised Chile."}\n')
    eventmill("ingest", "news.jsonl")
    assert "one of the inputs" in eventmill("export", "events", "-o", articles, status=1).stderr
    assert articles.read_text() == line
    assert "still waiting" in eventmill("export", "events").stderr


def test_without_text_a_label_is_never_the_opening_of_an_article(eventmill, processed_db):
    with closing(sqlite3.connect(processed_db)) as database, database:
        database.execute("UPDATE documents SET title = '' WHERE title LIKE '%Mombasa%'")
        openings = [" ".join(text.split())[:40] for (text,) in database.execute("SELECT text FROM documents")]
    whole, shared = (
        eventmill("export", "stories", "--db", processed_db, *flags).stdout for flags in ([], ["--no-text"])
    )
    assert any(opening in whole for opening in openings)
    assert not any(opening in shared for opening in openings)
    assert any(json.loads(line)["label"] for line in shared.splitlines())


@pytest.mark.parametrize("command", [["export", "events"], ["region", "list"]])
def test_a_flag_that_takes_one_value_is_refused_twice(eventmill, command):
    assert "--db is given 2 times" in eventmill(*command, "--db", "a.db", "--db=b.db", status=2).stderr


def test_it_never_creates_a_database(eventmill, tmp_path):
    assert "no database" in eventmill("export", "events", "-o", "events.csv", status=1).stderr
    assert not list(tmp_path.iterdir())
