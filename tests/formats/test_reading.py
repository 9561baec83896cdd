import errno
import gzip
import io
import json
import sys
import tracemalloc
import zipfile
from unittest.mock import Mock

import pytest

from eventmill.core.errors import SettingError, StoreError
from eventmill.core.settings.inputs import InputSettings
from eventmill.formats import languages, source
from eventmill.formats.reading import find_inputs, read_input
from eventmill.runtime.preview import preview
from tests.formats.readings import SAMPLES, SMALL, read, read_clean

LINES = (SAMPLES / "news.jsonl").read_bytes()
LAUGHS = '<?xml version="1.0"?>{}<!DOCTYPE x [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>{}'


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name.replace("_", "."), member)
    return content.getvalue()


def test_bad_lines_are_counted_and_stop_no_other(tmp_path):
    content = b'{oops\n{"text": "One."}\n\n[1]\n{"text": "caf\xe9"}\n{"text": ""}\n{"text": "Two.", "n": NaN}\n'
    documents, rejections = read(tmp_path / "a.jsonl", content)
    assert [document.text for document in documents] == ["One.", "Two."]
    assert [rejection.line for rejection in rejections] == [1, 4, 5, 6]
    assert "--encoding cp1252" in rejections[2].reason


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\r\nText;Date\r\nOne, two.;2020-04-03\r\n;\r\n\r\n",
        'My articles\n\nExported on Monday,,\n BODY , published\n"One, two.",3 April 2020\n',
        'text, date\n"One, two.", "2020-04-03"\ntext, date\n',
        ',text,date,\n0,"One, two.",43924,\n',
        "text\tdate\tnote\nOne, two.\t2020-04-03\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert [(d.text, d.date) for d in read_clean(tmp_path / "a.csv", content)] == [("One, two.", "2020-04-03")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_bad_record_in_a_json_list_stops_no_other(tmp_path, indent):
    records = [json.dumps({"text": text, "tags": [{"a": 1}]}, indent=indent) for text in ("One.", "BAD", "Two.")]
    content = "[\n" + ",\n".join(records).replace("BAD", 'a "quote"') + "\n]"
    documents, (rejection,) = read(tmp_path / "a.json", content)
    assert [document.text for document in documents] == ["One.", "Two."]
    assert rejection.line == 3 + records[0].count("\n")


@pytest.mark.parametrize("name", ["news.csv", "news.jsonl"])
def test_a_misspelt_column_is_refused(name):
    documents, (rejection,) = read(SAMPLES / name, columns=("date=dya",))
    assert documents == []
    assert "no column 'dya'" in rejection.reason


def test_a_very_long_cell(tmp_path):
    assert len(read_clean(tmp_path / "a.csv", f"id,text\n1,{'word ' * 100_000}.")[0].text) == 500_001


def test_an_open_quote_or_a_stray_comma_costs_only_its_row(tmp_path):
    documents, rejections = read(tmp_path / "a.csv", 'id,text\n1,"Open\n2,Two.\n3,"Three."\n4,Four, too\n5,Five.\n')
    assert [document.id for document in documents] == ["2", "3", "5"]
    assert [rejection.line for rejection in rejections] == [2, 5]


def test_an_open_quote_that_never_closes_costs_only_its_row(tmp_path):
    documents, (_,) = read(tmp_path / "a.csv", 'id,text\n1,"Open\n' + "2,Two.\n" * 500, max_document_mb=0.0001)
    assert len(documents) == 500


def test_tsv_with_quotes_as_plain_text(tmp_path):
    assert read_clean(tmp_path / "a.tsv", 'id\ttext\n1\t"No," he said.\n')[0].text == '"No," he said.'


@pytest.mark.parametrize(
    "texts",
    [['"Open', "Two.", 'Shut"'], ['"Open', '"Again', '"More', 'A "pair".', 'Shut"', '"Last'], ['"Open', 'Shut" it']],
)
@pytest.mark.parametrize(("header", "form"), [("id\ttext", "{}\t{}"), ("text\tid\tdate", "{1}\t{0}\t2020")])
def test_stray_quotes_join_no_rows_of_a_tsv(tmp_path, texts, header, form):
    content = "\n".join([header, *(form.format(*pair) for pair in enumerate(texts))]) + "\n"
    assert [document.text for document in read_clean(tmp_path / "a.tsv", content)] == texts


