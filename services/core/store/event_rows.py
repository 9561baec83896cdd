"""Reads what events are added up from, and writes their rows."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table, delete, select

from ..cameo import action
from .database import chunks, upsert
from .event_sums import ADDED_UP
from .event_tables import reports
from .own_codes import stored_codes
from .schema import documents

ACCOUNTS = select(
    *(reports.c[name] for name in ADDED_UP),
    *(documents.c[name] for name in ("outlet", "title", "url", "key")),
    documents.c.date.label("published"),
).join_from(reports, documents)


def replace_rows(connection: Connection, table: Table, old: Collection[str], rows: Sequence[Mapping[str, Any]]) -> None:
    """Store these events with their codes' scales, and remove those of the `old` ids that are not among them."""
    for part in chunks(sorted(set(old) - {row["id"] for row in rows})):
        connection.execute(delete(table).where(table.c.id.in_(part)))
    if rows:
        own = stored_codes(connection)
        known = {code: action(code, own) for code in {row["code"] for row in rows}}
        scales = {code: {"quad_class": each.quad_class, "goldstein": each.goldstein} for code, each in known.items()}
        rows = [{**row, **scales[row["code"]]} for row in rows]
        statement = upsert(connection, table)
        changed = {name: statement.excluded[name] for name in rows[0] if name != "id"}
        connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=changed), rows)
