"""The exports of news databases and agencies, in each kind of file that they come in."""

import datetime
import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks import downloads
from benchmarks.downloads import WRITERS, as_html, as_pdf, as_rtf, as_text, pdf, typeset
from benchmarks.fuzzing import fuzz
from tests.formats.readings import SMALL, read, read_clean

LAYOUTS = {
    "lexis": downloads.lexis,
    "lexis with no counters": lambda article: downloads.lexis(article)[1:],
    "nexis uni": downloads.nexis_uni,
    "proquest": downloads.proquest,
    "factiva": downloads.factiva,
    "factiva with index fields": downloads.factiva_indexed,
}
FILES = {"txt": as_text, "rtf": as_rtf, "html": as_html, "pdf": as_pdf}
WORDS = ["rebels", "Peru", "señora", "said", "12", "Title:", "Body", "IN", "words", "<b>", "&", '"no"', "{x}", "May"]
FIRST = {"title": "Chile praises Peru", "text": "Chile praised Peru.", "date": "2024-03-14", "outlet": "Andes Wire"}

phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map(lambda words: f"The {' '.join(words)} end")
articles = st.fixed_dictionaries(
    {
        "title": phrases.map(lambda phrase: phrase[:50].strip()),
        "text": st.lists(phrases, min_size=1, max_size=12).map(lambda lines: ".\n\n".join(lines) + "."),
        "date": st.dates(datetime.date(1950, 1, 1), datetime.date(2025, 1, 1)).map(str),
        "outlet": st.sampled_from(["Andes Wire", "The Times (London)", "coast.example"]),
    }
)


def essentials(documents):
    return [{name: getattr(document, name) for name in FIRST} for document in documents]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.mark.parametrize("line", (SMALL / "expected.jsonl").read_text().splitlines(), ids=lambda line: line[10:30])
def test_files_that_have_been_misread(line):
    expected = json.loads(line)
    documents, rejections = read(SMALL / expected["file"])
    assert (len(documents), [each for each in rejections if not each.harmless]) == (expected["count"], [])
    for document, fields in zip(documents, expected.get("articles", []), strict=False):
        assert [name for name, words in fields.items() if words not in getattr(document, name)] == []


@pytest.mark.parametrize(
    ("layout", "suffix"), [(a, b) for a in LAYOUTS for b in FILES if b != "html" or not a.startswith("factiva")]
)
@settings(max_examples=10, phases=[Phase.generate])
@given(st.lists(articles, min_size=1, max_size=3))
def test_any_articles_come_back_from_any_layout(folder, layout, suffix, written):
    documents = read_clean(folder / f"a.{suffix}", b"".join(FILES[suffix](LAYOUTS[layout])(written)))
    assert [{name: value.split() for name, value in each.items()} for each in essentials(documents)] == [
        {name: value.split() for name, value in each.items()} for each in written
    ]
    assert suffix == "pdf" or essentials(documents) == written


@pytest.mark.parametrize("name", [name for name in WRITERS if name.split(".")[0] not in ("news", "gigaword", "crawl")])
def test_soft_hyphens_change_nothing_and_limits_hold(tmp_path, name):
    hyphenated = {**FIRST, "title": "Chi\xadle praises Peru", "text": "Chile prai\xadsed Peru."}
    plain = read_clean(tmp_path / name, b"".join(WRITERS[name]([FIRST])))
    assert essentials(plain) == [FIRST]
    if not name.endswith(".pdf"):  # There it is printed, and so is a hyphen like any other.
        assert read_clean(tmp_path / name, b"".join(WRITERS[name]([hyphenated]))) == plain
    documents, (rejection,) = read(tmp_path / name, max_file_mb=1e-5, max_document_mb=1e-5)
    assert (documents, "past the limit" in rejection.reason) == ([], True)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_cut_in_its_last_text_keeps_the_others_and_says_so(tmp_path, layout):
    content = b"".join(as_text(LAYOUTS[layout])([FIRST, FIRST]))
    documents, (rejection,) = read(tmp_path / "a.txt", content[: content.rindex(b"praised")])
    assert (essentials(documents), "cut short" in rejection.reason) == ([FIRST], True)


def test_a_rule_in_an_article_s_text_does_not_end_it(tmp_path):
    ruled = {**FIRST, "text": f"Chile praised Peru.\n\n{'_' * 72}\n\nPeru thanked Chile."}
    documents = read_clean(tmp_path / "a.txt", b"".join(as_text(downloads.proquest)([ruled, FIRST])))
    assert essentials(documents) == [ruled, FIRST]


def test_an_article_that_cannot_be_told_from_the_one_before_is_not_lost_in_silence(tmp_path):
    lines = [*downloads.lexis(FIRST), *downloads.lexis(FIRST)[3:]]
    assert "runs on from it" in read(tmp_path / "a.txt", "\n\n".join(lines))[1][0].reason


