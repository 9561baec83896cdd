"""Finds the events that some rows name, with their reports and the corrections that they have already."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select

from ...core.errors import InputError
from ...core.store.anchors import ANCHORED
from ...core.store.correction_tables import Act, Standing, anchors, corrections
from ...core.store.database import rows_in
from ...core.store.event_tables import events, reports
from ...core.store.own_codes import stored_codes
from ...core.store.schema import documents
from ...query.review import locator
from .rows import Asked

SHOWN = ("date", "source", "code", "target", "place")
_REPORTS = ANCHORED.add_columns(documents.c.id.label("document_id"))


@dataclass
class Found:
    """An event as it stands, or one that was dropped."""

    id: str
    row: Any = None
    reports: list[Any] = field(default_factory=list)
    corrections: list[Any] = field(default_factory=list)

    def has(self, action: Act) -> bool:
        return any(correction.action == action for correction in self.corrections)

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for correction in self.corrections for name, value in correction.changes.items()}


class Finder:
    """Reads all that the rows need at once, so that every row is about the events as they were before any of them."""

    def __init__(self, connection: Connection, rows: Sequence[Asked], also: Iterable[str] = ()) -> None:
        self._connection, self.own_codes = connection, stored_codes(connection)
        self._current = self._current_ids({*also, *(name for row in rows for name in (row.id, row.same_as) if name)})
        self._located = self._locate([row.found_at for row in rows if row.found_at and row.id not in self._current])
        self._events = {id: Found(id) for id in (*self._current.values(), *self._located.values())}
        self.by_document: dict[int, list[Any]] = defaultdict(list)
        """All the reports of each document that tells of those events."""
        self._load()
        self._taken_out = self._load_taken_out() if any(row.take_out for row in rows) else []

    def get(self, id: str, found_at: str = "") -> Found | None:
        current = self._current.get(id) or self._located.get(found_at)
        return self._events[current] if current else None

    def event(self, id: str, found_at: str = "") -> Found:
        if found := self.get(id, found_at):
            return found
        raise InputError(f"there is no event {id[:60]!r}. If it was recoded or deleted, export the sheet again")

    def to_take_out(self, event: Found, place: str) -> list[Any]:
        """The event's reports at `DOCUMENT[:SENTENCE[:OFFSET]]`. None if those there have been taken out already."""
        named = [report for report in event.reports if _is_at(report, place)]
        if not named and not any(_is_at(report, place) for report in self._taken_out):
            raise InputError(f"the event has no report at {place[:60]!r}. Copy the tag before one of its sentences")
        if named and len(named) == len(event.reports) and not event.has(Act.TAKE_OUT):
            raise InputError("take_out names all the reports of the event. To be rid of it, use drop")
        return named if len(named) < len(event.reports) else []

    def _current_ids(self, ids: set[str]) -> dict[str, str]:
        """An id is an event's own, or a dropped one's, or was merged away, or was an event's when it was corrected."""
        applied = select(corrections.c.seen_id, corrections.c.event_id).where(corrections.c.state == Standing.APPLIED)
        current: dict[str, str] = {}
        for query in (
            select(events.c.id, events.c.id.label("event_id")),
            select(corrections.c.event_id, corrections.c.event_id.label("own")),
            select(reports.c.happening, reports.c.event_id).order_by(reports.c.number.desc()),
            applied.order_by(corrections.c.number),
        ):
            current.update(rows_in(self._connection, query, query.selected_columns[0], ids - current.keys()))
        return current

    def _locate(self, places: Collection[str]) -> dict[str, str]:
        """The event at each place where there is exactly one."""
        there = defaultdict(set)
        for report in rows_in(self._connection, ANCHORED, documents.c.key, {p.partition(":")[0] for p in places}):
            there[locator(report)].add(report.event_id)
        return {place: min(there[place]) for place in places if len(there[place]) == 1}

    def _load(self) -> None:
        shown = select(*events.c["id", *SHOWN, "place_country"])
        for row in rows_in(self._connection, shown, events.c.id, self._events):
            self._events[row.id].row = row
        made = select(corrections).order_by(corrections.c.number)
        for row in rows_in(self._connection, made, corrections.c.event_id, self._events):
            self._events[row.event_id].corrections.append(row)
        holding = rows_in(self._connection, select(reports.c.document), reports.c.event_id, self._events)
        in_order = _REPORTS.order_by(reports.c.number)
        for report in rows_in(self._connection, in_order, reports.c.document, {number for (number,) in holding}):
            self.by_document[report.document].append(report)
            if report.event_id in self._events:
                self._events[report.event_id].reports.append(report)

    def _load_taken_out(self) -> Sequence[Any]:
        own = select(anchors.c.report).join(corrections)
        own = own.where(corrections.c.action == Act.TAKE_OUT, corrections.c.state == Standing.APPLIED)
        return self._connection.execute(_REPORTS.where(reports.c.number.in_(own))).all()


def _is_at(report: Any, place: str) -> bool:
    """A document goes by its key, the start of that, or its own id."""
    document, *numbers = place.split(":")
    is_named = report.key == document or (len(document) >= 8 and report.key.startswith(document))
    own = [str(report.sentence_number), str(report.trigger_start)]
    return place == report.document_id or (is_named and numbers == own[: len(numbers)])
