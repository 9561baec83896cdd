"""Reads each kind of row from the database, as a table to write."""

from collections.abc import Collection, Iterator

from ...core.sentences import split
from ...core.store.database import Store
from ...core.store.documents import Stored, load_documents
from ...core.store.schema import documents
from ...core.store.trees import load_trees
from ...query import alerts, corrections, reading, review
from ...query.checking import checked
from ...query.filters import Filters
from ...query.panels import Panel, Unit
from ...query.periods import Period
from ...query.stories import STORY_KINDS, story_rows
from .table import Row, Table, batches

TREE_FIELDS = ["document_key", "date", "outlet", "sentence_number", "sentence", "tree"]


def read_table(store: Store, kind: str, filters: Filters, keys: Collection[str] | None = None) -> Table:
    checked(store, filters)
    if kind == "trees":
        return Table(kind, TREE_FIELDS, _trees(store, filters))
    if kind == "alerts":
        return Table(kind, alerts.FIELDS, alerts.alert_rows(store, filters))
    if kind == "review":
        return Table(kind, review.FIELDS, review.review_rows(store, filters))
    if kind == "corrections":
        return Table(kind, corrections.FIELDS, corrections.filtered_corrections(store, filters))
    if kind in STORY_KINDS:
        return Table(kind, list(STORY_KINDS[kind].fields), story_rows(store, kind, filters))
    return Table(kind, reading.fields(kind), reading.rows(store, kind, filters, keys=keys))


def read_panel(store: Store, filters: Filters, by: Unit, period: Period) -> Table:
    panel = Panel(store, checked(store, filters), by=by, period=period)
    table = Table("panel", panel.fields, panel)
    table.notes.extend(panel.notes())
    return table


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
