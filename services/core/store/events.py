"""Stores reports, and keeps each event equal to the sum of its reports, in whatever order they came."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from ..records import Report
from .database import chunks, lock, upsert
from .event_sums import ADDED_UP, add_up
from .event_tables import events, reports
from .schema import documents


def replace_reports(
    connection: Connection, coded: Mapping[int, Sequence[Report]], merged: Mapping[str, str] | None = None
) -> None:
    """Put these reports in place of each document's old ones. Call it last: other coders wait until the commit.

    A report's `event_id` names its happening within its article, and is stored as `happening`. `merged` gives the event
    of each happening, new or stored, that has just joined or left one. Any other new happening is an event by itself.
    """
    merged = merged or {}
    rows = [{"document": number, **msgspec.structs.asdict(report)} for number in coded for report in coded[number]]
    for row in rows:
        row["happening"], row["event_id"] = row["event_id"], merged.get(row["event_id"], row["event_id"])
    touched = {row["event_id"] for row in rows}
    for part in chunks(list(coded)):
        old = delete(reports).where(reports.c.document.in_(part)).returning(reports.c.event_id)
        touched.update(connection.scalars(old))
    touched |= _move(connection, merged)
    if rows:
        connection.execute(insert(reports), rows)
    refresh_events(connection, touched)


def _move(connection: Connection, merged: Mapping[str, str]) -> set[str]:
    """Returns the events that lost or gained stored reports."""
    before = {
        happening: event_id
        for part in chunks(list(merged))
        for happening, event_id in connection.execute(
            select(reports.c.happening, reports.c.event_id).where(reports.c.happening.in_(part))
        )
    }
    if before:
        statement = update(reports).where(reports.c.happening == bindparam("moved")).values(event_id=bindparam("to"))
        connection.execute(statement, [{"moved": happening, "to": merged[happening]} for happening in before])
    return {*before.values(), *(merged[happening] for happening in before)}


def refresh_events(connection: Connection, ids: Collection[str]) -> None:
    """Add these events up again from their reports. One that has none left goes."""
    if ids:
        lock(connection, "events")  # Whoever has it next sees this transaction's reports.
    for part in chunks(sorted(ids)):
        _refresh(connection, part)


def _refresh(connection: Connection, ids: Sequence[str]) -> None:
    printed = (*(documents.c[name] for name in ("outlet", "title", "url", "key")), documents.c.date.label("published"))
    query = select(*(reports.c[name] for name in ADDED_UP), *printed).join_from(reports, documents)
    accounts = defaultdict(list)
    for report in connection.execute(query.where(reports.c.event_id.in_(ids))):
        accounts[report.event_id].append(report)
    if emptied := [event_id for event_id in ids if event_id not in accounts]:
        connection.execute(delete(events).where(events.c.id.in_(emptied)))
    if accounts:
        statement = upsert(connection, events)
        rows = [add_up(group) for group in accounts.values()]
        changed = {name: statement.excluded[name] for name in rows[0] if name != "id"}
        connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=changed), rows)