@pytest.mark.parametrize(("last", "first"), [("25/04/2020", "2020-04-03"), ("04/25/2020", "2020-03-04")])
def test_a_later_date_settles_the_column(tmp_path, last, first):
    assert read_clean(tmp_path / "a.csv", f"text,date\nA,03/04/2020\nB,{last}\n")[0].date == first


def test_a_short_year_is_never_guessed_to_come_first(tmp_path):
    documents, rejections = read(tmp_path / "a.csv", "text,date\nA,15/11/19\nB,15/12/19\nC,15/01/20\n")
    assert documents == []
    assert ["--date-order dmy or --date-order ymd" in rejection.reason for rejection in rejections] == [True] * 3
    assert [d.date for d in read_clean(tmp_path / "a.csv", date_order="dmy")] == [
        "2019-11-15",
        "2019-12-15",
        "2020-01-15",
    ]
    assert read_clean(tmp_path / "a.csv", "text,date\nA,15/11/19\nB,16/11/19\n")[0].date == "2019-11-15"


@pytest.mark.parametrize("others", ["", "B,25/04/2020\nC,04/25/2020\n"])
def test_an_unsettled_column_names_the_flag(tmp_path, others):
    _, (rejection,) = read(tmp_path / "a.csv", f"text,date\nA,03/04/2020\n{others}")
    assert rejection.line == 2
    assert "--date-order" in rejection.reason


