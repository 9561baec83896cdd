"""What is kept of each input, one copy of each article, and `forget`."""

import json
from itertools import permutations

import pytest
from sqlalchemy import delete, update

import eventmill
from eventmill.core.errors import NotFoundError, SettingError, StoreError
from eventmill.core.records import Document
from eventmill.core.settings.inputs import InputSettings
from eventmill.core.store.documents import add_documents
from eventmill.core.store.input_tables import input_documents, inputs
from eventmill.core.store.status import read_status
from eventmill.dataset.manifest import write_manifest
from eventmill.formats.inputs import find_inputs
from eventmill.formats.writers.export import export
from eventmill.query.filters import make_filters
from eventmill.query.reading import rows
from eventmill.runtime import ingest as ingesting
from eventmill.runtime.forget import forget
from eventmill.runtime.ingest import Ingest

TEXT = "Police arrested 6 traders in Mombasa on Monday, the ministry said in a statement to the local press."
ARTICLE = {"title": "Traders held", "text": TEXT, "date": "2024-03-14", "outlet": "The Courier"}
PAGE = {**ARTICLE, "url": "https://courier.example/traders"}
CORRECTED = {**PAGE, "text": TEXT.replace("6", "9"), "url": "http://www.courier.example/traders/?utm_source=x"}


