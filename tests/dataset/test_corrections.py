import csv
import re

import pandas
import pytest

import eventmill
from eventmill.core.errors import InputError, NotFoundError
from eventmill.core.likeness import mark
from eventmill.core.store.input_tables import marks
from eventmill.dataset.corrections.making import undo
from eventmill.query.corrections import filtered_corrections
from eventmill.query.filters import Filters
from eventmill.query.paging import page
from eventmill.query.panels import Panel
from eventmill.query.reading import one_event
from eventmill.query.uncorrected import view_of
from eventmill.runtime.deleting import delete_document
from tests.dataset.news import by_id, correct, read, recode, states, tell
from tests.reports import add_document, make_report


def test_each_kind_of_correction_shows_and_can_be_undone(store):
    for name in "abcd":
        tell(store, name, killed=2)
    tell(store, "e", into="d")
    before = read(store), read(store, "reports"), list(Panel(store))
    receipt = correct(
        store,
        {"id": "a", "drop": "x", "note": "A film"},
        {"id": "b", "same_as": "c"},
        {"id": "c", "new_killed": 7.0, "new_code": 42},
        {"id": "d", "take_out": "e:0"},
        {"new_code": "141", "new_date": "2024-03-14", "new_place": "Kisumu", "new_source": "Kenya police"},
    )
    added = receipt.events[1]
    assert by_id(store, "code", "quad_class", "killed", "reports", "corrected") == {
        "c": ("042", 1, 7, 2, True),
        "d": ("190", 4, 2, 1, True),
        "e": ("190", 4, None, 1, True),
        added: ("141", 4, None, 0, True),
    }
    assert by_id(store, "source", "place_country", "confidence")[added] == ("KENCOP", "KEN", 1)
    assert one_event(store, "b")["id"] == "c"
    assert page(store, "reports", Filters()).total == len(read(store, "reports")) == 4
    assert [row["key"] for row in read(store, "documents", code="190")] == list("bcde")
    assert [(row["country"], row["events"], row["killed"]) for row in Panel(store)] == [("KEN", 1, 0), ("MLI", 3, 9)]
    deadly = filtered_corrections(store, Filters(min_killed=1))
    assert [row["action"] for row in deadly] == ["drop", "merge", "edit"]
    coders = view_of(store, uncorrected=True)
    assert (read(coders), read(coders, "reports"), list(Panel(coders))) == before
    undo(store, receipt.corrections)
    assert (read(store), read(store, "reports"), list(Panel(store))) == before
    assert states(store) == ["undone"] * 5


def test_a_correction_follows_its_evidence_under_a_new_id_and_into_a_larger_event(lite):
    tell(lite, "a")
    tell(lite, "b")
    correct(lite, {"id": "a", "new_killed": 5}, {"id": "b", "drop": True})
    recode(lite, "a", [make_report(event_id="a2", code="193", source="MLIUAF", trigger_end=11)])
    tell(lite, "c", into="a2", killed=40)
    tell(lite, "d", into="b")
    assert by_id(lite, "killed", "reports") == {"a2": (5, 2)}


def test_an_orphan_is_listed_and_returns_with_its_evidence(lite, command):
    tell(lite, "a")
    correct(lite, {"id": "a", "drop": "yes"})
    recode(lite, "a", [make_report(event_id="a", trigger_start=16, trigger_end=22)])
    assert (states(lite), list(by_id(lite))) == (["orphaned"], ["a"])
    assert "Corrections whose evidence has gone: 1." in command("export", "events", "-o", "events.csv")
    with lite.write() as connection:
        delete_document(connection, "a")
    assert "2024-03-14 MLIREB 190 MLIMIL Gao" in command("export", "corrections")
    tell(lite, "a")
    assert (states(lite), read(lite)) == (["applied"], [])


def test_a_correction_never_passes_to_another_report_of_its_trigger(lite):
    other = make_report(event_id="b", source="NERREB", source_start=30, source_end=35)
    add_document(lite, "k", [make_report(event_id="a"), other])
    correct(lite, {"id": "a", "drop": "yes"})
    recode(lite, "k", [other])
    assert (states(lite), list(by_id(lite))) == (["orphaned"], ["b"])


def test_a_later_version_of_an_article_inherits_its_corrections(lite):
    tell(lite, "a")
    correct(lite, {"id": "a", "new_killed": 5})
    number = add_document(lite, "a2")
    with lite.write() as connection:
        delete_document(connection, "a")
        connection.execute(marks.insert().values(mark=mark("a"), document=number))
    recode(lite, "a2", [make_report(event_id="a2", sentence_number=3)])
    assert by_id(lite, "killed") == {"a2": (5,)}


def test_events_corrected_apart_stay_apart_and_a_new_report_joins_the_live_one(lite):
    tell(lite, "a")
    tell(lite, "b")
    correct(lite, {"id": "a", "drop": "yes"}, {"id": "b", "keep": "yes"})
    assert by_id(lite, "confidence", "corrected") == {"b": (1, False)}
    recode(lite, "b", [make_report(event_id="b")], {"b": "a"})
    tell(lite, "c", into="a")
    assert by_id(lite, "reports") == {"b": (2,)}


