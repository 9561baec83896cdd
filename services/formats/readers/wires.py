"""The XML of news agencies: NITF, NewsML 1 and NewsML-G2, and the simpler NewsML of the Reuters corpus."""

import html
from typing import Any

from lxml import etree

from ..source import Record, Records, Source, filled
from .markup import words_in, xml_elements

ITEMS = ("NewsItem", "newsItem", "newsitem", "nitf")
PATHS = {
    "id": "Identification//PublicIdentifier @guid @itemid head/docdata/doc-id/@id-string",
    "title": ".//HeadLine contentMeta/headline headline .//hl1 head/title",
    "date": ".//FirstCreated itemMeta/firstCreated contentMeta/contentCreated itemMeta/versionCreated .//DateId @date "
    ".//pubdata/@date.publication .//date.issue/@norm .//date.release/@norm .//story.date/@norm",
    "url": ".//pubdata/@ex-ref",
    "outlet": ".//Provider/Party/@FormalName .//ProviderId itemMeta/provider/name itemMeta/provider/@literal "
    ".//pubdata/@name .//distributor .//doc.copyright/@holder .//doc-id/@regsrc contentMeta/creditline "
    "itemMeta/provider/@qcode metadata/dc[@element='dc.source']/@value",
    "language": ".//Language/@FormalName contentMeta/language/@tag @xml:lang body/@xml:lang @baselang",
    "byline": ".//ByLine contentMeta/by .//byline/text() .//byline",
    "dateline": ".//DateLine .//dateline",
}
"""Where each field may be, the likeliest first."""
TEXTS = (
    ".//body.content[not(*[@class='lead_paragraph'])] | .//body.content/*[@class='full_text']",
    ".//inlineXML//body | .//DataContent//body | text",
    ".//DataContent | .//inlineXML | .//inlineData",
)
PARAGRAPHS = ".//*[self::p or self::pre or self::li or self::hl2][not(ancestor::media or ancestor::p or ancestor::li)]"
OTHER_MEDIA = (
    "itemMeta/itemClass[not(contains(@qcode, 'text'))] | self::*[.//MediaType][not(.//MediaType[@FormalName='Text'])]"
)
QUERIES = {field: [etree.XPath(path) for path in paths.split()] for field, paths in PATHS.items()}


def read(source: Source) -> Records:
    for item in xml_elements(source, *ITEMS):
        for element in item.iter(etree.Element):
            element.tag = etree.QName(element).localname
        if item.xpath(OTHER_MEDIA):
            yield source.pass_over(item.sourceline, "it is a picture, a video or the like, not an article")
        else:
            fields = {field: _first(item, queries) for field, queries in QUERIES.items()}
            yield Record(item.sourceline, filled({**fields, "text": _text(item)}))


def _first(item: Any, queries: list[Any]) -> str:
    values = (found for query in queries for found in query(item))
    return next(
        filter(None, (" ".join(each.split()) if isinstance(each, str) else _words(each) for each in values)), ""
    )


def _text(item: Any) -> str:
    """Of several parts, the longest is the story. The others are its captions and summaries."""
    parts: list[Any] = next(filter(None, map(item.xpath, TEXTS)), [])
    texts = ("\n\n".join(filter(None, map(_words, part.xpath(PARAGRAPHS) or [part]))) for part in parts)
    return max(texts, key=len, default="")


def _words(element: Any) -> str:
    """Entities such as `&nbsp;` are declared in a DTD, which is never fetched."""
    for entity in element.iter(etree.Entity):
        entity.tail = html.unescape(entity.text) + (entity.tail or "")
    for line_break in element.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    etree.strip_elements(element, etree.Entity, with_tail=False)
    return words_in(element)
