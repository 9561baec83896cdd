import csv
import errno
import gzip
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from eventmill.core.errors import SettingError
from eventmill.core.store.database import Store
from eventmill.core.store.trees import link_trees, save_trees
from eventmill.formats.writers import xlsx
from eventmill.formats.writers.columns import describe_all
from eventmill.formats.writers.delimited import csv_chunks
from eventmill.formats.writers.export import export, write
from eventmill.formats.writers.files import open_whole
from eventmill.formats.writers.formats import FORMATS, KINDS
from eventmill.formats.writers.parquet import write_parquet
from eventmill.formats.writers.state_numbers import state_number
from eventmill.formats.writers.table import Table, defuse
from eventmill.query.filters import make_filters
from tests.reports import GAO, add_document, make_report

AWKWARD = '=HYPERLINK("x")\t"quoted",\nnext\u2028line'


@pytest.fixture
def filled(db):
    vague = {"date": "1990-08", "date_precision": "month", **dict.fromkeys(GAO)}
    said = make_report(event_id="00000000000000b2", code="010", source="---COP", target=None, target_text=None, **vague)
    with Store(db, create=True) as store:
        first = [make_report(issues={"WAR": 2}), said]
        fields = {"title": AWKWARD, "text": "A & B <met>.", "meta": {"desk": "x", "lead": "word " * 50}}
        number = add_document(store, "k1", first, id="one", outlet="a.example", url="http://a.example/1", **fields)
        add_document(store, "k2", [make_report(source_text=AWKWARD)], id="two", outlet="b.example", text="Secret.")
        with store.write() as connection:
            save_trees(connection, {b"t": "(ROOT (S (NN A) (CC &) (NN B)))"})
            link_trees(connection, {number: {1: b"t"}})
        yield store


@pytest.fixture
def exported(filled, tmp_path):
    return lambda kind, name, **options: export(filled, kind, tmp_path / name, **options).destination


def sheet(path, name):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_name(name, load_merged_cells=False).to_python()


def headerless(path, format):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [dict(zip(describe_all("events", format, []), line.split("\t"), strict=True)) for line in lines]


