"""Takes the articles' prose out of a table, so that it can be handed to others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy import func, select

from ...core.store.database import Store
from ...core.store.schema import documents, progress
from ...core.store.story_tables import stories
from ...query.joins import among
from .table import Row, Table, batches

PROSE = ("text", "sentence", "evidence")
LONGEST_LABEL = 200
"""One of a document's own fields that is longer than this may be a part of the article."""
LABELLED = {"stories": stories.c.id, "sagas": stories.c.saga_id}
OPENING = 1_000


def without_text(store: Store, table: Table) -> Table:
    fields = [name for name in table.fields if name not in PROSE]
    withheld = [f"Article text, sentences and own fields of over {LONGEST_LABEL} characters, as asked."]
    rows: Iterable[Row] = map(_shareable, table.rows)
    if table.kind in LABELLED:
        rows = _without_openings(store, table.kind, rows)
        withheld.append("Labels that are the opening of an untitled article.")
    return replace(table, fields=fields, rows=rows, withheld=withheld)


def _shareable(row: Row) -> Row:
    for name in PROSE:
        row.pop(name, None)
    if "meta" in row:
        row["meta"] = {name: value for name, value in row["meta"].items() if len(str(value)) <= LONGEST_LABEL}
    return row


def _without_openings(store: Store, kind: str, rows: Iterable[Row]) -> Iterator[Row]:
    untitled = select(LABELLED[kind], func.substr(documents.c.text, 1, OPENING)).where(
        documents.c.title == "", documents.c.number == progress.c.document, progress.c.story_id == stories.c.id
    )
    for batch in batches(rows):
        openings = defaultdict(list)
        with store.read() as connection:
            for id, text in connection.execute(
                untitled.where(among(connection, LABELLED[kind], [r["id"] for r in batch]))
            ):
                openings[id].append(" ".join(text.split()))
        for row in batch:
            is_prose = any(opening.startswith(row["label"].rstrip("…")) for opening in openings[row["id"]])
            yield row | {"label": None} if is_prose else row
