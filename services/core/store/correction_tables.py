"""The tables of people's corrections, and of what the coder alone made of the events that they touch."""

from enum import StrEnum

from sqlalchemy import JSON, BigInteger, Column, Double, ForeignKey, Index, Integer, Table, Text

from .event_tables import event_columns
from .schema import Code, Serial, metadata


class Act(StrEnum):
    KEEP = "keep"
    EDIT = "edit"
    DROP = "drop"
    MERGE = "merge"
    ADD = "add"
    TAKE_OUT = "take_out"


class Standing(StrEnum):
    APPLIED = "applied"
    ORPHANED = "orphaned"
    """Its evidence has gone. It is applied again if that comes back."""
    UNDONE = "undone"


corrections = Table(
    "corrections",
    metadata,
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("action", Code, nullable=False),
    Column("changes", JSON, nullable=False),
    Column("note", Text),
    Column("created", Double, nullable=False),
    Column("undone", Double),
    # The event as the person saw it.
    Column("seen_id", Code, nullable=False),
    Column("seen", Text, nullable=False),
    # These two follow from the reports.
    Column("state", Code, nullable=False),
    Column("event_id", Code),
    Index("corrections_by_event", "event_id"),
    Index("corrections_by_seen_id", "seen_id"),
)

# One row for each report that a correction was made on. It holds none of the article's words, and outlives it.
anchors = Table(
    "anchors",
    metadata,
    Column("correction", Serial, ForeignKey("corrections.number"), primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    # 1 for the event that a merge goes into, else 0.
    Column("side", Integer, nullable=False),
    # Of an event that people merged, each of the coder's events is a part.
    Column("part", Integer, nullable=False),
    Column("document_key", Code),
    Column("mark", BigInteger),
    Column("likeness", JSON(none_as_null=True)),
    # The report that it now stands for, if any. For an added event, minus the number of the correction that added it.
    Column("report", BigInteger),
    Index("anchors_by_mark", "mark"),
    Index("anchors_by_report", "report"),
)

uncorrected_events = Table("uncorrected_events", metadata, *event_columns())
