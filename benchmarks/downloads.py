"""Writes articles in the layouts that eventmill reads. An article has a title, a text, a date, an outlet and a URL."""

import csv
import io
import json
import textwrap
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from html import escape
from typing import Any

Article = dict[str, Any]
Writer = Callable[[Iterable[Article]], Iterator[bytes]]
COLUMNS = ("id", "title", "text", "date", "url")
LINES_A_PAGE = 48


def each(form: Callable[[Article], str], before: str = "", after: str = "", between: str = "") -> Writer:
    def write(articles: Iterable[Article]) -> Iterator[bytes]:
        yield before.encode()
        yield from (f"{between if number else ''}{form(article)}".encode() for number, article in enumerate(articles))
        yield after.encode()

    return write


def lines_of(article: Article) -> list[str]:
    return [line for line in article["text"].splitlines() if line.strip()]


def day(article: Article, form: str) -> str:
    return date.fromisoformat(article["date"][:10]).strftime(form)


def outlet(article: Article) -> str:
    return str(article.get("outlet") or "The Wire")


def tagged(lines: Iterable[str], tag: str = "p") -> str:
    return "".join(f"<{tag}>\n{escape(line)}\n</{tag}>\n" for line in lines)


def as_csv(article: Article) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(article[name] for name in COLUMNS)
    return row.getvalue()


def as_parquet(articles: Iterable[Article]) -> Iterator[bytes]:
    import pyarrow  # Here, so that it does not count toward a reader's memory.
    from pyarrow import parquet

    table = pyarrow.Table.from_pylist([{name: article[name] for name in COLUMNS} for article in articles])
    parquet.write_table(table, file := io.BytesIO(), use_dictionary=False)
    yield file.getvalue()


def as_sgml(article: Article) -> str:
    body = f"<HEADLINE>{escape(article['title'])}</HEADLINE>\n<TEXT>\n{tagged(lines_of(article), 'P')}</TEXT>"
    return f'<DOC id="WEB_ENG_20191118.0001" type="story">\n{body}\n</DOC>\n'


def as_warc(article: Article) -> str:
    """A page with 50 kB of script, which is modest for a news site."""
    head = f"<head><title>{escape(article['title'])}</title><script>{'var a=1;' * 6250}</script></head>"
    page = f"<html>{head}<body><article>{tagged(lines_of(article))}</article></body></html>"
    http = f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n{page}"
    headers = f"WARC-Type: response\r\nWARC-Target-URI: {article['url']}\r\nContent-Length: {len(http.encode())}"
    return f"WARC/1.0\r\n{headers}\r\n\r\n{http}\r\n\r\n"


def lexis(article: Article) -> list[str]:
    heading = ["1 of 9 DOCUMENTS", outlet(article), day(article, "%B %d, %Y %A"), article["title"], "LENGTH: 9 words"]
    return [*heading, *lines_of(article), "LOAD-DATE: May 2, 2025", "LANGUAGE: ENGLISH", "Copyright 2025 The Wire"]


def nexis_uni(article: Article) -> list[str]:
    heading = [article["title"], outlet(article), day(article, "%B %d, %Y %A"), "Length: 9 words", "Body"]
    return [*heading, *lines_of(article), "Load-Date: May 2, 2025", "End of Document"]


def proquest(article: Article) -> list[str]:
    first, *rest = lines_of(article) or [""]
    told = [f"Publication title: {outlet(article)}; Lima", f"Publication date: {day(article, '%b %d, %Y')}"]
    ending = ["ProQuest document ID: 1", "Last updated: 2025-05-02", "Database: Newsstream"]
    return ["_" * 60, article["title"], "Author: Soto, Ana", f"Full text: {first}", *rest, *told, *ending]


def factiva(article: Article) -> list[str]:
    heading = [article["title"], "9 words", day(article, "%d %B %Y"), outlet(article), "WIRE", "English", "© 2025"]
    return [*heading, *lines_of(article), "Document WIRE000020240314ek3e00001"]


def factiva_indexed(article: Article) -> list[str]:
    first, *rest = lines_of(article) or [""]
    heading = [f"HD|{article['title']}", "WC|9 words", f"PD|{day(article, '%d %B %Y')}", f"SN|{outlet(article)}"]
    return [*heading, f"LP|{first}", "TD", *rest, "NS|gpol : Politics", "AN|Document WIRE000020240314ek3e00001"]


