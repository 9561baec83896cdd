"""What news services, scrapers, feeds and crawls give, and the notices of a misreading."""

import datetime
import gzip
import io
import json
import subprocess
import sys

import brotli
import pyarrow
import pytest
from pyarrow import parquet
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import eventmill
from tests.formats.readings import SAMPLES, SMALL, read, read_clean

TITLE, TEXT, DAY = "Chile praises Peru", "Chile praised Peru on Thursday for opening the border.", "2024-03-14"
DEVELOPERS_ONLY = [
    "pandas",
    "hypothesis",
    "matplotlib",
    "playwright",
    "pyarrow",
    "pytest",
    "schemathesis",
    "yaml",
    "trustme",
]


def preview(path, content=None, **options):
    if content is not None:
        path.write_text(content)
    return eventmill.Mill(path.with_name("unused.db")).preview(path, **options)[0]


@pytest.mark.parametrize(
    "dump",
    [
        {"response": {"results": [{"webTitle": TITLE, "webPublicationDate": DAY, "fields": {"bodyText": TEXT}}]}},
        {
            "response": {
                "content": {"webTitle": TITLE, "webUrl": "a", "date": DAY, "fields": {"body": f"<p>{TEXT}</p>"}}
            }
        },
        [{"response": {"docs": [{"headline": {"main": TITLE}, "abstract": TEXT, "pub_date": DAY}]}}, {"docs": []}],
        {"stories": [{"title": TITLE, "story_text": TEXT, "publish_date": f"{DAY} 00:00:00"}]},
        {"uri": "urn:1", "headline": TITLE, "body_html": f"<p>{TEXT}</p>", "versioncreated": DAY},
        {"headlines": [{"value": TITLE}], "bodies": [{"value": TEXT}], "versionCreated": DAY},
        {"title": TITLE, "body": TEXT, "snippet": "... praised Peru ...", "year": 2024.0, "month": "March", "day": 14},
        {"title": TITLE, "content": f"{TEXT[:20]}… [+2104 chars]", "description": TEXT, "publishedAt": DAY},
        {"ti\xadtle": TITLE.replace("i", "i\xad"), "text": TEXT.replace("e", "\xade"), "date": "14 Mar\xadch 2024"},
    ],
    ids=["Guardian", "one", "NYT", "Media Cloud", "ninjs 1", "ninjs 2", "parts", "NewsAPI", "soft hyphens"],
)
def test_dumps(tmp_path, dump):
    assert [(d.title, d.text, d.date) for d in read_clean(tmp_path / "a.json", json.dumps(dump))] == [
        (TITLE, TEXT, DAY)
    ]


def test_a_dump_on_one_line_may_be_larger_than_a_record(tmp_path):
    content = json.dumps({"response": {"docs": [{"title": TITLE, "n": number} for number in range(1000)]}})
    assert len(read_clean(tmp_path / "a.json", content, max_document_mb=0.001)) == 1000


def test_a_source_with_no_name_and_a_year_with_no_month(tmp_path):
    record = {"title": TITLE, "source": {"id": None, "name": None}, "url": "https://a.example/1", "year": 2024}
    (document,) = read_clean(tmp_path / "a.json", json.dumps({**record, "month": "NA"}))
    assert (document.outlet, document.date) == ("a.example", "2024")


def test_columns_reach_nested_fields(tmp_path):
    content = json.dumps({"a": {"b": {"c": TEXT, "d": 1}}, "headline": {"main": "No", "print": TITLE}})
    (document,) = read_clean(tmp_path / "a.json", content, columns=("title=headline.print,text=a.b.c",))
    assert (document.title, document.text) == (TITLE, TEXT)
    assert document.meta == {"a": {"b": {"d": 1}}, "headline": {"main": "No"}}


