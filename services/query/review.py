"""Events in the order in which reviewing them pays: those that are doubtful and that matter come first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, case, func, select

from ..core.records import NUMBERS
from ..core.store.correction_tables import Act, corrections
from ..core.store.database import Store, chunks, rows_in
from ..core.store.event_tables import events, reports
from ..core.store.schema import documents
from .duplicates import COMPARED, find_twins
from .filters import Count, Filters
from .joins import snapshot
from .kinds import EVENTS, Row
from .paging import Page, decode_cursor, encode_cursor, load_rows
from .selection import Selection

DECISIONS = ("keep", "drop", "same_as", "take_out")
EDITABLE = (
    *("date", "source", "code", "target", "place", "place_country", *NUMBERS),
    *("source_name", "target_name", "mutual", "crime", "lat", "lon", "headline", "url"),
)
SHOWN = ("date", "source", "code", "label", "target", "place", "place_country", *NUMBERS, "confidence", "reports")
FIELDS = [
    *("id", "why", *SHOWN, "headline", "evidence", "maybe_same_as"),
    *(*DECISIONS, *(f"new_{name}" for name in EDITABLE), "note", "url", "found_at"),
]
MOST_SENTENCES = 5
DOUBTFUL, MANY_DEAD = 0.5, 5
DUPLICATE_DOUBT = 0.5

_DEAD = case(*((events.c.killed >= least, worth) for least, worth in ((100, 15), (25, 10), (5, 6), (1, 3))), else_=0)
_STAKE = 1 + _DEAD + case((events.c.quad_class == 4, 1), else_=0)
_DISPUTED = events.c.killed_low != events.c.killed_high
_DOUBT = 1.05 - func.coalesce(events.c.confidence, DOUBTFUL) + case((_DISPUTED, 0.3), else_=0.0)
_EVIDENCE = (
    select(*reports.c["event_id", "sentence_number", "trigger_start", "sentence"], documents.c.key)
    .join_from(reports, documents)
    .order_by(reports.c.confidence.desc().nulls_last(), documents.c.key, reports.c.number)
)


class Turn(NamedTuple):
    id: str
    twin: str | None
    """A better supported event that this one may repeat."""
    is_reviewed: bool


def queue(connection: Connection, filters: Filters, among: int | None = None) -> list[Turn]:
    """By doubt times stake, and those that a person has seen to last.

    With `among`, only about so many of the most pressing are read, and duplicates are looked for among those.
    """
    decided = select(corrections.c.event_id).where(corrections.c.action != Act.TAKE_OUT).distinct()
    reviewed = set(connection.scalars(decided))
    columns = (*events.c[*COMPARED, "reports"], _STAKE.label("stake"), _DOUBT.label("doubt"))
    query = Selection(connection, EVENTS, filters).select(*columns)
    if among:
        query = query.order_by((_STAKE * _DOUBT).desc(), events.c.id).limit(among + len(reviewed))
    rows = connection.execute(query).all()
    twins = find_twins(rows)

    def urgency(row: Any) -> tuple[bool, float, int, str]:
        doubt = float(row.doubt) + DUPLICATE_DOUBT * (row.id in twins)
        return row.id in reviewed, -round(row.stake * doubt, 6), -(row.killed or 0), row.id

    return [Turn(row.id, twins.get(row.id), row.id in reviewed) for row in sorted(rows, key=urgency)]


def reasons(event: Row, turn: Turn) -> list[str]:
    """Why an event is where it is in the queue."""
    confidence, killed = event["confidence"], event["killed"] or 0
    told = {
        "reviewed": turn.is_reviewed,
        "low confidence": confidence is not None and confidence < DOUBTFUL,
        "many dead": killed >= MANY_DEAD,
        "tolls differ": event["killed_low"] != event["killed_high"],
        "likely duplicate": turn.twin is not None,
    }
    return [reason for reason, holds in told.items() if holds]


def review_rows(store: Store, filters: Filters) -> Iterator[Row]:
    """The rows of a sheet to fill in, from one snapshot."""
    with snapshot(store) as connection:
        yield from _sheet_rows(connection, queue(connection, filters))


def review_page(
    store: Store, filters: Filters, *, limit: int = 100, cursor: str | None = None, count: bool = True
) -> Page:
    """The order changes with each correction, so a cursor is only a place in the queue."""
    (start,) = decode_cursor(cursor, tuple[Count]) if cursor else (0,)
    with snapshot(store) as connection:
        turns, end = queue(connection, filters), start + limit
        items = list(_sheet_rows(connection, turns[start:end]))
    return Page(items, len(turns), encode_cursor([end]) if end < len(turns) else None)


def with_evidence(connection: Connection, ids: Sequence[str]) -> Iterator[Row]:
    """These events, each with its surest sentences as `evidence`, and the place of the first as `found_at`."""
    for part in chunks(ids):
        told = defaultdict(list)
        for report in rows_in(connection, _EVIDENCE, reports.c.event_id, part):
            told[report.event_id].append(report)
        for event in load_rows(connection, EVENTS, list(part)):
            own = told[event["id"]]
            yield event | {"evidence": _evidence(own), "found_at": locator(own[0]) if own else None}


def _sheet_rows(connection: Connection, turns: Sequence[Turn]) -> Iterator[Row]:
    blank = dict.fromkeys(FIELDS)
    for turn, event in zip(turns, with_evidence(connection, [turn.id for turn in turns]), strict=True):
        shown = {name: event[name] for name in ("id", *SHOWN, "headline", "evidence", "url", "found_at")}
        yield blank | shown | {"why": ", ".join(reasons(event, turn)) or None, "maybe_same_as": turn.twin}


def locator(report: Any) -> str:
    """Where a report's trigger is, which no recoding changes."""
    return f"{report.key}:{report.sentence_number}:{report.trigger_start}"


def _evidence(told: Sequence[Any]) -> str | None:
    """The surest sentences, each after the tag that `take_out` takes."""
    lines = dict.fromkeys(f"[{report.key[:8]}:{report.sentence_number}] {report.sentence}" for report in told)
    return "\n".join(list(lines)[:MOST_SENTENCES]) or None