@pytest.mark.parametrize(
    ("opening", "day", "above", "below", "language"),
    [
        ("Dokument 1 von 1", "Donnerstag 14. März 2024", "LÄNGE", "UPDATE: 15. März 2024\n\nSPRACHE: GERMAN", "de"),
        ("1 van 1 DOCUMENTEN", "14 maart 2024 donderdag", "LENGTE", "LOAD-DATE: 15 maart 2024\n\nTAAL: DUTCH", "nl"),
        ("", "Jeudi 14 mars 2024", "LONGUEUR", "SUJET: PAIX (90%)\n\nLANGUE: FRENCH; FRANÇAIS", "fr"),
    ],
)
def test_labels_in_other_languages(tmp_path, opening, day, above, below, language):
    lines = [opening, FIRST["outlet"], day, FIRST["title"], f"{above}: 3", FIRST["text"], below]
    (document,) = read_clean(tmp_path / "a.txt", "\n\n".join(lines))
    assert (essentials([document]), document.language, document.meta[above.lower()]) == ([FIRST], language, "3")


def test_proquest_with_a_cover_a_span_of_days_and_only_an_abstract(tmp_path):
    cover = ["Report Information from ProQuest", "_" * 60, "Table of contents", "1. Chile praises Peru", "_" * 60]
    told = ["Publication info: Andes Wire ; Lima [Lima]14-20 Mar 2024: 4.", f"Abstract: {FIRST['text']}"]
    lines = [*cover, "Document 1 of 1", FIRST["title"], *told, "ProQuest document ID: 1", "_" * 60, "Contact ProQuest"]
    assert essentials(read_clean(tmp_path / "a.txt", "\n\n".join(lines))) == [FIRST]


def test_a_line_of_the_text_may_start_like_a_label(tmp_path):
    letter = {**FIRST, "text": "He wrote:\n\nSubject: Peru\n\nWe agree."}
    assert essentials(read_clean(tmp_path / "a.txt", b"".join(as_text(downloads.proquest)([letter])))) == [letter]


def test_factiva_s_section_and_byline_are_no_title(tmp_path):
    title, *rest = downloads.factiva(FIRST)
    (document,) = read_clean(tmp_path / "a.txt", "\n".join(["World", title, "By Ana Soto and Sam Doe in Lima", *rest]))
    assert (document.title, document.meta["section"], document.meta["byline"][:6]) == (title, "World", "By Ana")


def test_a_title_above_the_date_and_a_first_paragraph_with_no_full_stop(tmp_path):
    content = (SMALL / "lexis-fields-after-body.txt").read_text().replace("Mombasa.", "Mombasa:")
    first, _ = read_clean(tmp_path / "a.txt", content)
    assert (first.title[:13], first.text[:13], first.meta["section"]) == ("Kenya accuses", "Kenya accused", "WORLD")


def test_factiva_s_last_line_may_run_on_from_the_text(tmp_path):
    content = b"".join(as_text(downloads.factiva)([FIRST, FIRST])).replace(b"\n\nDocument", b"Document", 1)
    assert essentials(read_clean(tmp_path / "a.txt", content)) == [FIRST, FIRST]


def test_a_pdf_of_one_article(tmp_path):
    full = "Chile praised Peru on Thursday for opening the crossing at Tacna, which the two neighbouring govern-"
    lines = [FIRST["title"], "By Ana Soto | March 14, 2024", "", full, "ments had shut.", "Lorries moved."]
    (document,) = read_clean(tmp_path / "a.pdf", pdf([typeset(lines)]))
    assert (document.id, document.title, document.date) == ("a.pdf", FIRST["title"], FIRST["date"])
    assert document.text.endswith("neighbouring governments had shut.\n\nLorries moved.")


def test_a_scan_is_said_to_be_one(tmp_path):
    picture = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    assert "it is a scan" in read(tmp_path / "a.pdf", pdf([picture]))[1][0].reason
    documents, (rejection,) = read(tmp_path / "a.pdf", pdf([typeset([FIRST["text"] * 3]), picture, picture]))
    assert (len(documents), rejection.reason[:29]) == (1, "2 of its 3 pages are scans or")


def test_newsml_g2_with_a_picture(tmp_path):
    item = """<newsItem guid="urn:1" xml:lang="es"><itemMeta><itemClass qcode="ninat:{}"/>
        <provider><name>Andes Wire</name></provider><versionCreated>2024-03-14</versionCreated></itemMeta>
        <contentMeta><headline>Chile praises Peru</headline></contentMeta><contentSet><inlineXML>
        <html xmlns="http://www.w3.org/1999/xhtml"><body><p>Chile <b>praised</b> Peru.</p></body></html>
        </inlineXML></contentSet></newsItem>"""
    items = item.format("text") + item.format("picture")
    content = f'<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/"><itemSet>{items}</itemSet></newsMessage>'
    documents, (picture,) = read(tmp_path / "a.xml", content)
    assert (essentials(documents), documents[0].language, picture.harmless) == ([FIRST], "es", True)


def test_damaged_files_crash_no_parser(tmp_path):
    assert [fault for fault in fuzz(300, 0, tmp_path) if not fault.endswith("slow")] == []