def as_europresse(article: Article) -> str:
    spans = {"DocPublicationName": outlet(article), "DocHeader": day(article, "%A, %B %d, %Y")}
    header = "".join(f'<span class="{name}">{escape(value)}</span>' for name, value in spans.items())
    header += f'<p class="titreArticleVisu">{escape(article["title"])}</p>'
    return f'<article><header>{header}</header><div class="DocText">{tagged(lines_of(article))}</div></article>\n'


def as_newsml(article: Article) -> str:
    told = f"<FirstCreated>{article['date']}</FirstCreated><HeadLine>{escape(article['title'])}</HeadLine>"
    text = f"<nitf><body><body.content>{tagged(lines_of(article))}</body.content></body></nitf>"
    return f"<NewsItem>{told}<ProviderId>{escape(outlet(article))}</ProviderId>{text}</NewsItem>\n"


def as_nyt(article: Article) -> str:
    told = {"lead_paragraph": article["text"], "pub_date": article["date"], "source": outlet(article)}
    return json.dumps({"headline": {"main": article["title"]}, **told})


def as_text(layout: Callable[[Article], list[str]]) -> Writer:
    return each(lambda article: "\n\n".join(layout(article)) + "\n\n")


def as_html(layout: Callable[[Article], list[str]]) -> Writer:
    return each(lambda article: tagged(layout(article), "div"), "<html><body>", "</body></html>")


def as_rtf(layout: Callable[[Article], list[str]]) -> Writer:
    def escaped(line: str) -> str:
        return "".join(c if c.isascii() and c not in "\\{}" else f"\\u{min(ord(c), 0x7FFF)}?" for c in line)

    return each(lambda article: "".join(f"{escaped(line)}\\par\\par\n" for line in layout(article)), "{\\rtf1 ", "}")


def as_pdf(layout: Callable[[Article], list[str]]) -> Writer:
    """Each article starts a page, and each page has a number and a running head."""

    def pages(articles: Iterable[Article]) -> Iterator[list[str]]:
        for article in articles:
            wrapped = (textwrap.wrap(text, 95, break_on_hyphens=False) for text in layout(article))
            lines = [line for paragraph in wrapped for line in (*paragraph, "")][:-1]
            for start in range(0, len(lines), LINES_A_PAGE):
                yield ["Page 1 of 9", "A running head", "", *lines[start : start + LINES_A_PAGE]]

    return lambda articles: iter([pdf(map(typeset, pages(articles)))])


def typeset(lines: list[str]) -> bytes:
    shown = "".join(f"<{line.encode('cp1252', 'replace').hex()}> '" for line in lines)
    return f"BT /F 10 Tf 13 TL 50 770 Td {shown} ET".encode()


def pdf(pages: Iterable[bytes]) -> bytes:
    """A file whose pages have these contents."""
    font = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", font]
    for content in pages:
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
        objects += [page % (len(objects) + 2), b"<</Length %d>>stream\n%s\nendstream" % (len(content), content)]
    kids = [b"%d 0 R" % number for number in range(4, len(objects), 2)]
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(kids), b" ".join(kids))
    file, index = bytearray(b"%PDF-1.4\n"), [b"0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        index.append(b"%010d 00000 n \n" % len(file))
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF"
    return bytes(file) + ending % (len(index), b"".join(index), len(index), len(file))


WRITERS: dict[str, Writer] = {
    "news.jsonl": each(lambda article: json.dumps(article, ensure_ascii=False) + "\n"),
    "news.csv": each(as_csv, ",".join(COLUMNS) + "\n"),
    "news.parquet": as_parquet,
    "gigaword.sgml": each(as_sgml),
    "crawl.warc": each(as_warc),
    "lexis.txt": as_text(lexis),
    "lexis.pdf": as_pdf(lexis),
    "proquest.txt": as_text(proquest),
    "proquest.html": as_html(proquest),
    "factiva.rtf": as_rtf(factiva),
    "europresse.html": each(as_europresse, "<html><body>", "</body></html>"),
    "newsml.xml": each(as_newsml, "<NewsML>", "</NewsML>"),
    "nyt.json": each(as_nyt, '{"response": {"docs": [', "]}}", ","),
}
