"""Europresse's articles as a browser saves them, in today's layout or the older one of tables."""

import re
from itertools import takewhile
from typing import Any

from ...core.errors import InputError
from ..dates import date_within
from ..html import html_lines, parse_html
from ..source import CUT_SHORT, Record, Records, Source, filled
from .markup import is_cut_short, page_text, words_in

ARTICLES = "//*[contains(@class, 'DocPublicationName')]/ancestor::*[self::article or self::td][1]"
ID = re.compile(r"\w+·(\d{8})·\S+")
ISSUE = re.compile(r",? (no\.|n°|Nr\.) ?\d.*")
AFTER_TEXT = re.compile(r"©|Numéro de document|Document number")
SOURCE_NOTE = re.compile(r"Cet article est paru dans|This article appeared in")
NAME = re.compile(r"[^\W\d][\w'’-]*(?:,? [\w'’-]+){0,4}")


def read(source: Source) -> Records:
    page = page_text(source)
    articles = parse_html(page).xpath(ARTICLES)
    is_whole = not is_cut_short(page) or page.rstrip().lower().endswith("</article>")
    for article in articles if is_whole else articles[:-1]:
        yield Record(article.sourceline, filled(_fields(article)))
    if not is_whole:
        raise InputError(CUT_SHORT)


def _fields(article: Any) -> dict[str, Any]:
    publication, header = (" ".join(map(words_in, _of(article, name))) for name in ("DocPublicationName", "DocHeader"))
    title = words_in(next(iter(_of(article, "itreArticleVisu") or _of(article, "titreArticle")), None))
    lines = list(filter(None, html_lines(article)))
    own_id = ID.search("\n".join(lines))
    byline, text = _marked_text(article) or _text_after(title, lines)
    return {
        "id": own_id and own_id[0],
        "title": title,
        "text": "\n\n".join(line for line in text if not SOURCE_NOTE.match(line)),
        "date": date_within(header, "day") or date_within(publication, "day") or (own_id and own_id[1]),
        "outlet": ISSUE.sub("", words_in(_of(article, "DocPublicationName")[0])),
        "byline": byline,
        "header": header,
    }


def _of(article: Any, name: str) -> Any:
    return article.xpath(".//*[contains(@class, $name)]", name=name)


def _marked_text(article: Any) -> tuple[str, list[str]] | None:
    """The lead is in the header, apart from the text."""
    parts = _of(article, "docOcurrContainer") or _of(article, "DocText")
    leads = article.xpath(".//*[contains(@class, 'rdp__subtitle')][not(ancestor::*[contains(@class, 'DocText')])]")
    text = [line for part in (*leads, *parts) for line in html_lines(part) if line]
    return (" ".join(map(words_in, _of(article, "docAuthors"))), text) if parts else None


def _text_after(title: str, lines: list[str]) -> tuple[str, list[str]]:
    below = lines[lines.index(title) + 1 :] if title in lines else lines[2:]
    text = list(takewhile(lambda line: not AFTER_TEXT.match(line), below))
    return (text[0], text[1:]) if text[1:] and NAME.fullmatch(text[0]) else ("", text)
