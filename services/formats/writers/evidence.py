"""Rows as the other coders' layouts want them: with the reports behind them, and mutual ones in both directions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from sqlalchemy import func, select

from ...core.store.database import Store
from ...core.store.event_tables import reports
from ...core.store.schema import documents
from ...query.filters import Filters
from ...query.joins import among, snapshot
from ...query.reading import passing_directions
from .table import Row, Table, batches

SIDES = ("source", "source_name", "target", "target_name")
_SWAPPED = {
    f"{one}{part}": f"{other}{part}"
    for one, other in (("source", "target"), ("target", "source"))
    for part in ("", "_name", "_text")
}
_EVIDENCE = select(
    *(reports.c[name] for name in ("event_id", "source", "target", "sentence_number", "issues")),
    *(reports.c[f"{part}_text"] for part in ("source", "target", "trigger")),
    func.coalesce(documents.c.id, documents.c.key).label("document_id"),
    *(documents.c.key.label("document_key"), documents.c.date.label("published")),
    *(documents.c.url, documents.c.outlet),
).join_from(reports, documents)
_NAMES = list(_EVIDENCE.selected_columns.keys())


def with_evidence(store: Store, table: Table, filters: Filters) -> Table:
    """Each row with its `evidence`, earliest first. Of a mutual row, each direction that passes the filters."""
    if table.kind == "reports":
        rows = (row | {"evidence": [row]} for row in _reports_both_ways(table.rows))
    else:
        rows = (way for event in _events_with_evidence(store, table.rows) for way in _event_both_ways(event))
    passing, sides = passing_directions(store, table.kind, filters), itemgetter(*SIDES)
    return replace(table, rows=(row for row in rows if passing is None or not row["mutual"] or sides(row) in passing))


def _events_with_evidence(store: Store, events: Iterable[Row]) -> Iterator[Row]:
    query = _EVIDENCE.order_by(documents.c.date.nulls_last(), documents.c.key, reports.c.number)
    for batch in batches(events):
        evidence = defaultdict(list)
        with snapshot(store) as connection:
            chosen = among(connection, reports.c.event_id, [row["id"] for row in batch])
            for report in connection.execute(query.where(chosen)).all():
                evidence[report.event_id].append(dict(zip(_NAMES, report, strict=True)))
        for row in batch:
            row["evidence"] = evidence[row["id"]]
            if row["evidence"] or not row["reports"]:  # Else it was deleted a moment ago.
                yield row


def _event_both_ways(event: Row) -> Iterator[Row]:
    """The words for each side come from reports, which may tell a mutual event either way round."""
    if not event["mutual"]:
        yield event
        return
    evidence = [_swapped(report) if _is_opposite(report, event) else report for report in event["evidence"]]
    yield event | {"evidence": evidence}
    if _has_two_sides(event):
        yield _swapped(event) | {"evidence": list(map(_swapped, evidence)), "reversed": True}


def _reports_both_ways(rows: Iterable[Row]) -> Iterator[Row]:
    """The other direction is added only where the sentence did not give it too."""
    identity = itemgetter("sentence_number", "event_id", "source", "target")
    for _, group in groupby(rows, itemgetter("document_key")):
        own = list(group)
        stored = set(map(identity, own))
        for report in own:
            yield report
            if report["mutual"] and _has_two_sides(report) and identity(other := _swapped(report)) not in stored:
                yield other


def _has_two_sides(row: Row) -> bool:
    return bool(row["source"] and row["target"] and row["source"] != row["target"])


def _is_opposite(report: Row, event: Row) -> bool:
    straight = (report["source"] == event["source"]) + (report["target"] == event["target"])
    return bool((report["source"] == event["target"]) + (report["target"] == event["source"]) > straight)


def _swapped(row: Row) -> Row:
    return row | {name: row[other] for name, other in _SWAPPED.items() if other in row}
