import csv
import datetime
import io
import json
from html import escape

import docx
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from eventmill.formats.readers import json_array, sgml
from tests.formats.readings import SAMPLES, read, read_clean

EXPECTED = [
    (
        "Chile praises Peru",
        'Chile praised Peru on Thursday.\n\nSeñora Díaz said: "It\'s time; we agree."',
        "2024-03-14",
    ),
    ("Kenya warns Somalia", "Kenya warned Somalia.", "2024-03-04"),
]
DATABASES = ["lexis.txt", "lexis.rtf", "lexis.html", "nexis_uni.txt", "factiva.html", "factiva.xml"]
OTHERS = ["news.jsonl", "news.json", "news.csv", "news.rss", "news.atom", "gigaword.sgml", "reuters.sgm"]

prose = st.text(st.sampled_from("ab é\"',;|\t\n<>&{}[]\\"), max_size=30).map(lambda text: f"A{text}z")
texts = st.lists(prose, min_size=1, max_size=4)


def essentials(documents):
    return [(document.title, document.text, document.date[:10]) for document in documents]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("generated")


@pytest.mark.parametrize("name", DATABASES + OTHERS)
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_every_format_gives_the_same_articles(tmp_path, name, mark, newline):
    content = mark + (SAMPLES / name).read_text(encoding="utf-8").replace("\n", newline)
    assert essentials(read_clean(tmp_path / name.upper(), content)) == EXPECTED


@pytest.mark.parametrize("name", DATABASES)
def test_outlet_section_and_byline_are_kept(name):
    first, second = read_clean(SAMPLES / name)
    assert (first.outlet, second.outlet) == ("Andes Wire", "Coast Herald")
    assert (first.meta["section"], first.meta["byline"]) == ("WORLD; Pg. 4", "Ana Soto")


@pytest.mark.parametrize("name", DATABASES + OTHERS)
def test_a_file_cut_in_its_last_article_keeps_the_first_and_says_so(tmp_path, name):
    content = (SAMPLES / name).read_bytes()
    documents, rejections = read(tmp_path / name, content[: content.rindex(b"Kenya warns") + 8])
    assert essentials(documents) == EXPECTED[:1]
    assert {rejection.origin for rejection in rejections} == {str(tmp_path / name)}


@given(st.sampled_from(sorted(SAMPLES.iterdir())), st.data())
def test_damage_never_raises_and_never_passes_in_silence(folder, sample, data):
    content = sample.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    damaged = (
        content[:start] + data.draw(st.binary(max_size=5)) + content[data.draw(st.integers(start, len(content))) :]
    )
    documents, rejections = read(folder / sample.name, damaged)
    assert documents or rejections


@given(texts, st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_csv_round_trip(folder, texts, delimiter, quoting):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter, quoting=quoting).writerows([("id", "text"), *enumerate(texts)])
    assert [document.text for document in read_clean(folder / "a.csv", content.getvalue())] == texts


@given(texts, st.sampled_from([None, 2]), st.sampled_from(["lines", "list", "wrapped"]), st.integers(1, 40))
def test_json_round_trip(folder, texts, indent, shape, chunk):
    records = [{"text": text} for text in texts]
    values = {"lines": records, "list": [records], "wrapped": [{"status": "ok", "articles": records}]}[shape]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_array, "CHUNK", chunk)
        documents = read_clean(folder / "a.json", "\n".join(json.dumps(value, indent=indent) for value in values))
    assert [document.text for document in documents] == texts


@given(texts, st.integers(1, 60))
def test_sgml_round_trip_wherever_its_chunks_end(folder, texts, chunk):
    content = "".join(f'<DOC id="x">\n<TEXT><P>{escape(text)}</P></TEXT></DOC>\n' for text in texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sgml, "CHUNK", chunk)
        documents, (rejection,) = read(folder / "a.sgml", content + "<DOC >")
    assert [document.text for document in documents] == [" ".join(text.split()) for text in texts]
    assert rejection.line == content.count("\n") + 1


def test_word_file_from_nexis_uni(tmp_path):
    file = docx.Document()
    for line in (SAMPLES / "nexis_uni.txt").read_text(encoding="utf-8").splitlines():
        file.add_paragraph(line.replace(": ", ":\xa0"))
    file.save(tmp_path / "a.docx")
    assert essentials(read_clean(tmp_path / "a.docx")) == EXPECTED


