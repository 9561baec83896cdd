"""Deletes documents from every stage's results."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from ..clusterer import deleting
from ..core.store.database import rows_in
from ..core.store.schema import documents, progress
from ..core.store.story_tables import clusterers


def delete_documents(connection: Connection, keys: Collection[str]) -> int:
    """Events and stories become what they would be without them. Returns how many there were.

    Call it once in a transaction, so that it locks in the stages' order: clusterers, documents, events.
    """
    from ..coder.stage import NOTHING, save_coded

    found = rows_in(connection, select(*documents.c["number", "language"]), documents.c.key, keys)
    theirs = select(clusterers.c.language).order_by(clusterers.c.language).with_for_update()
    rows_in(connection, theirs, clusterers.c.language, {row.language for row in found})
    in_order = select(*progress.c["document", "key"]).order_by(progress.c.document).with_for_update()
    locked = rows_in(connection, in_order, progress.c.document, [row.number for row in found])
    if locked:
        save_coded(connection, {row.document: NOTHING for row in locked})
    return sum(deleting.delete_document(connection, row.key) for row in locked)


def delete_document(connection: Connection, key: str) -> bool:
    """False if there is no such document."""
    return delete_documents(connection, [key]) == 1
