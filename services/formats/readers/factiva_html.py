"""Factiva's articles as a browser saves them, in the plain layout or with index fields."""

import re
from typing import Any

from ..html import parse_html
from ..source import CUT_SHORT, Record, Records, Source
from .labelled.factiva import ID, LENGTH, date_and_outlet
from .markup import page_text, words_in

ARTICLES = "//div[starts-with(@class, 'article ') and not(.//div[starts-with(@class, 'article ')])]"
INDEX_FIELDS = {"PD": "date", "SN": "outlet", "BY": "byline", "SE": "section", "NS": "subjects", "RE": "regions"}


def read(source: Source) -> Records:
    page = page_text(source)
    whole = "</html>" in page.lower()
    articles = parse_html(page).xpath(ARTICLES)
    for article in articles:
        ids = ID.findall(" ".join(article.itertext()).replace("\n", " "))
        if not whole and not ids and article is articles[-1]:
            break
        (title,) = article.xpath(".//*[contains(@class, 'Headline') or @id='hd']")[:1] or [None]
        language = re.search(r"\b(\w\w)Article", article.get("class"))
        yield Record(
            article.sourceline,
            {
                "id": ids[-1] if ids else None,
                "title": words_in(title),
                "text": "\n\n".join(map(words_in, article.find_class("articleParagraph"))),
                "language": language and language[1],
                **(_indexed(article) or _heading(article, words_in(title))),
            },
        )
    if not whole:
        yield source.reject(None, CUT_SHORT)


def _indexed(article: Any) -> dict[str, Any]:
    cells = {words_in(row[0]): words_in(row[1]) for row in article.iter("tr") if len(row) == 2}
    return {field: cells[code] for code, field in INDEX_FIELDS.items() if code in cells}


def _heading(article: Any, title: str) -> dict[str, Any]:
    """The lines above the text have no labels: section, title, byline, length, date, perhaps a time, outlet."""
    lines = [words_in(line) for line in article.iterdescendants("div")]
    start = next((index + 1 for index, line in enumerate(lines) if LENGTH.fullmatch(line)), None)
    fields = {"byline": " ".join(map(words_in, article.find_class("author")))}
    if title in lines[1:]:
        fields["section"] = lines[0]
    return fields | date_and_outlet(["", *(line for line in lines[start or 0 :] if line != title)], 1)[1]
