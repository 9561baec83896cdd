"""The tables of watches and their alerts. Times are the clock's, in seconds since 1970."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, text

from .schema import Code, Serial, metadata

WAITING = text("sent_to IS NOT NULL")

watches = Table(
    "watches",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("name", Code, nullable=False, unique=True),
    Column("kind", Code, nullable=False),
    Column("filters", JSON, nullable=False),
    # Apprise's URLs, which hold secrets. Only the sender reads them.
    Column("notify", JSON, nullable=False),
    Column("created", Double, nullable=False),
    # Why its waiting alerts could not be sent at the last try.
    Column("error", Text),
    sqlite_autoincrement=True,
)

alerts = Table(
    "alerts",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("id", Code, nullable=False, unique=True),
    Column("watch", Serial, ForeignKey("watches.number", ondelete="CASCADE"), nullable=False),
    Column("reason", Code, nullable=False),
    Column("event_id", Code),
    Column("story_id", BigInteger),
    # What it is about, by the id that this had when any watch first told of it. `clues` lead here from later ids.
    Column("subject", Code, nullable=False),
    # What the watch has now been told.
    Column("killed", Integer),
    Column("breaking", Boolean, nullable=False),
    Column("created", Double, nullable=False),
    Column("delivered", Double),
    # While it waits to be sent, the keys of the receivers that have it already.
    Column("sent_to", JSON(none_as_null=True)),
    Column("summary", Text, nullable=False),
    Column("text", Text),
    Column("url", Text),
    Index("alerts_by_watch", "watch", "number"),
    Index("alerts_by_subject", "subject"),
    Index("alerts_by_story", "story_id"),
    Index("alerts_waiting", "watch", "number", sqlite_where=WAITING, postgresql_where=WAITING),
    sqlite_autoincrement=True,
)

# How a subject of alerts is known again once its id has changed. They outlive the reports that they came from.
clues = Table(
    "clues",
    metadata,
    Column("mark", BigInteger, primary_key=True, autoincrement=False),
    # The happening or the document that it was taken from.
    Column("owner", Code, primary_key=True),
    Column("subject", Code, primary_key=True),
    sqlite_with_rowid=False,
)
