"""Reads what a person asks for: rows of a sheet, of a DataFrame or of a request, all with the same columns."""

import difflib
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from ...core.errors import InputError
from ...formats.columns import plain_name
from ...formats.document import safe
from ...query.review import DECISIONS, EDITABLE
from ..sheets import Filled, cell_text, read_rows, yes_or_no
from .values import LONGEST, Changes, read_values

COLUMNS = ("id", *DECISIONS, *(f"new_{name}" for name in EDITABLE), "note", "found_at")
_BY_PLAIN_NAME = {plain_name(name): name for name in COLUMNS} | {"notes": "note"}
_ASKING = {plain_name(name) for name in COLUMNS} - {"id", "note", "foundat"}
_TICKS = ("x", "✓", "✔")


class Asked(msgspec.Struct, frozen=True, kw_only=True):
    """One row. With no `id`, it adds an event."""

    id: str
    keep: bool
    drop: bool
    same_as: str
    take_out: list[str]
    values: Changes
    note: str | None
    found_at: str
    """Where the event's evidence was when the sheet was written, in case its id has changed since."""


def read_sheet(path: Path) -> Filled:
    rows = read_rows(path, lambda names: not _ASKING.isdisjoint(names) or _is_misspelt(names))
    if rows is None:
        raise InputError(
            f"{path} has none of the columns {', '.join(DECISIONS)} or new_FIELD. "
            "Give a sheet from `eventmill export review`, as XLSX or CSV."
        )
    if rows and not any("id" in map(plain_name, row) for row in rows.values()):
        raise InputError(f"{path} has no column `id`. It needs one, even if all its rows add events.")
    return rows


def numbered(rows: Any, last: Mapping[str, Any]) -> dict[int, Mapping[str, Any]]:
    """The rows of a DataFrame, some dicts or one, and then `last` if it has anything."""
    listed = rows.to_dict("records") if hasattr(rows, "itertuples") else [rows] if isinstance(rows, Mapping) else rows
    listed = list(listed) if isinstance(listed, Iterable) else [listed]
    if not all(isinstance(row, Mapping) for row in listed):
        raise InputError("Corrections are a file, a DataFrame, or dicts with the columns of a review sheet.")
    if unknown := last.keys() - set(COLUMNS):
        raise InputError(f"A correction has no {min(unknown)}. It takes {', '.join(COLUMNS)}.")
    return dict(enumerate([*listed, last] if last else listed, 1))


def read_row(row: Mapping[str, Any]) -> Asked | None:
    """None if it asks for nothing. Only filled cells count, and columns that are not ours are passed over."""
    cells = {own: safe(text) for name, own in _columns(tuple(row)).items() if (text := cell_text(row[name]))}
    values = read_values({name.removeprefix("new_"): cells[name] for name in cells if name.startswith("new_")})
    keep, drop = (_is_ticked(name, cells.get(name)) for name in ("keep", "drop"))
    if not (keep or drop or values or cells.keys() & {"same_as", "take_out"}):
        return None
    if drop and (keep or "same_as" in cells):
        raise InputError(f"it has both drop and {'keep' if keep else 'same_as'}. Empty one of them")
    if "id" not in cells and (drop or cells.keys() & {"same_as", "take_out", "found_at"} or "code" not in values):
        raise InputError("it has no id. Put that back, or to add an event give only new_code and other new_ values")
    if len(cells.get("note", "")) > LONGEST:
        raise InputError(f"its note has over {LONGEST:,} characters. Shorten it")
    return Asked(
        **{name: cells.get(name, "") for name in ("id", "same_as", "found_at")},
        keep=keep,
        drop=drop,
        take_out=cells.get("take_out", "").translate(str.maketrans(",;[]", "    ")).split(),
        values=values,
        note=cells.get("note"),
    )


@lru_cache(maxsize=64)
def _columns(names: tuple[str, ...]) -> dict[str, str]:
    """Our name for each column that is ours. A misspelt `new_` column is refused, since its cells would be lost."""
    for name in names:
        if str(name).strip().lower().startswith(("new_", "new ")) and plain_name(name) not in _BY_PLAIN_NAME:
            close = difflib.get_close_matches(name, COLUMNS, n=1, cutoff=0.8)
            cure = f"Did you mean {close[0]}?" if close else f"The fields are {', '.join(EDITABLE)}"
            raise InputError(f"the column {name[:60]} names no field that can be corrected. {cure}")
    return {name: _BY_PLAIN_NAME[plain_name(name)] for name in names if plain_name(name) in _BY_PLAIN_NAME}


def _is_misspelt(names: Collection[str]) -> bool:
    return "id" in names and any(name.startswith("new") for name in names)


def _is_ticked(name: str, text: str | None) -> bool:
    answer = text is not None and (text.lower() in (name, *_TICKS) or yes_or_no(text))
    if answer is None:
        raise InputError(f"{name} is {(text or '')[:60]!r}. Write yes, or leave it empty")
    return answer
