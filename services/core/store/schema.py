"""The tables of documents and of the work on them. A change to any table needs a migration."""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

from ..search_words import indexed

metadata = MetaData()

Serial = BigInteger().with_variant(Integer, "sqlite")
Code = Text().with_variant(Text(collation="C"), "postgresql")
"""Text that sorts by its bytes in both databases, so that orders agree and an index serves a prefix."""


def document_column(*, primary_key: bool = False) -> Column[int]:
    """A reference to a document. The row goes when the document does."""
    reference = ForeignKey("documents.number", ondelete="CASCADE")
    return Column("document", Serial, reference, primary_key=primary_key, nullable=False, autoincrement=False)


def words_column(words_of: Callable[[Mapping[str, Any]], str]) -> Column[str]:
    """What full-text search reads. It is made from each row as that is inserted."""
    return Column("words", Code, default=lambda context: words_of(context.get_current_parameters()))


documents = Table(
    "documents",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("key", Code, nullable=False, unique=True),
    Column("id", Text),
    Column("date", Code),
    Column("url", Text),
    Column("outlet", Text),
    Column("language", Code, nullable=False),
    Column("title", Text, nullable=False),
    Column("meta", JSON, nullable=False),
    # Last, because SQLite reads through a row to reach a later column.
    Column("text", Text, nullable=False),
    Column("parses", JSON(none_as_null=True)),
    words_column(lambda row: indexed(f"{row['title']}\n{row['text']}", row["language"])),
    Index("documents_by_date", "date", "key", "language"),
    Index("documents_by_outlet", "outlet", "date", "language", "number"),
    Index("documents_by_id", "id"),
    sqlite_autoincrement=True,
)

UNCLUSTERED = text("story_id IS NULL AND state <> 'failed'")
CLUSTERED = text("story_id IS NOT NULL")
LEASED = text("lease IS NOT NULL")
EXPLAINED = text("reason IS NOT NULL")

# Apart from `documents`, so that a change of state does not write the article again.
progress = Table(
    "progress",
    metadata,
    document_column(primary_key=True),
    Column("key", Code, nullable=False),
    Column("language", Code, nullable=False),
    Column("size", Integer, nullable=False),
    Column("accepted", Double, nullable=False),
    # The sequence: live documents (lane 0) by arrival, ahead of a backfill (lane 1) by date and key.
    Column("lane", Integer, nullable=False),
    Column("position", Double, nullable=False),
    Column("state", Code, nullable=False),
    Column("generation", Integer, nullable=False, server_default="0"),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("reason", Text),
    Column("lease", Code),
    Column("leased_until", Double),
    Column("story_id", BigInteger),
    # Its text has gone, so its reports could not be made again.
    Column("pruned", Boolean, nullable=False, server_default=false()),
    Index("progress_by_state", "state", "lane", "position", "key"),
    # Partial, or SQLite would walk it, and not the next, to find what is unclustered.
    Index("progress_by_story", "story_id", sqlite_where=CLUSTERED, postgresql_where=CLUSTERED),
    Index("progress_leased", "lease", sqlite_where=LEASED, postgresql_where=LEASED),
    Index("progress_explained", "state", sqlite_where=EXPLAINED, postgresql_where=EXPLAINED),
    Index(
        "progress_unclustered",
        *("language", "lane", "position", "key"),
        sqlite_where=UNCLUSTERED,
        postgresql_where=UNCLUSTERED,
    ),
)

annotations = Table(
    "annotations",
    metadata,
    document_column(primary_key=True),
    Column("features", LargeBinary, nullable=False),
)

trees = Table(
    "trees",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("tree", Text, nullable=False),
)

# Which sentences of a document were parsed, and so which trees are shared.
parsed_sentences = Table(
    "parsed_sentences",
    metadata,
    document_column(primary_key=True),
    Column("sentence_number", Integer, primary_key=True, autoincrement=False),
    Column("tree", LargeBinary, ForeignKey("trees.key"), nullable=False, index=True),
    sqlite_with_rowid=False,
)

rejections = Table(
    "rejections",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("input", Text, nullable=False, index=True),
    Column("origin", Text, nullable=False),
    Column("line", BigInteger),
    Column("reason", Text, nullable=False),
    Column("harmless", Boolean, nullable=False),
    Column("input_number", Serial, index=True),  # Its row in `inputs`. A feed has none.
)

# What the database remembers about itself, such as its dictionaries.
facts = Table(
    "facts",
    metadata,
    Column("name", Code, primary_key=True),
    Column("value", JSON, nullable=False),
)
