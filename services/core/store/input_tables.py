"""The tables of what was read: each input, the documents that it brought, and the records that it lost."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from .schema import Code, Serial, document_column, metadata

inputs = Table(
    "inputs",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("origin", Text, nullable=False),
    Column("name", Text, nullable=False, index=True),
    Column("path", Text),
    Column("sha256", Code, index=True),
    # Stays the same when a file's header, dates or encoding are mended.
    Column("opening", BigInteger),
    Column("documents", Integer, nullable=False),
    Column("settings", JSON),
    Column("whole", Boolean, nullable=False),
    Column("notices", JSON(none_as_null=True)),
    # Null where a release that kept no `input_documents` read it.
    Column("read", Double),
    sqlite_autoincrement=True,
)

input_documents = Table(
    "input_documents",
    metadata,
    Column("input", Serial, ForeignKey("inputs.number", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    document_column(primary_key=True),
    Index("input_documents_by_document", "document"),
    sqlite_with_rowid=False,
)

# What an input brought of an article, where another brought a later version.
earlier_versions = Table(
    "earlier_versions",
    metadata,
    Column("number", Serial, primary_key=True),
    document_column(),
    Column("input", Serial, ForeignKey("inputs.number", ondelete="CASCADE")),
    Column("content", JSON, nullable=False),
    Index("earlier_versions_by_document", "document"),
    Index("earlier_versions_by_input", "input"),
)

# The numbers of `likeness.py` for each document, and for the versions that it replaced.
marks = Table(
    "marks",
    metadata,
    Column("mark", BigInteger, primary_key=True, autoincrement=False),
    document_column(primary_key=True),
    Index("marks_by_document", "document"),
    sqlite_with_rowid=False,
)
