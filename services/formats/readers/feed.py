"""RSS and Atom."""

import io
import re
from typing import Any, NamedTuple

import feedparser

from ...core.errors import InputError
from ..dates import NO_DATE
from ..html import html_text
from ..source import CUT_SHORT, ENTITIES, Record, Records, Source, filled

ENTITY = re.compile(rb"<\0{0,3}!\0{0,3}E\0{0,3}N\0{0,3}T")
"""In any Unicode encoding."""


class Feed(NamedTuple):
    title: str
    items: list[dict[str, Any]]
    cut_short: bool
    misencoded: bool


def read(source: Source) -> Records:
    named = source.encoding.lower() not in ("utf-8", "utf8")
    feed = parse_feed(source.whole(), f"application/xml; charset={source.encoding}" if named else "application/xml")
    if feed.misencoded:
        raise InputError(source.wrong_encoding)
    yield from (Record(number, filled(item)) for number, item in enumerate(feed.items, 1))
    if feed.cut_short:
        yield source.reject(None, CUT_SHORT)


def parse_feed(content: bytes, content_type: str) -> Feed:
    if ENTITY.search(content):
        raise InputError(ENTITIES)
    # As a stream, because feedparser would try plain bytes as the name of a file.
    parsed = feedparser.parse(io.BytesIO(content), response_headers={"content-type": content_type}, sanitize_html=False)
    if not parsed.get("version"):
        raise InputError("it is not an RSS or Atom feed. Check its address")
    markup = content.replace(b"\0", b"")
    cut_short = bool(parsed.bozo) and not re.search(rb"</(rss|feed|rdf:RDF)\s*>", markup)
    entries = parsed.entries[: len(re.findall(rb"</(?:item|entry)>", markup))] if cut_short else parsed.entries
    items = [_fields(entry, parsed.feed) for entry in entries]
    misencoded = isinstance(parsed.get("bozo_exception"), feedparser.CharacterEncodingOverride)
    return Feed(_text(parsed.feed.get("title_detail")), items, cut_short, misencoded)


def _fields(entry: Any, feed: Any) -> dict[str, Any]:
    updated = dict.get(entry, "updated")  # feedparser's own `get` falls back on `published`, with a warning.
    return {
        "id": entry.get("id"),
        "title": _text(entry.get("title_detail")),
        "text": max(map(_text, [*entry.get("content", ()), entry.get("summary_detail")]), key=len),
        "date": _date(entry, "published") or _date(entry, "updated"),
        "url": None if entry.get("guidislink") and "://" not in str(entry.link) else entry.get("link"),
        "language": _language(entry) or feed.get("language"),
        "byline": entry.get("author"),
        "section": ", ".join(tag.term for tag in entry.get("tags", ()) if tag.term) or None,
        "updated": updated,
    }


def _date(entry: Any, name: str) -> str | None:
    """As it is written. feedparser's own reading loses the time zone, and makes 1 January of what it cannot read."""
    written = dict.get(entry, name)
    return None if not written or NO_DATE.search(written) else str(written)


def _language(entry: Any) -> str | None:
    """Each part has the `xml:lang` of the nearest element around it."""
    parts = [entry, *entry.get("content", ()), entry.get("summary_detail"), entry.get("title_detail")]
    return next(filter(None, (part.get("language") for part in parts if part)), None)


def _text(detail: Any) -> str:
    if not detail:
        return ""
    return html_text(detail.value) if "html" in detail.type else str(detail.value)