@pytest.fixture
def add(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def add(name, *lines, **settings):
        if lines:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text("".join(f"{json.dumps(x) if isinstance(x, dict) else x}\n" for x in lines))
        ingest = Ingest(store, InputSettings(**settings))
        ingest.add_files(find_inputs([name]))
        return ingest.close()

    return add


def stored(store, field="title", **filters):
    return sorted(row[field] or "" for row in rows(store, "documents", make_filters(**filters)))


def manifest(store):
    return json.loads(write_manifest(store, export(store, "events", "events.csv"), {}).read_text())


def test_a_partly_read_input_is_named_until_it_is_read_whole(store, add, monkeypatch):
    monkeypatch.setattr(ingesting, "CHUNK_RECORDS", 3)
    store_once = ingesting.store_once

    def until_full(connection, batch, *arguments, **named):
        if batch[0].title == "6":
            raise StoreError("The disk is full.")
        return store_once(connection, batch, *arguments, **named)

    add("news/later.jsonl", {"title": "x"})
    forget(store, "news")
    add("news/early.jsonl", *({"title": str(n)} for n in range(9)))
    forget(store, "news")
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(ingesting, "store_once", until_full)
        add("news")
    assert (read_status(store).documents, len(read_status(store).partly_read)) == (6, 2)
    assert "early.jsonl, later.jsonl" in export(store, "events", "events.csv").notes[0]
    assert manifest(store)["left_out"]["inputs_partly_read"] == ["early.jsonl", "later.jsonl"]
    assert (add("news").new, read_status(store).partly_read) == (4, [])
    assert [(each["documents"], each["whole"]) for each in manifest(store)["inputs"]] == [(9, True), (1, True)]


def test_different_files_under_one_name_are_different_inputs(store, add):
    for title in ("One", "Two", "Three"):
        add("a.jsonl", {"title": title}, "{")
    described = manifest(store)
    assert len({each["sha256"] for each in described["inputs"]}) == len(described["left_out"]["unread_records"]) == 3
    with pytest.raises(SettingError, match="3 different files"):
        forget(store, "a.jsonl")
    assert forget(store, read_status(store).inputs[0].sha256[:8]).documents == 1
    assert (stored(store), read_status(store).rejected) == (["One", "Two"], 2)
    assert forget(store, "a.jsonl", every=True).documents == 2


def test_a_mended_file_takes_the_place_of_the_one_that_was_all_rejected(store, add):
    add("a.csv", "title,date", "Another file,soon")
    add("a.csv", "title,date", "Traders held,31/31/2024")
    add("a.csv", "title,date", "Traders held,2024-03-14")
    assert ["soon" in rejection.reason for rejection in read_status(store).rejections] == [True]


def test_an_input_that_gave_nothing_is_not_written_over(store, add, tmp_path):
    add("bad.csv", "title,date", "Traders held,soon")
    with pytest.raises(SettingError, match="one of the inputs"):
        export(store, "events", tmp_path / "bad.csv")
    assert "Traders" in (tmp_path / "bad.csv").read_text()


@pytest.mark.parametrize(
    ("first", "second", "field", "value"),
    [
        ({}, {"columns": ("text=Story",)}, "text", "Café."),
        ({"date_order": "mdy"}, {"date_order": "dmy"}, "date", "2020-04-03"),
        ({"encoding": "cp1252", "columns": ("text=Story",)}, {"columns": ("text=Story",)}, "text", "Café."),
        ({}, {"language": "fr"}, "language", "fr"),
    ],
)
def test_reading_again_with_other_options_replaces(store, add, tmp_path, first, second, field, value):
    add("a.csv", "title,Story,date", "One,Café.,03/04/2020", **{"date_order": "dmy"} | first)
    assert add(str(tmp_path / "a.csv"), **{"date_order": "dmy"} | second).replaced == 1
    assert (stored(store, field), len(read_status(store).inputs)) == ([value], 1)


def test_options_that_give_nothing_cost_nothing(store, add):
    add("a.jsonl", ARTICLE)
    assert (add("a.jsonl", columns=("text=stroy",)).rejected, stored(store)) == (1, ["Traders held"])


def test_an_input_of_an_earlier_release_is_replaced_too(store, add):
    add("a.csv", "title,Day", "One,2020-04-03")
    with store.write() as connection:
        connection.execute(delete(input_documents))
        connection.execute(update(inputs).values(read=None, path=None))
    with pytest.raises(SettingError, match="once more"):
        forget(store, "a.csv")
    add("a.csv", columns=("date=Day",))
    assert stored(store, "date") == ["2020-04-03"]


@pytest.mark.parametrize(
    ("other", "count"),
    [
        ({"id": 7, "outlet": "COURIER (Online)", "text": f"{TEXT.upper()} Photo: AP"}, 1),
        ({"date": None, "outlet": None}, 1),
        ({"outlet": "The Herald"}, 2),
        ({"date": "2024-03-15"}, 2),
        ({"text": TEXT.replace("6", "9")}, 2),
    ],
)
def test_a_copy_is_stored_once_and_a_reprint_stays(store, add, other, count):
    add("a.jsonl", ARTICLE)
    (key,) = stored(store, "key")
    add("b.jsonl", ARTICLE | other)
    assert key in stored(store, "key")
    assert (len(stored(store)), len(stored(store, input="b.jsonl"))) == (count, 1)


def test_an_input_s_own_ids_tell_its_rows_apart_but_names_of_files_do_not(store, add):
    assert add("a.jsonl", {**PAGE, "id": 1}, {**PAGE, "id": 2}).new == 2
    assert (add("note.txt", "A note.").new, add("note (1).txt", "A note.").known) == (1, 1)


def test_a_correction_replaces_the_article_and_stays(store, add):
    add("a.jsonl", PAGE)
    assert add("b.jsonl", CORRECTED).replaced == 1
    assert add("a.jsonl").known == add("c.jsonl", {**PAGE, "text": ""}).known == 1
    assert stored(store, "text") == stored(store, "text", input="a.jsonl") == [CORRECTED["text"]]


@pytest.mark.parametrize("order", list(permutations("abc")), ids="".join)
def test_forgetting_a_correction_brings_back_what_it_replaced(store, add, order):
    versions = {
        name: {**PAGE, "text": TEXT.replace("6", toll), "date": f"2024-03-14T0{toll}:00:00Z", "desk": name}
        for name, toll in zip("abc", "678", strict=True)
    }
    for name in order:
        add(f"{name}.jsonl", versions[name])
    assert stored(store, "text") == [versions["c"]["text"]]
    for gone, back in ("cb", "ba"):
        assert forget(store, f"{gone}.jsonl").restored == 1
        assert stored(store, "text", input="a.jsonl", meta=f"desk={back}") == [versions[back]["text"]]
    assert (forget(store, "a.jsonl").restored, stored(store)) == (0, [])


def test_a_correction_stays_while_any_input_has_it(store, add):
    add("a.jsonl", PAGE)
    add("b.jsonl", CORRECTED)
    add("c.jsonl", PAGE, CORRECTED)
    assert forget(store, "b.jsonl").documents == 0
    assert stored(store, "text") == [CORRECTED["text"]]
    assert forget(store, "a.jsonl").documents == 0
    assert (forget(store, "c.jsonl").restored, stored(store)) == (0, [])


def test_a_feed_s_article_comes_back_when_the_file_that_corrected_it_goes(store, add):
    with store.write() as connection:
        add_documents(connection, [Document(key="k", **PAGE, parses=[("Hi.", "(ROOT)")])], live=True)
    assert add("b.jsonl", CORRECTED).replaced == forget(store, "b.jsonl").restored == 1
    assert (stored(store, "key"), read_status(store).waiting) == (["k"], 1)


def test_one_address_may_hold_many_paragraphs_or_days(store, add):
    others = [{**PAGE, "text": "Nobody was hurt."}, {**CORRECTED, "date": "2024-03-15"}]
    assert add("a.jsonl", PAGE, *others, CORRECTED).replaced == 1
    assert (len(stored(store)), add("a.jsonl").known) == (3, 4)


def test_forget_removes_what_only_that_input_brought(store, add):
    add("old/a.jsonl", {"title": "Own"}, {"title": "Shared"}, {"title": "Sent"}, "{")
    add("b.jsonl", {"title": "Shared"})
    Ingest(store, InputSettings()).add_records([{"title": "Sent"}])
    assert stored(store, input="a.jsonl") == stored(store, input="./old") == ["Own", "Sent", "Shared"]
    assert forget(store, "old/a.jsonl").documents == 1
    assert (stored(store), read_status(store).rejected) == (["Sent", "Shared"], 0)
    with pytest.raises(NotFoundError):
        forget(store, "old/a.jsonl")


def test_notices_reach_the_summary_and_the_status(store, add):
    intake = add("a.csv", "title,Day", "One,2020-04-03")
    assert intake.notices == read_status(store).notices != []
    assert add("a.csv", columns=("date=Day",)).notices == read_status(store).notices != intake.notices


def test_real_downloads_of_the_same_articles(db, shared):
    with eventmill.Mill(db) as mill:
        first = mill.add(shared / "formats" / "nexisuni_lnt_export.csv")
        assert (first["new"], mill.add(shared / "formats" / "nexisuni_75.DOCX")["known"]) == (75, 75)


def test_an_article_stored_with_soft_hyphens_by_an_earlier_release_is_known(store, add):
    with store.write() as connection:
        add_documents(connection, [Document(key="k", **ARTICLE | {"text": TEXT.replace("a", "a\xad")})], live=True)
    assert (add("a.jsonl", ARTICLE).known, stored(store, "key")) == (1, ["k"])