def test_cut_texts_are_said_to_be_and_removed_articles_dropped():
    seen = preview(SMALL / "newsapi-cut.json")
    assert (seen["documents"], seen["rejected"], seen["harmless"]) == (2, 1, 1)
    assert "chars]" not in str(seen["first"])
    assert ["texts are cut short" in notice for notice in seen["notices"]] == [True]


def test_a_preview_names_unused_columns_and_takes_choices(tmp_path):
    seen = preview(tmp_path / "a.csv", f"Headline,Story,Day,Scraped\n{TITLE},{TEXT},03/04/2020,{DAY}\n")
    assert (seen["columns"], seen["used"]) == (["Headline", "Story", "Day", "Scraped"], {"title": "Headline"})
    no_date, no_text = seen["notices"]
    assert ("no date" in no_date, "'Day'" in no_date, "no text" in no_text, "'Story'" in no_text) == (True,) * 4
    seen = preview(tmp_path / "a.csv", columns="text=Story,date=Day", date_order="dmy", language="es")
    assert [(d["text"], d["date"], d["language"]) for d in seen["first"]] == [(TEXT, "2020-04-03", "es")]
    assert (seen["notices"], [path.name for path in tmp_path.iterdir()]) == ([], ["a.csv"])


def test_a_preview_offers_the_columns_of_a_file_that_gives_nothing(tmp_path):
    assert preview(tmp_path / "a.csv", "Words,When\nx,y\n")["columns"] == ["Words", "When"]


def test_a_fuller_text_that_was_left_unused_is_pointed_out(tmp_path):
    (notice,) = preview(tmp_path / "a.csv", f"text,date,Story\nA teaser.,{DAY},{TEXT * 3}\n")["notices"]
    assert "'Story' looks like the text" in notice


def test_one_article_that_looks_like_many(tmp_path):
    joined = "".join(f"{TITLE}\n\nAuthor: Ana\nMarch {day}, 2024\n\n{TEXT}\n\n" for day in (14, 15))
    assert "looks like 2 articles" in preview(tmp_path / "a.txt", joined)["notices"][-1]
    assert "looks like" not in str(preview(SAMPLES / "article.txt")["notices"])


def test_an_export_of_events_is_no_articles(tmp_path):
    documents, (rejection,) = read(tmp_path / "a.csv", f"id,code,quad_class,goldstein,headline\n1,051,1,3.4,{TITLE}\n")
    assert (documents, rejection.harmless) == ([], True)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Tues, 05 Jan 2021 10:00:00 Europe/London", "2021-01-05T10:00:00+00:00"),
        ("Thurs, 7 Jan 21 10:00 UT", "2021-01-07T10:00:00+00:00"),
        ("Fri, 2006/09/15 08:19:53 EDT", "2006-09-15T08:19:53-04:00"),
        ("Mon, 30 Nov -0001 00:00:00 +0000", None),
    ],
)
def test_dates_and_languages_of_a_feed(tmp_path, written, expected):
    entry = f"<entry{{}}><title>{TITLE}</title><published>{written}</published></entry>"
    entries = entry.format(' xml:lang="fr"') + entry.format("")
    documents = read_clean(
        tmp_path / "a.atom", f'<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="de">{entries}</feed>'
    )
    assert [(document.date, document.language) for document in documents] == [(expected, "fr"), (expected, "de")]


def test_a_page_keeps_its_language_and_its_time_of_publication(tmp_path):
    page = (SAMPLES / "page.html").read_text(encoding="utf-8").replace('lang="en"', 'lang="es-CL"')
    page = page.replace('published_time" content="2024-03-14', 'modified_time" content="2024-03-22')
    linked = '<script type="application/ld+json">{"datePublished": "2024-03-14T23:00:00-05:00"}</script></head>'
    (document,) = read_clean(tmp_path / "a.html", page.replace("</head>", linked).replace("world/1", "2024/03/20/a"))
    assert (document.date, document.language) == (DAY, "es")


