"""Stores reports, and keeps each event equal to the sum of its reports, in whatever order they came."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ..records import Report
from .corrected import follow_evidence
from .database import chunks, lock, rows_in
from .event_rows import ACCOUNTS, replace_rows
from .event_sums import add_up
from .event_tables import events, reports

_EVENTS = (reports.c.event_id, reports.c.coded_event)


def replace_reports(
    connection: Connection, coded: Mapping[int, Sequence[Report]], merged: Mapping[str, str] | None = None
) -> None:
    """Put these reports in place of each document's old ones. Call it last: other coders wait until the commit.

    A report's `event_id` names its happening within its article, and is stored as `happening`. `merged` gives the event
    of each happening, new or stored, that has just joined or left one. Any other new happening is an event by itself.
    People's corrections are then applied again to whatever has changed.
    """
    merged = merged or {}
    rows = [{"document": number, **msgspec.structs.asdict(report)} for number in coded for report in coded[number]]
    for row in rows:
        row["happening"] = row["event_id"]
        row["event_id"] = row["coded_event"] = merged.get(row["happening"], row["happening"])
    touched = {row["event_id"] for row in rows}
    lock(connection, "events")  # Whoever has it next sees this transaction's reports.
    for part in chunks(list(coded)):
        old = connection.execute(delete(reports).where(reports.c.document.in_(part)).returning(*_EVENTS))
        touched.update(event_id for ids in old for event_id in ids)
    touched |= _move(connection, merged)
    if rows:
        connection.execute(insert(reports), rows)
    if touched:
        _refresh(connection, touched - follow_evidence(connection, list(coded), touched))


def _move(connection: Connection, merged: Mapping[str, str]) -> set[str]:
    """Returns the events that lost or gained stored reports."""
    before = rows_in(connection, select(reports.c.happening, *_EVENTS), reports.c.happening, merged)
    moves = [{"moved": happening, "to": merged[happening]} for happening in sorted({row.happening for row in before})]
    if moves:
        statement = update(reports).where(reports.c.happening == bindparam("moved"))
        connection.execute(
            statement.values(event_id=bindparam("to"), coded_event=bindparam("to"), dropped=False), moves
        )
    return {event_id for row in before for event_id in (row.event_id, row.coded_event, merged[row.happening])}


def _refresh(connection: Connection, ids: Collection[str]) -> None:
    """Add these events up again from their reports. One that has none left goes."""
    for part in chunks(sorted(ids)):
        accounts = defaultdict(list)
        for report in rows_in(connection, ACCOUNTS, reports.c.event_id, part):
            accounts[report.event_id].append(report)
        replace_rows(connection, events, part, [add_up(group) for group in accounts.values()])