@pytest.mark.parametrize("name", ["news.csv", "news.jsonl", "news.json", "lexis.txt", "article.txt", "reuters.sgm"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_need_the_flag(tmp_path, name, encoding):
    content = (SAMPLES / name).read_text(encoding="utf-8").encode(encoding)
    _, (rejection,) = read(tmp_path / name, content)
    assert f"--encoding {encoding}" in rejection.reason
    assert read_clean(tmp_path / name, encoding=encoding) == read_clean(SAMPLES / name)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.jsonl", "", "empty"),
        ("a.jsonl", "<html><body>Not found</body></html>", "named .jsonl but holds a web page"),
        ("a.docx", "Just text.", "named .docx"),
        ("a.jsonl.gz", LINES, "named .gz"),
        ("a.csv", "%PDF-1.4", "holds PDF"),
        ("a.xml", "<notes><note>Buy milk.</note></notes>", "not in a format"),
        ("a.png", b"\x89PNG\0\0\0\0", "not in a format"),
        ("a.csv", "words,when\nx,y\n", "--columns text=NAME"),
        ("a.csv", "id,text\n", "no articles"),
        ("a.zip", zipped(a_jsonl=LINES)[:-30], "cut short"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(LINES)))), "nested"),
        ("a.rss", LAUGHS.format("", "<rss><channel><item><title>&b;</title></item></channel></rss>"), "entities"),
        ("a.xml", LAUGHS.format(" " * 99_000, "<x><Sentence id='a'><Text>&b;</Text></Sentence></x>"), "entities"),
        ("a.pdf", "%PDF-1.4", "cut short or damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_refusals_name_the_file_and_the_cause(tmp_path, name, content, reason):
    documents, (rejection,) = read(tmp_path / name, content)
    assert (documents, rejection.origin, rejection.line) == ([], str(tmp_path / name), None)
    assert reason in rejection.reason


def test_a_cut_gzip_keeps_what_was_readable(tmp_path):
    content = gzip.compress("".join(json.dumps({"text": f"Number {n}."}) + "\n" for n in range(2000)).encode())
    documents, (rejection,) = read(tmp_path / "a.jsonl.gz", content[: len(content) // 2])
    assert 500 < len(documents) < 1500
    assert "cut short" in rejection.reason


@pytest.mark.parametrize(
    ("name", "pack"), [("a.zip", lambda data: zipped(a_jsonl=data)), ("a.jsonl.gz", gzip.compress)]
)
def test_archives_that_unpack_too_far(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(source, "ALWAYS_ALLOWED", 100_000)
    _, (rejection,) = read(tmp_path / name, pack(LINES + b" " * 2_000_000))
    assert "--max-expansion" in rejection.reason
    assert len(read_clean(tmp_path / name, max_expansion=2000)) == 2


@pytest.mark.parametrize(
    ("name", "head", "form"),
    [
        ("a.jsonl", "", '{{"text": "{}"}}\n'),
        ("a.csv", "id,text\n", '1,"{}"\n'),
        ("a.sgml", "", "<DOC><TEXT>{}</TEXT></DOC>\n"),
    ],
)
def test_a_record_past_the_limit_is_skipped_in_constant_memory(tmp_path, name, head, form):
    (tmp_path / name).write_text(head + form.format("One.") + form.format("x" * 20_000_000) + form.format("Two."))
    tracemalloc.start()
    documents, (rejection,) = read(tmp_path / name, max_document_mb=0.01)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [document.text for document in documents] == ["One.", "Two."]
    assert "--max-document-mb" in rejection.reason
    assert peak < 15_000_000


def test_a_full_disk_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "_detector", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(StoreError, match="disk is full"):
        read(tmp_path / "a.txt", "Ein Satz. " * 30)


@pytest.mark.parametrize(
    "name", ["factiva-rtf.rtf", "pdf.pdf", "proquest-html.html", "europresse.html", "api-json-wrapped.json"]
)
def test_a_file_past_the_limit(tmp_path, name):
    content = (SMALL / name).read_bytes()
    documents, (rejection,) = read(tmp_path / name, content.replace(b'{"', b'{\n"', 1), max_file_mb=len(content) * 9e-7)
    assert (documents, "--max-file-mb" in rejection.reason) == ([], True)


@pytest.mark.parametrize("form", ["[{}, {}]", '{{"articles": [{}, {}]}}'])
def test_a_json_record_s_other_fields_count_toward_its_limit(tmp_path, form):
    content = form.format(*(json.dumps({"title": "One", "notes": "x" * size}) for size in (20_000, 1)))
    (document,), (rejection,) = read(tmp_path / "a.json", content, max_document_mb=0.001)
    assert (document.meta, "--max-document-mb" in rejection.reason) == ({"notes": "x"}, True)


def test_xml_is_read_no_further_than_an_article_past_the_limit(tmp_path):
    item = "<nitf><head><title>One</title></head><body.content>{}</body.content></nitf>".format
    content = f"<all>{item('<p>Short.</p>') * 2_000}{item('<p>Long.</p>' * 20_000)}<not xml"
    documents, (rejection,) = read(tmp_path / "a.xml", content, max_document_mb=0.001)
    assert (len(documents), "--max-document-mb" in rejection.reason) == (2_000, True)


def test_a_row_of_totals_is_no_article(tmp_path):
    documents, (rejection,) = read(tmp_path / "a.csv", "title,text,words\nTotal,It struck oil.,3\nTotal,,3\n")
    assert ([document.text for document in documents], rejection.harmless) == (["It struck oil."], True)


def test_a_bad_member_stops_no_other(tmp_path):
    content = zipped(a_pdf="%PDF", b_gz=gzip.compress(LINES), c_zip=zipped(d_txt="Text."), _DS="clutter")
    documents, (rejection,) = read(tmp_path / "a.zip", content)
    assert [document.id for document in documents] == ["a1", "a2", "d.txt"]
    assert rejection.origin.endswith("a.zip/a.pdf")


def test_folders_wildcards_and_missing_files(tmp_path):
    for name in ("b.txt", "sub/a.txt", ".DS_Store", "~$lock.docx", "page.html", "page_files/menu.js"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text.")
    assert [found.path.name for found in find_inputs([tmp_path, tmp_path / "b.txt"])] == ["b.txt", "page.html", "a.txt"]
    assert [found.path.name for found in find_inputs([tmp_path / "*.txt"])] == ["b.txt"]
    assert "no such file" in read(tmp_path / "gone.csv")[1][0].reason


@pytest.mark.parametrize(("name", "label"), [("news.csv", "CSV or TSV"), ("news.jsonl", "JSON Lines")])
def test_preview_of_standard_input(monkeypatch, name, label):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress((SAMPLES / name).read_bytes()))))
    seen = preview(*find_inputs(["-"]), InputSettings(), count=1)
    assert (seen.formats, seen.documents, [document.id for document in seen.first]) == (["gzip", label], 2, ["a1"])


@pytest.mark.parametrize(
    "bad", [{"encoding": "klingon"}, {"encoding": "hex"}, {"language": "xx-yy"}, {"columns": ("x",)}]
)
def test_bad_settings_stop_before_any_reading(bad):
    with pytest.raises(SettingError, match=f"--{next(iter(bad))}"):
        read_input(*find_inputs([SAMPLES / "news.csv"]), InputSettings(**bad))
