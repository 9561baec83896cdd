"""Finds events that may be one happening, for a person to look at. The coder's merging has kept them apart."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from ..lexicon.verbs.codes import VIOLENT

COMPARED = ("id", "date", "source", "target", "code", "place_country", "geonames_id", "place_precision", "killed")
"""The columns that are needed, beside `reports`."""


def find_twins(rows: Sequence[Any]) -> dict[str, str]:
    """For each likely duplicate, the better supported event: one alike, within a day, and not in another town."""
    first: dict[tuple[Any, ...], Any] = {}
    twins = {}
    for row in sorted((row for row in rows if len(row.date or "") == 10), key=lambda row: (-row.reports, row.id)):
        day, town, signs = date.fromisoformat(row.date).toordinal(), _town(row), _signs(row)
        for other in filter(None, (first.get((sign, day + gap)) for gap in (0, -1, 1) for sign in signs)):
            if _town(other) in (town, None) or town is None:
                twins[row.id] = other.id
                break
        for sign in signs:
            first.setdefault((sign, day), row)
    return twins


def _town(row: Any) -> int | None:
    return row.geonames_id if row.place_precision == "city" else None


def _signs(row: Any) -> list[tuple[Any, ...]]:
    """What two accounts of one happening are likely to share."""
    is_violent = row.code.startswith(VIOLENT)
    signs: list[tuple[Any, ...]] = []
    if row.source and row.target:
        signs.append((is_violent or row.code[:2], row.source, row.target))
    if is_violent and _town(row):
        signs.append(("town", _town(row)))
    if is_violent and (row.killed or 0) > 1:
        signs.append(("killed", row.place_country, row.killed))
    return signs
