"""Reads each kind of row from the database, as a table to write."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from sqlalchemy import func, select

from ...core.sentences import split
from ...core.store.database import Store
from ...core.store.documents import Stored, load_documents
from ...core.store.event_tables import reports
from ...core.store.schema import documents
from ...core.store.trees import load_trees
from ...query import reading
from ...query.filters import Filters
from ...query.joins import among, snapshot
from ...query.stories import STORY_KINDS, story_rows
from .table import Row, Table, batches

TREE_FIELDS = ["document_key", "date", "outlet", "sentence_number", "sentence", "tree"]
PROSE = ("text", "sentence")
LONGEST_LABEL = 200
"""One of a document's own fields that is longer than this may be a part of the article."""


def read_table(store: Store, kind: str, filters: Filters, keys: Collection[str] | None = None) -> Table:
    if kind == "trees":
        return Table(kind, TREE_FIELDS, _trees(store, filters))
    if kind in STORY_KINDS:
        return Table(kind, list(STORY_KINDS[kind].fields), story_rows(store, kind, filters))
    return Table(kind, reading.fields(kind), reading.rows(store, kind, filters, keys=keys))


def without_text(table: Table) -> Table:
    fields = [name for name in table.fields if name not in PROSE]
    withheld = f"Article text, sentences and own fields of over {LONGEST_LABEL} characters, as asked."
    return replace(table, fields=fields, rows=map(_shareable, table.rows), withheld=[withheld])


def _shareable(row: Row) -> Row:
    for name in PROSE:
        row.pop(name, None)
    if "meta" in row:
        row["meta"] = {name: value for name, value in row["meta"].items() if len(str(value)) <= LONGEST_LABEL}
    return row


def with_evidence(store: Store, table: Table) -> Table:
    """Each row with the reports behind it, earliest first."""
    if table.kind == "reports":
        return replace(table, rows=({**row, "evidence": [row]} for row in table.rows))
    return replace(table, rows=_events_with_evidence(store, table.rows))


def _events_with_evidence(store: Store, events: Iterable[Row]) -> Iterator[Row]:
    words = ("event_id", "sentence_number", "source_text", "target_text", "trigger_text", "issues")
    query = select(
        *(reports.c[name] for name in words),
        func.coalesce(documents.c.id, documents.c.key).label("document_id"),
        *(documents.c.key.label("document_key"), documents.c.date.label("published")),
        *(documents.c.url, documents.c.outlet),
    ).join_from(reports, documents)
    query = query.order_by(documents.c.date.nulls_last(), documents.c.key, reports.c.number)
    names = list(query.selected_columns.keys())
    for batch in batches(events):
        evidence = defaultdict(list)
        with snapshot(store) as connection:
            for report in connection.execute(
                query.where(among(store, reports.c.event_id, [row["id"] for row in batch]))
            ).all():
                evidence[report[0]].append(dict(zip(names, report, strict=True)))
        for row in batch:
            if row.setdefault("evidence", evidence[row["id"]]):  # Else it was deleted a moment ago.
                yield row


def _trees(store: Store, filters: Filters) -> Iterator[Row]:
    for batch in batches(reading.rows(store, "documents", filters), 200):
        with store.read() as connection:
            found = load_documents(connection, documents.c.key.in_([row["key"] for row in batch]))
            trees = load_trees(connection, [stored.number for stored in found])
        by_key = {stored.document.key: stored for stored in found if stored.number in trees}
        for stored in filter(None, (by_key.get(row["key"]) for row in batch)):
            yield from _parsed_sentences(stored, trees[stored.number])


def _parsed_sentences(stored: Stored, trees: dict[int, str]) -> Iterator[Row]:
    document, sentences = stored.document, split(stored.document).sentences
    for number, tree in sorted(trees.items()):
        values = (document.key, document.date, document.outlet, number, sentences[number], tree)
        yield dict(zip(TREE_FIELDS, values, strict=True))
