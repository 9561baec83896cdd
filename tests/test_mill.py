"""The Python API."""

import pandas
import pytest
from sqlalchemy import func, select

import eventmill
from eventmill.core.errors import DictionaryError
from eventmill.core.store.database import Store
from eventmill.core.store.schema import trees
from eventmill.core.store.work import recode_all
from tests.results import results


def count_trees(db):
    with Store(db) as store, store.read() as connection:
        return connection.scalar(select(func.count()).select_from(trees))


def test_code(corenlp_url):
    [report] = eventmill.code("Spain condemned Venezuela on Monday.", date="2024-03-14", corenlp_url=corenlp_url)
    assert [report[name] for name in ("source", "code", "target", "date")] == ["ESP", "111", "VEN", "2024-03-11"]


def test_from_a_data_frame_to_a_data_frame(db, corenlp_url):
    articles = pandas.DataFrame(
        {"text": ["Spain condemned Venezuela."] * 2 + [None], "date": pandas.to_datetime(["2024-03-14", None, None])}
    )
    with eventmill.Mill(db, corenlp_url=corenlp_url) as mill:
        summary = mill.run(articles)
        reports = pandas.DataFrame(mill.reports(source="ESP"))
        assert (summary["intake"]["new"], summary["intake"]["rejections"][0]["line"]) == (2, 3)
        assert (list(reports["code"]), reports["date"].count()) == (["111", "111"], 1)
        assert count_trees(db) == 1, "a sentence that comes twice is parsed once"
        for document, left in zip(mill.documents(), (1, 0), strict=True):
            mill.delete(document["key"])
            assert count_trees(db) == len(mill.events()) == left


def test_changed_dictionaries_are_remembered_and_applied(processed_db, processed_once, corenlp_url, tmp_path, caplog):
    (folder := tmp_path / "mine").mkdir()
    (folder / "my.actors.txt").write_text("TOGO [XTG]\n")

    def run(**settings):
        with eventmill.Mill(processed_db, corenlp_url=corenlp_url, **settings) as mill:
            mill.run()
            return {event["source"] for event in mill.events()}

    assert {"XTG", "TGO"} & run(dictionaries=folder) == {"XTG"}
    assert "49 documents already stored will be recoded" in caplog.text
    (folder / "my.actors.txt").write_text("TOGO [XTH]\n")
    assert "XTH" in run()
    folder.rename(tmp_path / "moved")
    with pytest.raises(DictionaryError, match="new place"):
        run()
    run(dictionaries="none")
    assert results(processed_db) == results(processed_once)


def test_status_says_when_reports_are_mixed(processed_db):
    with Store(processed_db) as store, store.write() as connection:
        recode_all(connection)
    with eventmill.Mill(processed_db) as mill:
        assert mill.status()["recoding"] == 49


def test_stories_and_exports(processed_once, tmp_path):
    with eventmill.Mill(processed_once) as mill:
        found = pandas.DataFrame(mill.search("Mombasa dock workers"))
        story = mill.story(found["id"][0])
        assert "Mombasa" in story["label"]
        assert story["id"] in {row["id"] for row in mill.stories()} & {row["story_id"] for row in mill.spikes()}
        assert not mill.whats_new(story["id"], since=story["version"])["articles"]
        written = mill.export("events", tmp_path / "kenya.csv", manifest=True, place_country="KEN")
        assert written == len(mill.events(place_country="KEN")) == len(pandas.read_csv(tmp_path / "kenya.csv")) > 0
        assert (tmp_path / "kenya.csv.manifest.json").exists()


def test_rejections_are_kept_and_a_change_of_folder_does_not_move_the_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with eventmill.Mill("news.db") as mill:
        monkeypatch.chdir(tmp_path.parent)
        mill.add({"date": "2024-03-14"})
        mill.add({"title": "Fine"})
        assert mill.status()["rejected"] == 1
    assert (tmp_path / "news.db").exists()


def test_recoding_keeps_every_tree_and_deleting_finds_them_all(db, corenlp_url):
    with eventmill.Mill(db, corenlp_url=corenlp_url, parse_all=True) as mill:
        mill.run({"text": "Spain condemned Venezuela. It rained."})
    with eventmill.Mill(db, corenlp_url=corenlp_url) as mill:
        mill.recode()
        assert count_trees(db) == 2
        mill.delete(mill.documents()[0]["key"])
        assert count_trees(db) == 0


def test_what_is_left_out_or_misread_is_warned_of(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("title,Day seen\nOne,2024-03-14\n,2024-03-15\n")
    with eventmill.Mill(tmp_path / "a.db") as mill:
        mill.add(tmp_path / "a.csv")
    assert "--columns date=" in caplog.text
    assert "a.csv, line 3: it has neither a title nor a text" in caplog.text
