"""The tables of followed feeds."""

from sqlalchemy import Column, Double, Index, Integer, Table, Text, text

from .schema import Code, metadata

WITHOUT_PAGE = text("no_full_text IS NOT NULL")

feeds = Table(
    "feeds",
    metadata,
    # A hash, because a feed's URL may hold a password or a token.
    Column("key", Code, primary_key=True),
    Column("name", Text, nullable=False),
    Column("title", Text),
    Column("polled", Double, nullable=False),
    Column("last_item", Double),
    Column("silent_from", Double, nullable=False),
    Column("error", Text),
    Column("etag", Text),
    Column("modified", Text),
)

# Refers to neither feeds nor documents: an item that the user deleted must not come back at the next poll.
feed_items = Table(
    "feed_items",
    metadata,
    Column("key", Code, primary_key=True),
    Column("version", Code, nullable=False),
    Column("document", Code),
    Column("tries_left", Integer, nullable=False),
    Column("feed", Code),
    # Why its document has only the feed's own text, if it has.
    Column("no_full_text", Text),
    Index("feed_items_without_page", "feed", sqlite_where=WITHOUT_PAGE, postgresql_where=WITHOUT_PAGE),
)
