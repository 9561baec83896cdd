"""The tables of stories, spikes and sagas. Times are the documents' own, in seconds since 1970."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, Table, Text

from .schema import Code, Serial, document_column, metadata

# One row a language: who clusters it, and how far they have come.
clusterers = Table(
    "clusterers",
    metadata,
    Column("language", Code, primary_key=True),
    Column("holder", Code),
    Column("leased_until", Double, nullable=False, server_default="0"),
    # The fence. Every change to the language's stories raises it, and none is made from an older reading.
    Column("revision", BigInteger, nullable=False, server_default="0"),
    Column("tally", JSON),
)

# The log: which document joined which story, in order. A story's version is a position in it.
members = Table(
    "members",
    metadata,
    document_column(primary_key=True),
    Column("language", Code, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("story_id", BigInteger, nullable=False),
    Column("time", Double),
    Column("domain", Code, nullable=False),
    Column("typicality", Double, nullable=False),
    Column("late", Boolean, nullable=False),
    # Set for a guest: the seed that took its profile.
    Column("seed_id", BigInteger),
    # The background as the document met it, so that any snapshot can be worked out again.
    Column("background", LargeBinary, nullable=False),
    Index("members_in_order", "language", "version", unique=True),
    Index("members_by_story", "story_id", "version"),
    Index("members_by_time", "time"),
)


def _story_columns() -> list[Column[Any]]:
    return [
        Column("id", Serial, primary_key=True, autoincrement=False),
        Column("language", Code, nullable=False),
        # Undated stories have times from `documents.UNDATED` on.
        Column("start", Double, nullable=False),
        Column("end", Double, nullable=False),
        Column("documents", Integer, nullable=False),
        Column("saga_id", BigInteger),
        # Whether it is looked at for two weeks after its window, for sagas and late documents.
        Column("remembered", Boolean, nullable=False),
        Column("profile", LargeBinary, nullable=False),
    ]


stories = Table(
    "stories",
    metadata,
    *_story_columns(),
    # What readers are shown, by `recount_stories`. `start` and `end` are the clusterer's, and leave out guests.
    Column("first_time", Double, nullable=False, server_default="0"),
    Column("last_time", Double, nullable=False, server_default="0"),
    Column("domains", Integer, nullable=False, server_default="0"),
    Index("stories_by_last_time", "last_time", "first_time"),
    Index("stories_by_time", "end", "start", "documents", "language", "remembered"),
    Index("stories_by_saga", "saga_id"),
)

# Never shown. A seed holds the profile of one guest, and becomes a story if a second document is like it.
seeds = Table("seeds", metadata, *_story_columns(), Index("seeds_by_time", "end"))

SHELF = 4_096

# Finds stories by their key terms. Led by `shelf`, the story's id over SHELF, so that new rows land on few pages.
story_terms = Table(
    "story_terms",
    metadata,
    Column("shelf", BigInteger, primary_key=True, autoincrement=False),
    Column("term", Code, primary_key=True),
    Column("story_id", BigInteger, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

spikes = Table(
    "spikes",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("id", BigInteger, nullable=False, unique=True),
    Column("language", Code, nullable=False),
    Column("key", BigInteger, nullable=False, index=True),
    Column("phrase", Text, nullable=False),
    Column("start", Double, nullable=False),
    Column("end", Double, nullable=False, index=True),
    Column("detected", Double, nullable=False),
    Column("documents", Integer, nullable=False),
    Column("domains", JSON, nullable=False),
    Column("lift", Double, nullable=False),
    Column("story_id", BigInteger, nullable=False, index=True),
    # The log's position when it was detected, and when it last grew.
    Column("version", BigInteger, nullable=False),
    Column("last_version", BigInteger, nullable=False),
    # What it needed when it was detected. It goes if deletions leave it fewer.
    Column("least_documents", Integer, nullable=False, server_default="0"),
    Column("least_domains", Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

# The documents that each spike counts.
spike_documents = Table(
    "spike_documents",
    metadata,
    document_column(primary_key=True),
    Column("spike_id", BigInteger, ForeignKey("spikes.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Index("spike_documents_by_spike", "spike_id"),
    sqlite_with_rowid=False,
)

# The countries that a document in another language names. A main one is in its title or its lead, or comes often.
country_tags = Table(
    "country_tags",
    metadata,
    document_column(primary_key=True),
    Column("country", Code, primary_key=True),
    Column("main", Boolean, nullable=False),
    Index("country_tags_by_country", "country", "main"),
    sqlite_with_rowid=False,
)
