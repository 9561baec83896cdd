"""The fields of documents, reports and events, and the order in which they come."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, Table, func, select

from ..core.cameo import action
from ..core.records import NUMBERS
from ..core.store.event_tables import PLACE, events, reports
from ..core.store.own_codes import stored_codes
from ..core.store.schema import documents, progress
from .conditions import Column, Condition
from .joins import joined

Row = dict[str, Any]

EVIDENCE = tuple(f"{part}_{item}" for part in ("source", "target", "trigger") for item in ("text", "start", "end"))
DETAILS = ("confidence", "source_name", "target_name", *NUMBERS, "mutual", "crime")
SCALES = ("label", "root", "quad_class", "goldstein", "penta", "plover")


@dataclass(frozen=True, eq=False)
class Kind:
    tables: tuple[Table, ...]
    """Those of which a row has exactly one row."""
    columns: Mapping[str, Column]
    identity: Column
    date: Column
    """What `since` and `until` are about. A list of pages runs by this and then by `ties`, newest first."""
    ties: tuple[Column, ...]
    order: tuple[Column, ...]
    """That of an export. It depends on the documents alone, and not on how they were batched."""
    coded: Table
    """Whose actors, codes and places the filters are about. A report's can differ from its event's."""
    own_ties: tuple[Column, ...] = ()
    """The values of `ties` from the identity's own table, where they are not all in it."""

    @property
    def home(self) -> Table:
        """The table that holds the date."""
        return self.tables[0]

    def by_identity(self, condition: Condition) -> Select[Any]:
        """The identity and then the columns of the rows that a condition on the identity's own table finds."""
        source = joined(self.identity.table, self.tables)
        return select(self.identity.label("identity"), *self.columns.values()).select_from(source).where(condition)

    @property
    def fields(self) -> list[str]:
        names = list(self.columns)
        if "code" in names:
            names[names.index("code") + 1 : 0] = SCALES
        return names

    def shaper(self, connection: Connection) -> Callable[[Any], Row]:
        """Makes a dict of a row from the database."""
        fields = self.fields
        if "code" not in fields:
            return lambda row: dict(zip(fields, row, strict=True))
        at, own = fields.index("code"), stored_codes(connection)
        described = cache(lambda code: tuple(getattr(action(code, own), name) for name in ("code", *SCALES)))
        return lambda row: dict(zip(fields, row[:at] + described(row[at]) + row[at + 1 :], strict=True))


def _of(table: Table, *names: str) -> dict[str, Column]:
    return {name: table.c[name] for name in names}


def _commonest_story() -> Column:
    own, state = reports.alias("own"), progress.alias("own_progress")
    return (
        select(state.c.story_id)
        .join_from(own, state, own.c.document == state.c.document)
        .where(own.c.event_id == events.c.id, state.c.story_id.is_not(None))
        .group_by(state.c.story_id)
        .order_by(func.count().desc(), state.c.story_id)
        .limit(1)
        .scalar_subquery()
    )


_DOCUMENT_ID = func.coalesce(documents.c.id, documents.c.key)

DOCUMENTS = Kind(
    tables=(documents, progress),
    columns={
        "id": _DOCUMENT_ID,
        **_of(documents, "key", "title", "text", "date", "url", "outlet", "language", "meta"),
        **_of(progress, "state", "reason", "story_id"),
    },
    identity=documents.c.number,
    date=documents.c.date,
    ties=(documents.c.key,),
    order=(documents.c.date.nulls_last(), documents.c.key),
    coded=reports,
)

REPORTS = Kind(
    tables=(events, reports, documents, progress),
    columns={
        "document_id": _DOCUMENT_ID,
        "document_key": documents.c.key,
        **_of(documents, "outlet", "url"),
        "published": documents.c.date,
        **_of(reports, "event_id", "date", "date_precision", "source", "target", "code", *PLACE),
        **_of(reports, "sentence_number", "sentence", *EVIDENCE, "rule", "issues"),
        **_of(progress, "story_id"),
        **_of(reports, *DETAILS),
    },
    identity=reports.c.number,
    date=events.c.date,
    ties=(events.c.id, reports.c.number),
    own_ties=(reports.c.event_id, reports.c.number),
    order=(*DOCUMENTS.order, reports.c.number),
    coded=reports,
)

EVENTS = Kind(
    tables=(events,),
    columns={
        **_of(events, "id", "date", "date_precision", "source", "target", "code", *PLACE),
        **_of(events, "reports", "documents", "outlets", "independent"),
        "story_id": _commonest_story(),
        **_of(events, *DETAILS, "killed_low", "killed_high", "headline", "url", "corrected"),
    },
    identity=events.c.id,
    date=events.c.date,
    ties=(events.c.id,),
    order=(events.c.date.nulls_last(), events.c.id),
    coded=events,
)

KINDS: Mapping[str, Kind] = {"documents": DOCUMENTS, "reports": REPORTS, "events": EVENTS}
