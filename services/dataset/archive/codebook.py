"""The codebook of an archive: its files, their columns, and the event types that occur."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import select

from ...core.cameo import action
from ...core.store.database import Store
from ...core.store.event_tables import events
from ...core.store.own_codes import stored_codes
from ...formats.writers.columns import describe
from ...formats.writers.export import Written
from .tables import TABLES

OPENING = """# Codebook

The tables are CSV in UTF-8. Read `code` and `root` as text, or `042` becomes 42. An empty cell means "not told".
`manifest.json` has the hash of each file and of each input, the settings, and what was left out. `corrections.json`
ties each correction to its evidence, and `dictionaries/`, if it is there, holds the authors' own dictionaries.

`eventmill archive --verify ARCHIVE.zip` checks the files. With the articles' files after it, it also codes them again,
applies the corrections, and compares the rows.
"""


def codebook(store: Store, tables: Mapping[str, Written]) -> str:
    parts = [OPENING]
    for name, table in tables.items():
        columns = ((f"`{field}`", *describe(table.kind, field)) for field in table.fields)
        parts.append(f"## {name}\n\n{TABLES[name]} Rows: {table.rows:,}.\n")
        parts.append(_table(("Column", "Type", "Meaning"), columns))
    with store.read() as connection:
        own, codes = stored_codes(connection), select(events.c.code).distinct().order_by(events.c.code)
        used = [action(code, own) for code in connection.scalars(codes)]
    types = ((known.code, known.label, known.root, known.quad_class, known.goldstein) for known in used)
    parts.append("## Event types\n\nThose in the database. CAMEO's are from its manual (Schrodt and others).\n")
    return "\n".join([*parts, _table(("Code", "Label", "Root", "Quad class", "Goldstein"), types)])


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines)


def _cell(value: object) -> str:
    return "" if value is None else str(value).replace("|", "\\|").replace("<", "\\<")