def test_undoing_a_merge_parts_events_that_were_edited_since(lite):
    tell(lite, "a")
    tell(lite, "b")
    correct(lite, {"id": "a", "same_as": "b"})
    correct(lite, {"id": "a", "new_killed": 9})
    undo(lite, [1])
    assert by_id(lite, "killed", "corrected") == {"a": (None, False), "b": (9, True)}
    with pytest.raises(NotFoundError, match="no correction 3"):
        undo(lite, [2, 3])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"new_date": "2024-02"}, {"date": "2024-02", "date_precision": "month"}),
        ({"new_date": "25/02/2024"}, {"date": "2024-02-25", "date_precision": "day"}),
        ({"new_killed": "1,200"}, {"killed": 1200, "killed_low": 1200, "killed_high": 1200}),
        ({"new_killed": "unknown", "new_wounded": 0, "new_code": "NA"}, {"killed": None, "wounded": 0, "code": "190"}),
        ({"new_code": "Protest"}, {"code": "140", "root": "14"}),
        ({"new_source": "'---REB", "new_crime": "yes"}, {"source": "---REB", "source_name": None, "crime": True}),
        ({"new_place": "Kidal"}, {"place": "Kidal", "place_country": "MLI"}),
        ({"new_place": "Niamey, Niger"}, {"place": "Niamey", "place_country": "NER", "place_precision": "city"}),
        ({"new_place_country": "Niger"}, {"place": "Niger", "place_region": None, "lat": None}),
        ({"new_place": "Xqzville"}, {"place": "Xqzville", "place_country": "MLI", "geonames_id": None}),
    ],
)
def test_values_as_people_write_them(lite, cells, expected):
    tell(lite, "a", killed=3, source_name="JNIM")
    correct(lite, {"id": "a", **cells})
    assert expected.items() <= read(lite)[0].items()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"id": "zz", "drop": "yes"}, "there is no event 'zz'"),
        ({"id": "a", "drop": "perhaps"}, "drop is 'perhaps'"),
        ({"id": "a", "new_code": 14}, "Write 140 or '014"),
        ({"id": "a", "new_date": "03/04/2024"}, "two ways"),
        ({"id": "a", "new_killed": -1}, "whole number"),
        ({"id": "a", "new_kiled": 1}, "Did you mean new_killed?"),
        ({"id": "a", "new_place": "Niamey"}, "Give new_place_country too"),
        ({"id": "a", "new_lat": 3}, "go together"),
        ({"id": "a", "take_out": "a:0"}, "use drop"),
        ({"new_killed": 3}, "it has no id"),
    ],
)
def test_one_bad_row_refuses_them_all(lite, row, message):
    tell(lite, "a")
    with pytest.raises(InputError, match=f"row 2: .*{re.escape(message)}"):
        correct(lite, {"id": "a", "new_killed": 1}, row)
    assert states(lite) == []


def test_a_sheet_leads_with_what_matters_survives_a_recode_and_counts_once(lite, command, tmp_path):
    tell(lite, "sure", date="2024-01-01", confidence=0.95)
    tell(lite, "doubtful", date="2024-02-01", confidence=0.2)
    tell(lite, "deadly", killed=30)
    tell(lite, "twin", killed=30, date="2024-03-15", source=None)
    command("export", "review", "-o", "review.csv")
    assert "may hold somebody's corrections" in command("export", "review", "-o", "review.csv", status=1)
    sheet = list(csv.DictReader((tmp_path / "review.csv").read_text().splitlines()))
    assert [(row["id"], row["why"], row["maybe_same_as"]) for row in sheet] == [
        ("twin", "many dead, likely duplicate", "deadly"),
        ("deadly", "many dead", ""),
        ("doubtful", "low confidence", ""),
        ("sure", "", ""),
    ]
    assert sheet[0]["evidence"] == "[twin:0] Rebels attacked troops."
    sheet[0]["same_as"], sheet[1]["new_killed"], sheet[2]["drop"] = "deadly", 31, "yes"
    pandas.DataFrame([*sheet, {"new_code": "141"}]).to_excel(tmp_path / "done.xlsx", index=False)
    recode(lite, "doubtful", [make_report(event_id="renamed")])
    assert "1 merged, 1 edited, 1 dropped, 1 added" in command("correct", "done.xlsx")
    corrected = by_id(lite, "killed")
    assert len(corrected) == 3 and corrected["deadly"] == (31,)
    assert "Passed over 4 rows" in command("correct", "done.xlsx")
    assert by_id(lite, "killed") == corrected
    command("correct", "--undo", "1-4")
    assert len(read(lite)) == 4


def test_from_python(lite, db):
    tell(lite, "a")
    with eventmill.Mill(db) as mill:
        mill.correct(pandas.DataFrame(mill.review()).assign(new_wounded=4, note="Wire of the 15th"))
        (number,) = mill.correct(id="a", drop=True)["corrections"]
        assert (mill.events(), len(mill.events(uncorrected=True))) == ([], 1)
        mill.undo(number)
        assert mill.events()[0]["wounded"] == 4
        assert [row["note"] for row in mill.corrections("applied")] == ["Wire of the 15th"]