def test_a_crawl_s_brotli_pages_and_resources(tmp_path):
    page, content = (SAMPLES / "page.html").read_bytes(), io.BytesIO()
    writer, packed = WARCWriter(content, gzip=False), brotli.compress(page)
    http = StatusAndHeaders("200 OK", [("Content-Type", "text/html"), ("Content-Encoding", "br")], protocol="HTTP/1.1")
    for kind, body, more in (
        ("response", packed, {"http_headers": http}),
        ("resource", page, {"warc_content_type": "text/html"}),
        ("resource", b"png", {"warc_content_type": "image/png"}),
    ):
        writer.write_record(writer.create_warc_record("https://a.example/1", kind, io.BytesIO(body), len(body), **more))
    documents, (picture,) = read(tmp_path / "a.warc", content.getvalue())
    assert ([document.title for document in documents], picture.harmless) == ([TITLE, TITLE], True)


@pytest.mark.parametrize("shape", ["texts", "list", "empty rows"])
def test_a_small_parquet_file_that_unpacks_too_far_gives_nothing(tmp_path, shape):
    texts = pyarrow.DictionaryArray.from_arrays([0] * 300, ["word " * 372_000])
    listed, empty = pyarrow.ListArray.from_arrays([0, 300], texts), pyarrow.nulls(13_000_000)
    column = {"texts": texts, "list": listed, "empty rows": empty}[shape]
    parquet.write_table(pyarrow.table({"text": column}), tmp_path / "a.parquet", compression="zstd", store_schema=False)
    documents, (rejection,) = read(tmp_path / "a.parquet")
    assert (documents, "--max-expansion" in rejection.reason) == ([], True)


@pytest.mark.parametrize("day", [-(10**6), 2**31 - 1])
def test_a_date_that_python_cannot_hold_costs_only_its_row(tmp_path, day):
    days = pyarrow.array([day, 19_796], pyarrow.date32())
    parquet.write_table(pyarrow.table({"title": ["A", "B"], "date": days}), tmp_path / "a.parquet")
    (document,), (rejection,) = read(tmp_path / "a.parquet")
    assert (document.date, rejection.line) == (DAY, 1)


def test_parquet_is_read_inside_an_archive_and_refused_quietly_when_cut_short(tmp_path, capfd):
    parquet.write_table(pyarrow.table({"fields": [{"bodyText": TEXT}]}), whole := io.BytesIO())
    (document,), () = read(tmp_path / "a.parquet.gz", gzip.compress(whole.getvalue()))
    (), (rejection,) = read(tmp_path / "b.parquet", whole.getvalue()[:-9])
    assert (document.text, "cut short" in rejection.reason, capfd.readouterr().err) == (TEXT, True, "")


def test_the_readers_need_no_package_of_the_developers(tmp_path):
    moment = int(datetime.datetime(2024, 3, 14, 9, 30, tzinfo=datetime.UTC).timestamp()) * 10**9 + 1
    times = pyarrow.array([moment], pyarrow.timestamp("ns", "UTC"))
    others = {"seen": pyarrow.ListArray.from_arrays([0, 1], times), "took": pyarrow.array([1], pyarrow.duration("ns"))}
    parquet.write_table(pyarrow.table({"title": [TITLE], "date": times, **others}), tmp_path / "a.parquet")
    (tmp_path / "absent").mkdir()
    for name in DEVELOPERS_ONLY:
        (tmp_path / "absent" / f"{name}.py").write_text("raise ModuleNotFoundError")
    script = "import sys; sys.path.insert(0, 'absent'); from eventmill.cli.main import main; main()"
    inputs = [SAMPLES, *(path for path in SMALL.iterdir() if path.stem != "expected"), "a.parquet"]
    command = [sys.executable, "-c", script, "ingest", "--dry-run", *inputs]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"2024-03-14T09:30:00+00:00 | (no outlet) | {TITLE}" in done.stdout.partition("a.parquet")[2]
