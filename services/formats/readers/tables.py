"""What CSV files and spreadsheets share: a header somewhere near the top, then a row an article."""

from collections.abc import Sequence
from typing import Any

from ...core.settings.inputs import InputSettings
from ..columns import SUMMARIES, check_not_events, find_columns, missing_text, plain_name

HEADER_ROWS = 30
"""How far down the header may be."""


def header_score(cells: Sequence[Any], settings: InputSettings) -> int:
    """How many fields the cells name, or 0 if they name no title or text. A lone `Description` heads notes."""
    columns = find_columns(tuple(str(cell)[:100] for cell in cells), settings.columns)
    has_text = any(plain_name(name) not in SUMMARIES for name in columns.get("text", ()))
    has_summary = "text" in columns and (columns.keys() & {"date", "url"} or settings.columns)
    return len(columns) if has_text or has_summary or "title" in columns else 0


def find_header(rows: Sequence[Sequence[Any]], settings: InputSettings) -> int:
    """The index of the header among the first rows."""
    check_not_events([str(cell)[:100] for row in rows[:1] for cell in row])
    scores = [(header_score(row, settings), sum(map(bool, row))) for row in rows]
    best = max(scores, default=(0, 0))
    if not best[0]:
        widest = rows[scores.index(best)] if rows else []
        raise missing_text(str(cell)[:100] for cell in widest if cell)
    return scores.index(best)


def column_names(header: Sequence[Any]) -> list[str]:
    """A name for every column up to the last that has one, none twice."""
    given = ["" if cell is None else str(cell).strip() for cell in header]
    while not given[-1]:
        given.pop()
    names: list[str] = []
    for number, name in enumerate(given, 1):
        names.append(name if name and name not in names else f"{name or 'column'}_{number}")
    return names


def is_empty(row: Sequence[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and (not cell or cell.isspace())) for cell in row)


def named_cells(names: list[str], row: Sequence[Any]) -> dict[str, Any]:
    """The row by column name. Cells that it lacks are empty, and those past the last name go by their number."""
    cells = dict.fromkeys(names) | dict(zip(names, row, strict=False))
    return cells | {f"column_{number}": cell for number, cell in enumerate(row[len(names) :], len(names) + 1) if cell}
