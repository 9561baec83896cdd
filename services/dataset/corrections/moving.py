"""Carries corrections from one database to another, where they find their evidence anew."""

from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Row, case, insert, select

from ...core.likeness import mark
from ...core.store.anchors import Likeness, reattach
from ...core.store.corrected import settle
from ...core.store.correction_tables import Act, Standing, anchors, corrections
from ...core.store.database import lock
from ...core.store.schema import documents

Record = TypeVar("Record")


class Anchor(msgspec.Struct):
    side: int
    part: int
    document_key: str | None
    likeness: Likeness | None
    added_by: int | None
    """For an event that a person added, the number of that correction."""


class Correction(msgspec.Struct):
    number: int
    action: Act
    changes: dict[str, Any]
    note: str | None
    created: float
    undone: float | None
    seen_id: str
    seen: str
    anchors: list[Anchor] = []


def dump_corrections(connection: Connection) -> list[Correction]:
    """Call it in a `snapshot`."""
    rows = connection.execute(select(corrections).order_by(corrections.c.number))
    made = {row.number: _as(Correction, row) for row in rows}
    added_by = case((anchors.c.document_key.is_(None), -anchors.c.report)).label("added_by")
    for row in connection.execute(select(anchors, added_by).order_by(anchors.c.position)):
        made[row.correction].anchors.append(_as(Anchor, row))
    return list(made.values())


def load_corrections(connection: Connection, made: list[Correction]) -> None:
    """Into a database that has none."""
    if not made:
        return
    lock(connection, "events")
    own = [name for name in Correction.__struct_fields__ if name != "anchors"]
    rows = [{name: getattr(each, name) for name in own} | {"state": Standing.ORPHANED} for each in made]
    connection.execute(insert(corrections), rows)
    placed = [_row(each.number, at, anchor) for each in made for at, anchor in enumerate(each.anchors)]
    connection.execute(insert(anchors), placed)
    reattach(connection, connection.scalars(select(documents.c.number)).all())
    settle(connection, [each.number for each in made])


def _as(kind: type[Record], row: Row[Any]) -> Record:
    return msgspec.convert(dict(zip(map(str, row._fields), row, strict=True)), kind)


def _row(number: int, position: int, anchor: Anchor) -> dict[str, Any]:
    return {
        **{name: getattr(anchor, name) for name in ("side", "part", "document_key", "likeness")},
        "correction": number,
        "position": position,
        "mark": mark(anchor.document_key) if anchor.document_key else None,
        "report": -anchor.added_by if anchor.added_by else None,
    }
