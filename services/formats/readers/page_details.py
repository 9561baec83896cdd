"""What a web page says of itself, and the lead that it often sets apart from the rest of its text."""

import re
from contextlib import suppress
from typing import Any

from ...core.errors import InputError
from ..dates import NO_DATE, read_date
from .markup import words_in

PUBLISHED = (
    *("article:published_time", "og:published_time", "og:article:published_time", "datepublished", "pubdate"),
    *("publishdate", "publish-date", "publish_date", "publication_date", "article.published", "dc.date.issued"),
    *("dcterms.issued", "parsely-pub-date", "originalpublicationdate"),
)
"""The names of `<meta>` elements."""
LINKED_DATA = re.compile(r'"datePublished"\s*:\s*"([^"]{8,60})"')
MARKED_TIME = "//*[@itemprop='datePublished' or @pubdate]/@*[name()='datetime' or name()='content']"
LANGUAGE = "/html/@lang | /html/@*[name()='xml:lang']"
LEAD_CLASS = re.compile(r"standfirst|\blead\b|\blede\b|\bintro|\bdek\b|chapo", re.IGNORECASE)
ASIDE_TAGS = ("figure", "figcaption", "aside", "nav", "footer", "form", "a", "li", "noscript")
ASIDE_CLASS = re.compile(r"caption|credit|byline|author|promo|newsletter|related|advert|cookie|share", re.IGNORECASE)
SENTENCE = re.compile(r""".{40,}[.!?]["'”’)]?""")
TITLE = "(//h1)[last() = 1 or ancestor::article or ancestor::main][1]"
OPENING_ELEMENTS = 300
"""How far below the title the text must start."""


def declared_day(tree: Any) -> str | None:
    """The day of publication. A page's address and its time of change often say another."""
    named = _metas(tree)
    scripts = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    for value in (*filter(None, map(named.get, PUBLISHED)), *LINKED_DATA.findall(scripts), *tree.xpath(MARKED_TIME)):
        with suppress(InputError):
            if not NO_DATE.search(value):
                return read_date(value)[: len("2020-04-03")]
    return None


def declared_language(tree: Any) -> str | None:
    named = _metas(tree)
    return next(filter(None, (*tree.xpath(LANGUAGE), named.get("content-language"), named.get("og:locale"))), None)


def lead_paragraphs(tree: Any) -> list[str]:
    """The first paragraphs of prose below the title, without captions, bylines and links to other pages."""
    below = tree.xpath(f"{TITLE}/following::*[position() < {OPENING_ELEMENTS}]")
    found = []
    for element in below:
        is_lead = LEAD_CLASS.search(element.get("class", "")) and element.find(".//p") is None
        if (element.tag == "p" or is_lead) and not _is_aside(element):
            text = words_in(element)
            found += [text] if SENTENCE.fullmatch(text) or (is_lead and len(text) > 40) else []
    return found


def _is_aside(element: Any) -> bool:
    nearest = [element, *element.iterancestors()]
    return any(each.tag in ASIDE_TAGS for each in nearest) or any(
        ASIDE_CLASS.search(each.get("class", "")) for each in nearest[:3]
    )


def _metas(tree: Any) -> dict[str, str]:
    """The first of each name, in lower case."""
    kinds = ("property", "name", "itemprop", "http-equiv")
    pairs = [(meta.get(kind), meta.get("content")) for meta in tree.iter("meta") for kind in kinds]
    return {name.lower(): content for name, content in reversed(pairs) if name and content}