def test_workbook_with_a_title_an_empty_row_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Collected in March"])
    sheet = book.create_sheet("Articles")
    rows = [(title, text, datetime.date.fromisoformat(day)) for title, text, day in EXPECTED]
    for row in (["Headline"], [], ["Headline", "Content", "Date"], rows[0], [None, " "], rows[1]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    documents, (notes,) = read(tmp_path / "a.xlsx")
    assert essentials(documents) == EXPECTED
    assert notes.harmless


@pytest.mark.parametrize("format", ["parquet", "json", "csv"])
def test_what_pandas_writes(tmp_path, format):
    frame = pd.DataFrame(EXPECTED, columns=["title", "article", "published"]).astype({"published": "datetime64[ms]"})
    getattr(frame, f"to_{format}")(tmp_path / f"a.{format}", **({"date_format": "iso"} if format == "json" else {}))
    assert essentials(read_clean(tmp_path / f"a.{format}")) == EXPECTED


def test_text_file():
    (document,) = read_clean(SAMPLES / "article.txt")
    assert (document.id, document.title, document.text, document.date) == ("article.txt", *EXPECTED[0][:2], None)


def test_web_page_loses_its_menus():
    (page,) = read_clean(SAMPLES / "page.html")
    assert (page.title, page.date, page.outlet) == ("Chile praises Peru", "2024-03-14", "andes.example")
    assert page.text.startswith("Chile praised Peru") and page.text.endswith("before noon.")


def test_crawl_keeps_articles_and_counts_the_rest(tmp_path):
    page, content = (SAMPLES / "page.html").read_bytes(), io.BytesIO()
    listing = page.replace(b"article:published_time", b"x")
    writer = WARCWriter(content, gzip=False)
    for path, kind, body in (
        ("1", "text/html", page),
        ("tag/a/", "text/html", listing),
        ("a.png", "image/png", b"xy" * 99),
    ):
        http = StatusAndHeaders("200 OK", [("Content-Type", kind)], protocol="HTTP/1.1")
        url = f"https://a.example/{path}"
        writer.write_record(writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=http))
    documents, rejections = read(tmp_path / "a.warc", content.getvalue())
    assert [document.url for document in documents] == ["https://a.example/1"]
    assert [(rejection.line, rejection.harmless) for rejection in rejections] == [(2, True), (3, True)]
    kept, rejections = read(tmp_path / "a.warc", content.getvalue()[:-50])
    assert kept == documents
    assert "cut short" in rejections[-1].reason


def test_petrarch_sentences_make_stories_with_their_trees():
    parsed, whole = read_clean(SAMPLES / "petrarch.xml")
    assert (parsed.id, parsed.date, parsed.outlet, whole.parses) == ("wire_7", "2024-03-14", "WIRE", None)
    assert parsed.parses == [
        ("Chile praised Peru.", "(ROOT (S (NP (NNP Chile)) (VP (VBD praised) (NP (NNP Peru))) (. .)))"),
        ("Díaz agreed.", "(ROOT (S (NP (NNP Díaz)) (VP (VBD agreed)) (. .)))"),
    ]


def test_phoenix_trees_find_their_own_sentences():
    parsed, bare = read_clean(SAMPLES / "phoenix.json")
    assert [sentence for sentence, _ in parsed.parses] == ["Chile praised Peru (again).", '"Díaz didn\'t agree."']
    assert (parsed.id, parsed.date) == ("65f2d1000000000000000001", "2024-03-14")
    assert (bare.date, bare.parses) == ("2024-03-04T09:00:00+00:00", None)


@pytest.mark.filterwarnings("ignore:Unknown extension")
@pytest.mark.parametrize(
    ("name", "count", "title", "date"),
    [
        ("lexisnexis_academic_2015.TXT", 161, "DISTRAUGHT people", "2015-07-01"),
        ("lexisnexis_academic_2015.RTF", 161, "DISTRAUGHT people", "2015-07-01"),
        ("lexisnexis_sun_2000.html", 32, "PORTILLO:GET OUT", "2000-11-30"),
        ("nexisuni_75.DOCX", 75, "Dead Pig Found", "2020-12-01"),
        ("nexisuni_lnt_export.csv", 75, "Dead Pig Found", "2020-12-01"),
        ("factiva_german.htm", 9, "Laut Rechts", "2013-11-19"),
        ("factiva_temis.xml", 3, "TEST - first", "2012-01-09"),
        ("gigaword_afp_20090531.sgml", 484, "Chile swine flu", "2009-05-31"),
        ("reuters_reut2-000.sgm", 1000, "BAHIA COCOA", "1987-02-26"),
        ("petrarch_GigaWord.sample.PETR.xml", 76, "", "2008-08-04"),
        ("phoenix_mongoexport.json", 3, "6 killed in", "2016-06-26"),
        ("guardian.rss", 55, "Trump State of", "2018-01-31"),
        ("theregister.atom", 2, "Will someone", "2019-07-31"),
        ("page_aljazeera.html", 1, "US service members", "2019-11-20"),
        ("page_bbc.html", 1, "Sweden drops", "2019-11-19"),
        ("magazine_crawl.warc.gz", 10, "She's the Original", "2013-04-11"),
        ("lexisnexis_academic_2015.PDF", 161, "DISTRAUGHT people", "2015-07-01"),
        ("lexisnexis_french.html", 3, "Title of first", "2013-04-12"),
        ("factiva.rtf", 7, "African Markets", "2026-01-21"),
        ("proquest_spectator.txt", 6, "Forget the bike", "2024-09-20"),
        ("proquest.html", 1, "City National", "2010-05-08"),
        ("europresse.html", 3, "A heading: some text", "2013-10-05"),
        ("nyt_search.json", 10, "Troops Gun Down", "2016-11-19"),
        ("guardian_search.json", 10, "England v Italy", "2023-04-02"),
        ("ap_nitf.xml", 1, "Can trading pollution", "2015-12-10"),
        ("afp_newsml.xml", 1, "Sweden court accepts", "2014-08-29"),
        ("mbic_articles.xlsx", 1700, "", ""),
    ],
)
def test_real_files(shared, name, count, title, date):
    documents, rejections = read(shared / "formats" / name)
    assert all(rejection.harmless for rejection in rejections)
    assert sum(len(document.parses) if "PETR" in name else 1 for document in documents) == count
    assert documents[0].title.startswith(title)
    assert (documents[0].date or "")[:10] == date
