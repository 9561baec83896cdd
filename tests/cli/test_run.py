"""The commands as a user types them."""

import csv
import json
import subprocess
import sys

import pytest

from tests.results import results

SPAIN = {"id": "s", "date": "2024-03-14", "text": "Spain condemned Venezuela."}


def write_lines(path, *records):
    path.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records), encoding="utf-8")
    return path


def test_a_run_accounts_for_every_record_and_writes_only_its_own_events(eventmill, processed_db, corenlp_url, tmp_path):
    endless = {"id": "e", "text": "Peru accused Chile " + "and Peru " * 120 + "today. Cuba praised Mexico."}
    write_lines(tmp_path / "more.jsonl", SPAIN, "{not json", SPAIN, endless, {"language": "de", "text": "Es regnet."})
    flags = ("--db", processed_db, "--corenlp-url", corenlp_url)
    said = eventmill("run", "more.jsonl", "gone.csv", *flags, "-o", "events.csv", status=3).stderr
    for part in ("3 new, 1 already stored", "more.jsonl, line 2", "gone.csv: there is no such file", "52 documents"):
        assert part in said
    for part in ("1 document: the dictionaries could not", "1 document: not coded: its language is de", "annotator"):
        assert part in said
    with (tmp_path / "events.csv").open(encoding="utf-8-sig") as file:
        written = {(row["source"], row["root"]) for row in csv.DictReader(file)}
    assert {("ESP", "11"), ("CUB", "05")} <= written <= {("ESP", "11"), ("CUB", "05"), ("PER", "11"), ("CHL", "11")}
    assert "more.jsonl, line 2" in eventmill("status", "--db", processed_db).stdout


def test_ingest_only_stores_and_a_mended_line_is_no_longer_held_against_its_file(eventmill, tmp_path):
    eventmill("ingest", write_lines(tmp_path / "a.jsonl", SPAIN, "{"), status=3)
    eventmill("ingest", write_lines(tmp_path / "a.jsonl", SPAIN, {"title": "Mended"}))
    status = json.loads(eventmill("status", "--json").stdout)
    assert (status["states"]["new"], status["reports"], status["rejected"]) == (2, 0, 0)
    assert "2 for the annotator" in eventmill("status").stdout


@pytest.mark.parametrize(
    "flags",
    [("--parse-all", "--batch-size", "7"), ("--batch-size", "1", "--cores", "1")],
    ids=["parse-all", "one by one"],
)
def test_the_rows_do_not_depend_on_gate_batches_workers_or_file_order(
    eventmill, examples, processed_once, corenlp_url, tmp_path, flags
):
    backwards = write_lines(tmp_path / "backwards.jsonl", *reversed(examples.read_text().splitlines()))
    eventmill("run", backwards, "--corenlp-url", corenlp_url, *flags)
    assert results(tmp_path / "eventmill.db") == results(processed_once)


def test_code_says_why(eventmill, corenlp_url):
    text = "Côte d’Ivoire thanked Türkiye yesterday. It rained."
    printed = eventmill("code", "-", "--date", "2024-03-14", "--corenlp-url", corenlp_url, input=text).stdout
    assert "CIV -> TUR | 051 Praise or endorse | 2024-03-13" in printed
    assert "It rained.\n  No report. " in printed


@pytest.mark.parametrize("command", ["status", "run", "retry", "recode", "stories", "export events"])
def test_without_input_no_database_is_made(eventmill, tmp_path, command):
    assert "no database at eventmill.db" in eventmill(*command.split(), status=1).stderr
    assert not list(tmp_path.iterdir())


def test_a_bad_output_name_is_refused_before_any_work(eventmill, examples, tmp_path):
    assert "csv" in eventmill("run", examples, "-o", "events.doc", status=1).stderr
    assert not list(tmp_path.iterdir())


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "eventmill", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"sqlalchemy", "numpy", "flask", "celery", "rich", "arro3"}


def test_articles_are_never_written_over(eventmill, tmp_path, corenlp_url):
    before = write_lines(tmp_path / "news.jsonl", SPAIN).read_bytes()
    for inputs in ("news.jsonl", "."):
        assert "would be lost" in eventmill("run", inputs, "-o", "news.jsonl", status=1).stderr
    assert (tmp_path / "news.jsonl").read_bytes() == before
    for _ in range(2):  # The second time, the folder also holds the database and the export.
        assert "Wrote 1 event" in eventmill("run", ".", "-o", "events.csv", "--corenlp-url", corenlp_url).stderr


def test_a_mistyped_input_makes_no_database(eventmill, tmp_path):
    assert "no such file or folder: nws.jsonl" in eventmill("run", "nws.jsonl", status=1).stderr
    assert not list(tmp_path.iterdir())
