"""What the database remembers of followed feeds and their items."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete, func, select

from ..times import clock_time
from .database import chunks, upsert
from .feed_tables import WITHOUT_PAGE, feed_items, feeds
from .schema import documents


class Item(NamedTuple):
    key: str
    version: str
    """A hash of what the feed says of the item."""
    document: str | None
    tries_left: int
    """How often its page will be asked for again, after a fault that may pass."""
    feed: str | None = None
    no_full_text: str | None = None
    """Why the document has only the feed's own text, if it has."""


def feed_status(connection: Connection) -> list[dict[str, Any]]:
    """A row a feed. Its `state` is `ok`, `failing` (the last poll did) or `silent` (nothing new for too long)."""
    unfetched = _unfetched(connection)
    return [
        {
            "feed": feed.name,
            "title": feed.title,
            "state": "silent" if time.time() >= feed.silent_from else "failing" if feed.error else "ok",
            "polled": clock_time(feed.polled),
            "last_item": feed.last_item and clock_time(feed.last_item),
            "error": feed.error,
            "no_full_text": dict(unfetched[feed.key].most_common()),
        }
        for feed in connection.execute(select(feeds).order_by(feeds.c.name, feeds.c.key))
    ]


def describe_feed(status: dict[str, Any]) -> str:
    news = f"last new item {status['last_item']}" if status["last_item"] else "no item yet"
    troubles = filter(None, (status["error"], describe_unfetched(status["no_full_text"])))
    return "; ".join([f"Feed {status['feed']} is {status['state']}: {news}", *troubles])


def describe_unfetched(reasons: Mapping[str, int]) -> str:
    """From the number of articles for each reason. Empty if there are none."""
    if not reasons:
        return ""
    count, commonest = sum(reasons.values()), max(reasons, key=reasons.__getitem__)
    articles = "1 article has" if count == 1 else f"{count:,} articles have"
    mostly = "mostly " if len(reasons) > 1 else ""
    return f"{articles} only the feed's own text and not the page's, {mostly}because {commonest}"


def load_feed(connection: Connection, key: str) -> dict[str, Any]:
    return dict(connection.execute(select(feeds).where(feeds.c.key == key)).mappings().first() or {})


def save_feed(connection: Connection, feed: dict[str, Any]) -> None:
    _save(connection, feeds, feed)


def forget_other_feeds(connection: Connection, followed: Collection[str], polled_before: float) -> None:
    """Drop the feeds that were taken out of the settings, unless another process still polls them."""
    connection.execute(delete(feeds).where(feeds.c.key.not_in(followed), feeds.c.polled < polled_before))


def load_items(connection: Connection, keys: Sequence[str]) -> dict[str, Item]:
    queries = (select(feed_items).where(feed_items.c.key.in_(part)) for part in chunks(keys))
    return {row.key: Item(*row) for query in queries for row in connection.execute(query)}


def save_item(connection: Connection, item: Item) -> None:
    _save(connection, feed_items, item._asdict())


def _unfetched(connection: Connection) -> defaultdict[str, Counter[str]]:
    """By feed and reason, the stored documents whose page could not be had."""
    cause = feed_items.c.feed, feed_items.c.no_full_text
    query = select(*cause, func.count()).join_from(feed_items, documents, documents.c.key == feed_items.c.document)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for feed, reason, count in connection.execute(query.where(WITHOUT_PAGE).group_by(*cause)):
        counts[feed][reason] = count
    return counts


def _save(connection: Connection, table: Table, row: dict[str, Any]) -> None:
    connection.execute(upsert(connection, table).values(row).on_conflict_do_update(index_elements=["key"], set_=row))