def test_formats_agree(exported):
    lines = [json.loads(line) for line in exported("reports", "r.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [row["code"] for row in lines] == ["190", "010", "190"]
    assert json.loads(exported("reports", "r.json").read_bytes()) == lines
    assert gzip.decompress(exported("reports", "r.jsonl.gz").read_bytes()) == exported("reports", "r").read_bytes()
    for frame in (
        pandas.read_parquet(exported("reports", "r.parquet")),
        pandas.read_csv(exported("reports", "r.csv"), dtype={"code": str}),
        pandas.read_csv(exported("reports", "r.TSV"), dtype={"code": str}, sep="\t"),
    ):
        assert list(frame.columns) == list(lines[0])
        for name in ("code", "source", "goldstein", "date"):
            assert list(frame[name]) == [row[name] for row in lines]
        assert json.loads(frame["issues"][0]) == {"WAR": 2}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_in_every_format_even_with_no_rows(filled, tmp_path, kind):
    nothing = None if kind == "alerts" else make_filters(outlet="nobody")
    for name in (name for name, known in FORMATS.items() if kind in known.kinds):
        written = export(filled, kind, tmp_path / f"out.{name}", filters=nothing)
        assert written.rows == 0
        assert all(describe_all(kind, name, written.fields).values())


def test_csv_quotes_codes_and_leaves_numbers_bare(exported):
    text = exported("events", "e.csv").read_text(encoding="utf-8")
    assert '"---COP",,"010"' in text
    assert ",-10," in text


@given(st.lists(st.text(st.sampled_from('=+-@\t\r\n ",a1.') | st.characters(codec="utf-8", min_codepoint=161))))
def test_any_text_comes_back_from_csv_and_none_is_a_formula(texts):
    data = b"".join(csv_chunks(Table("any", ["n", "t"], [{"n": -1, "t": text} for text in texts])))
    rows = list(csv.reader(io.StringIO(data.decode(), newline="")))[1:]
    assert rows == [["-1", defuse(text)] for text in texts]
    assert not any(text.startswith(("=", "+", "@", "\t", "\r", "-a")) for _, text in rows)


def test_parquet_passes_on_the_true_cause_of_a_failure():
    class Full(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    def interrupted():
        yield {"code": "010"}
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_parquet(Table("events", ["code"], interrupted()), io.BytesIO())
    for rows in (0, 50_000):
        with pytest.raises(OSError, match="No space") as raised:
            write_parquet(Table("events", ["code"], [{"code": str(number)} for number in range(rows)]), Full())
        assert raised.value.errno == errno.ENOSPC


def test_xlsx_keeps_text_as_text(exported):
    def column(kind, name):
        header, *rows = sheet(exported(kind, "out.xlsx"), kind)
        return [row[header.index(name)] for row in rows]

    assert column("events", "code") == ["010", "190"]
    assert column("events", "goldstein") == [0, -10]
    assert column("documents", "title")[0] == AWKWARD


def test_xlsx_says_what_it_cut(tmp_path):
    rows = [{"a": "é" * 40_000}, {"a": "<r>b</r>"}, {"a": {"c": 1}}]
    written = write(Table("rows", ["a"], rows), tmp_path / "a.xlsx", "xlsx")
    assert sheet(written.destination, "rows") == [["a"], ["é" * 32_767], ["<r>b</r>"], ['{"c":1}']]
    assert "characters: 1." in written.notes[0]


def test_xlsx_names_the_true_cause_of_a_failure():
    class Unplugged(io.BytesIO):
        def write(self, data):
            raise OSError(5, "Input/output error")

    with pytest.raises(OSError, match="Input/output"):
        xlsx.write_xlsx(Table("rows", ["a"], [{"a": 1}]), Unplugged())


def test_xlsx_with_no_rows_has_its_header(tmp_path):
    written = write(Table("rows", ["a", "b"], []), tmp_path / "a.xlsx", "xlsx")
    frame = pandas.read_excel(written.destination, engine="openpyxl")
    assert (list(frame), len(frame)) == (["a", "b"], 0)


def test_xlsx_refuses_more_rows_than_a_sheet_holds(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_ROWS", 2)
    with pytest.raises(SettingError, match="export CSV"):
        write(Table("rows", ["a"], [{"a": 1}] * 3), tmp_path / "a.xlsx", "xlsx")
    assert not list(tmp_path.iterdir())


def test_geojson_puts_longitude_first(exported):
    features = json.loads(exported("events", "e.geojson").read_bytes())["features"]
    assert [feature["geometry"] for feature in features] == [
        None,
        {"type": "Point", "coordinates": [-0.04472, 16.27167]},
    ]


def test_phoenix(exported):
    said, attack = headerless(exported("events", "e.phoenix"), "phoenix")
    assert len(attack) == 26
    assert list(attack.values())[1:] == [
        *("20240314", "2024", "03", "14", "MLIREB", "MLI", "REB", "", "MLIMIL", "MLI", "MIL", "", "190", "19", "4"),
        *("-10.0", "WAR,2", "16.27167", "-0.04472", "Gao", "Gao", "MLI", "one_0;two_0", "http://a.example/1"),
        "a.example;b.example",
    ]
    assert (said["Date"], said["QuadClass"], said["SourceActorEntity"]) == ("19900801", "0", "")


def test_gdelt(exported):
    said, attack = headerless(exported("events", "e.txt", format="gdelt"), "gdelt")
    assert len(attack) == 61
    expected = {
        "GLOBALEVENTID": "0",
        "SQLDATE": "20240314",
        "Actor1Code": "MLIREB",
        "Actor1Name": "REBELS",
        "Actor1CountryCode": "MLI",
        "Actor2Type1Code": "MIL",
        "QuadClass": "4",
        "NumSources": "2",
        "ActionGeo_Type": "4",
        "ActionGeo_FullName": "Gao, Gao, Mali",
        "ActionGeo_CountryCode": "ML",
        "ActionGeo_Long": "-0.04472",
        "DATEADDED": "20240314000000",
        "SOURCEURL": "http://a.example/1",
    }
    assert {name: attack[name] for name in expected} == expected
    assert (said["Actor1Code"], said["Actor2Code"], said["QuadClass"], said["EventCode"]) == ("COP", "", "1", "010")


@pytest.mark.parametrize(
    ("source", "code", "country", "quad_class"),
    [
        ("IGOEUR", "090", "EUR", "2"),
        ("AFR", "141", "AFR", "3"),
        ("MNCUSA", "190", "USA", "4"),
        ("---RUS", "010", "", "1"),
    ],
)
def test_gdelt_has_its_own_classes_and_countries(db, tmp_path, source, code, country, quad_class):
    with Store(db, create=True) as store:
        add_document(store, "key", [make_report(source=source, code=code)])
        [row] = headerless(export(store, "events", tmp_path / "e.gdelt").destination, "gdelt")
    assert (row["Actor1CountryCode"], row["QuadClass"]) == (country, quad_class)


@pytest.mark.parametrize("stored_both_ways", [False, True])
def test_other_layouts_have_a_mutual_row_in_both_directions(store, tmp_path, stored_both_ways):
    other = {"source": "MLIMIL", "source_text": "troops", "target": "MLIREB", "target_text": "Rebels"}
    add_document(store, "key", [make_report(mutual=True), make_report(mutual=True, **other)][: 1 + stored_both_ways])

    def lines(kind, **filters):
        written = export(store, kind, tmp_path / "out.gdelt", filters=make_filters(**filters))
        return headerless(written.destination, "gdelt")

    for kind in ["reports"] if stored_both_ways else ["events", "reports"]:
        sides = sorted((row["Actor1Code"], row["Actor1Name"], row["Actor2Code"]) for row in lines(kind))
        assert sides == [("MLIMIL", "TROOPS", "MLIREB"), ("MLIREB", "REBELS", "MLIMIL")]
        assert len({row["GLOBALEVENTID"] for row in lines(kind)}) == 2
        assert [row["Actor1Code"] for row in lines(kind, source="MLIMIL")] == ["MLIMIL"]


@pytest.mark.parametrize(
    ("country", "date", "cow", "gw"),
    [
        ("DEU", "1990-10-02", 260, 260),
        ("DEU", "1990", 255, 260),
        ("YEM", "2019-11-18", 679, 678),
        ("SRB", "1999-03", 345, 345),
        ("SRB", "2006-06-04", 345, 345),
        ("SRB", "2006-06-05", 345, 340),
        ("COL", "1830-09-23", None, 100),
        ("NRU", "2019", 970, 971),
        ("SRB", None, 345, 340),
        ("SSD", "2010-05-01", None, None),
        ("VNM", "2026", 816, 816),
        ("HKG", "2019-11-18", None, None),
        ("IGO", "2019-11-18", None, None),
    ],
)
def test_a_state_has_the_number_of_its_date(country, date, cow, gw):
    assert (state_number("cow", country, date), state_number("gw", country, date)) == (cow, gw)


def test_state_numbers_are_added_to_events_and_panels(exported):
    events = pandas.read_parquet(exported("events", "e.parquet", country_codes="gw"))
    assert list(events.iloc[1][["source_country_gw", "target_country_gw", "place_country_gw"]]) == [432] * 3
    assert list(pandas.read_csv(exported("panel", "p.csv", country_codes="cow")).place_country_cow) == [432]


def test_the_next_export_removes_what_a_killed_one_left(exported, tmp_path):
    killed = "import os, pathlib\nfrom eventmill.formats.writers.files import open_whole\n"
    killed += "with open_whole(pathlib.Path('old.csv')): os._exit(9)"
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path)
    [dead] = tmp_path.glob(".*.part")
    with open_whole(tmp_path / "alive.csv"):
        exported("events", "e.csv")
    assert not dead.exists()
    assert (tmp_path / "alive.csv").exists()


def test_petrarch_has_a_url_only_where_there_is_one(exported):
    first, said, second = (
        line.split("\t") for line in exported("reports", "r.petrarch").read_text("utf-8").splitlines()
    )
    assert first[:8] == ["20240314", "MLIREB", "MLIMIL", "190", "WAR,2", "one_0", "http://a.example/1", "a.example"]
    assert said[2] == said[9] == "---"
    assert second[6:] == ["b.example", "'=HYPERLINK('x') 'quoted', next line", "troops", "attacked"]


def test_trees_are_petrarch_xml(exported):
    [sentence] = ElementTree.parse(exported("trees", "t.xml")).getroot()
    assert sentence.attrib == {"date": "20240314", "id": "k1_1", "source": "a.example", "sentence": "True"}
    assert [part.text for part in sentence] == ["A & B <met>.", "(ROOT (S (NN A) (CC &) (NN B)))"]


def test_text_can_be_left_out(exported):
    shared = exported("documents", "d.jsonl", text=False).read_text("utf-8")
    assert "Secret" not in shared
    assert json.loads(shared.splitlines()[0])["meta"] == {"desk": "x"}
    assert "Rebels attacked" not in exported("reports", "r.csv", text=False).read_text("utf-8")


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def rows():
        yield from [{"a": 1}] * 5_000
        raise OSError(28, "No space left on device")

    (path := tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(SettingError, match="No space left"):
        write(Table("any", ["a"], rows()), path, "jsonl")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize(
    ("kind", "name", "options", "message"),
    [
        ("events", "e.dta", {}, "The formats are jsonl"),
        ("documents", "d.geojson", {}, "Cannot write documents as 'geojson'"),
        ("events", "missing/e.csv", {}, "a folder that exists"),
        ("events", "eventmill.db", {"format": "csv"}, "the database itself"),
        ("events", "e.gdelt", {"country_codes": "gw"}, "no columns for gw"),
        ("documents", "d.csv", {"country_codes": "gw"}, "name no countries"),
        ("trees", "t.xml", {"text": False}, "without text"),
    ],
)
def test_refusals(exported, kind, name, options, message):
    with pytest.raises(SettingError, match=message):
        exported(kind, name, **options)


def test_evidence_is_gathered_on_both_databases(store, tmp_path):
    for key in "ba":
        add_document(store, key, [make_report()], outlet=key)
    for _ in range(2):  # The second replaces the first.
        [event] = headerless(export(store, "events", tmp_path / "e.phoenix").destination, "phoenix")
    assert event["NewsSources"] == "a;b"
