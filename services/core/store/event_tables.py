"""The tables of reports and of the events that they add up to."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, Table, Text, false, text

from ..records import NUMBERS
from ..search_words import indexed
from .schema import Code, Serial, document_column, metadata, words_column

PLACE = ("place", "place_region", "place_country", "place_precision", "geonames_id", "lat", "lon")
IN_A_REGION = dict.fromkeys(("sqlite_where", "postgresql_where"), text("place_region IS NOT NULL"))
FILTERED = ("source", "target", "mutual", "code", "place_country", "crime", "confidence", "killed")
"""An index that holds these can be read in place of its table, which is many times its size."""


def _happening() -> list[Column[Any]]:
    """Who did what to whom, when and where: the columns that a report and an event share."""
    return [
        *(Column(name, Code) for name in ("date", "date_precision", "source", "target")),
        Column("code", Code, nullable=False),
        *(Column(name, Code) for name in ("place", "place_region", "place_country", "place_precision")),
        Column("geonames_id", Integer),
        Column("lat", Double),
        Column("lon", Double),
        Column("confidence", Double),
        *(Column(name, Text) for name in ("source_name", "target_name")),
        *(Column(name, Integer) for name in NUMBERS),
        *(Column(name, Boolean, nullable=False, server_default=false()) for name in ("mutual", "crime")),
    ]


def _report_index(name: str, *keys: str) -> Index:
    return Index(name, *dict.fromkeys((*keys, *FILTERED, "document", "dropped", "number")))


def _event_index(name: str, *keys: str, **options: Any) -> Index:
    """Gives events in the order of the keys, with what it takes to filter them and to add them up."""
    others = ("date", "quad_class", "goldstein", "reports", "independent", "place_precision", *NUMBERS)
    return Index(name, *dict.fromkeys((*keys, *FILTERED, *others)), **options)


def event_columns() -> list[Column[Any]]:
    return [
        Column("id", Code, primary_key=True),
        *_happening(),
        *(Column(name, Integer, nullable=False) for name in ("reports", "documents", "outlets", "independent")),
        *(Column(name, Integer) for name in ("killed_low", "killed_high")),
        *(Column(name, Text) for name in ("headline", "url")),
        Column("corrected", Boolean, nullable=False, server_default=false()),
        # These two follow from the code. They are stored so that the database can add them up.
        Column("quad_class", Integer),
        Column("goldstein", Double),
    ]


def _words(part: str) -> list[Column[Any]]:
    return [Column(f"{part}_text", Text), Column(f"{part}_start", Integer), Column(f"{part}_end", Integer)]


reports = Table(
    "reports",
    metadata,
    Column("number", Serial, primary_key=True),
    document_column(),
    Column("event_id", Code, nullable=False),
    *_happening(),
    Column("sentence_number", Integer, nullable=False),
    *_words("source"),
    *_words("target"),
    *_words("trigger"),
    Column("rule", Text, nullable=False),
    Column("issues", JSON, nullable=False),
    Column("sentence", Text, nullable=False),
    # The id that its event would have if no other article told of it. So an id that was merged away is found here.
    Column("happening", Code),
    # Its event by the coder alone. `event_id` is the same unless people have corrected that.
    Column("coded_event", Code),
    # A person dropped its event, which then has no row in `events`.
    Column("dropped", Boolean, nullable=False, server_default=false()),
    words_column(lambda row: indexed(row["sentence"])),
    Index("reports_by_happening", "happening"),
    Index("reports_by_coded_event", "coded_event", "document"),
    Index("reports_by_document", "document", "event_id"),
    Index("reports_by_event", "event_id", "document", "code", "number"),
    # Each serves a filter. With the document, it also serves lists of documents and stories without the table.
    _report_index("reports_by_source", "source", "target"),
    _report_index("reports_by_target", "target", "source"),
    _report_index("reports_by_code", "code"),
    Index("reports_by_country", "place_country", "document", "dropped"),
    Index("reports_by_region", "place_region"),
    Index("reports_by_place", "place"),
    sqlite_autoincrement=True,
)

events = Table(
    "events",
    metadata,
    *event_columns(),
    _event_index("events_by_date", "date", "id"),
    _event_index("events_by_source", "source", "target", "date", "id"),
    _event_index("events_by_target", "target", "source", "date", "id"),
    _event_index("events_by_country", "place_country", "date"),
    _event_index("events_by_region", "place_region", "place_country", "date", **IN_A_REGION),
    _event_index("events_by_place", "place", "place_country", "lat", "lon"),
    _event_index("events_by_code", "code"),
)

# What merging compares. An event is a tree of these, each under an earlier one, and takes the id of its root.
happenings = Table(
    "happenings",
    metadata,
    Column("id", Code, primary_key=True),
    document_column(),
    Column("block", Code, nullable=False),
    Column("position", Code, nullable=False),
    Column("parent", Code),
    Column("event_id", Code, nullable=False),
    Column("profile", LargeBinary, nullable=False),
    Index("happenings_by_document", "document"),
    Index("happenings_by_event", "event_id"),
    Index("happenings_in_order", "block", "position"),
)

# What the gate passed of each document, with the extractor's marks, and the version of the extractor that made them.
extractions = Table(
    "extractions",
    metadata,
    document_column(primary_key=True),
    Column("extractor", Code),
    Column("sentences", LargeBinary, nullable=False),
)

# One row for each country of a region that the user has defined. The key is the name, folded.
regions = Table(
    "regions",
    metadata,
    Column("key", Code, primary_key=True),
    Column("country", Code, primary_key=True),
    Column("name", Text, nullable=False),
)

# One row for each of a document's own fields: see `meta.py`.
meta_terms = Table(
    "meta_terms",
    metadata,
    Column("term", BigInteger, primary_key=True, autoincrement=False),
    document_column(primary_key=True),
    Index("meta_terms_by_document", "document"),
    sqlite_with_rowid=False,
)
