"""Keeps the events equal to the coder's with people's corrections applied, as either of the two changes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from .anchors import reattach
from .correction_tables import Act, Standing, anchors, corrections, uncorrected_events
from .database import rows_in
from .event_rows import ACCOUNTS, replace_rows
from .event_sums import add_up
from .event_tables import events, reports
from .regrouping import Correction, Group, regroup

Row = dict[str, Any]

UNREPORTED: Mapping[str, Any] = {
    **dict.fromkeys(events.c.keys()),
    **dict.fromkeys(("reports", "documents", "outlets", "independent"), 0),
    **dict.fromkeys(("mutual", "crime"), False),
}
_MEMBERS = ACCOUNTS.add_columns(*reports.c["number", "happening", "coded_event", "dropped", "sentence_number"])


def follow_evidence(connection: Connection, documents: Collection[int], touched: Collection[str]) -> set[str]:
    """Call it when the reports of these documents and events have changed. Returns the events that it has seen to."""
    if connection.scalar(select(anchors.c.correction).limit(1)) is None:
        return set()
    anchored = select(reports.c.coded_event).join(anchors, anchors.c.report == reports.c.number)
    shadowed = select(uncorrected_events.c.id)
    concerned = [
        *rows_in(connection, anchored, reports.c.coded_event, touched),
        *rows_in(connection, shadowed, uncorrected_events.c.id, touched),
    ]
    return settle(connection, reattach(connection, documents), {event_id for (event_id,) in concerned})


def settle(connection: Connection, numbers: Collection[int], coded: Collection[str] = ()) -> set[str]:
    """Work out afresh all that these corrections and these events of the coder's are tied to. Hold the lock `events`.

    Returns the ids of those events, and of what they have become.
    """
    members, tied, coded = _tied_to(connection, set(numbers), set(coded))
    made = sorted(rows_in(connection, select(corrections), corrections.c.number, tied), key=lambda row: row.number)
    groups = regroup(members, [_correction(row, tied[row.number]) for row in made if row.undone is None])
    by_coder = defaultdict(list)
    for report in members:
        by_coder[report.coded_event].append(report)
    uncorrected = {event_id: add_up(own) | {"id": event_id} for event_id, own in by_coder.items()}
    old = {*coded, *(report.event_id for report in members), *(row.event_id for row in made if row.event_id)}
    replace_rows(connection, events, old, [_row(group, uncorrected) for group in groups if not group.has(Act.DROP)])
    replace_rows(connection, uncorrected_events, coded, list(uncorrected.values()))
    _store_members(connection, groups)
    _store_standing(connection, made, groups)
    return {*coded, *(group.id for group in groups)}


def _tied_to(
    connection: Connection, numbers: set[int], coded: set[str]
) -> tuple[list[Any], dict[int, list[Any]], set[str]]:
    """Goes from corrections to the coder's events and back, to the end: the reports, the anchors, and those events."""
    members: list[Any] = []
    tied: dict[int, list[Any]] = defaultdict(list)
    seen: set[str] = set()
    held = select(*anchors.c["correction", "position", "side", "part", "report"], reports.c.coded_event)
    held = held.outerjoin(reports, anchors.c.report == reports.c.number)
    while numbers or coded:
        found = rows_in(connection, held, anchors.c.correction, numbers)
        for anchor in found:
            tied[anchor.correction].append(anchor)
        coded = {*coded, *(anchor.coded_event for anchor in found if anchor.coded_event)} - seen
        more = rows_in(connection, _MEMBERS, reports.c.coded_event, coded)
        members += more
        seen |= coded
        reached = {*(report.number for report in more), *(anchor.report for anchor in found if anchor.report)}
        standing_on = rows_in(connection, select(anchors.c.correction), anchors.c.report, reached)
        numbers, coded = {number for (number,) in standing_on} - tied.keys(), set()
    return members, tied, seen


def _correction(row: Any, own: Sequence[Any]) -> Correction:
    parts: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for anchor in sorted(own, key=lambda anchor: anchor.position):
        parts[anchor.side][anchor.part].append(anchor.report)
    return Correction(row.number, row.action, row.changes, row.seen_id, {s: list(parts[s].values()) for s in parts})


def _row(group: Group, uncorrected: Mapping[str, Row]) -> Row:
    """Of two corrections to one field, the later wins."""
    own = uncorrected.get(group.id, UNREPORTED)
    is_whole = own["reports"] == len(group.reports) and all(r.coded_event == group.id for r in group.reports)
    row = dict(own if is_whole else add_up(group.reports) if group.reports else UNREPORTED)
    for correction in sorted(group.corrections, key=lambda correction: correction.number):
        row |= correction.changes
    corrected = not is_whole or any(correction.action != Act.KEEP for correction in group.corrections)
    return row | {"id": group.id, "corrected": corrected}


def _store_members(connection: Connection, groups: Sequence[Group]) -> None:
    moved = [
        {"own": report.number, "event_id": group.id, "dropped": dropped}
        for group in groups
        for dropped in [group.has(Act.DROP)]
        for report in group.reports
        if (report.event_id, report.dropped) != (group.id, dropped)
    ]
    if moved:
        connection.execute(update(reports).where(reports.c.number == bindparam("own")), moved)


def _store_standing(connection: Connection, made: Sequence[Any], groups: Sequence[Group]) -> None:
    event_of = {correction.number: group.id for group in groups for correction in group.corrections}
    changed = []
    for row in made:
        event_id = event_of.get(row.number)
        state = Standing.APPLIED if event_id else Standing.ORPHANED if row.undone is None else Standing.UNDONE
        if (row.state, row.event_id) != (state, event_id):
            changed.append({"own": row.number, "state": state, "event_id": event_id})
    if changed:
        connection.execute(update(corrections).where(corrections.c.number == bindparam("own")), changed)
