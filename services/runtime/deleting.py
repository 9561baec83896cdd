"""Deletes a document from every stage's results."""

from sqlalchemy import Connection, select

from ..clusterer import deleting
from ..core.store.schema import documents, progress


def delete_document(connection: Connection, key: str) -> bool:
    """Events and stories become what they would be without it. False if there is no such document."""
    from ..coder.stage import NOTHING, save_coded

    query = select(progress.c.document).join(documents).where(documents.c.key == key).with_for_update()
    if (number := connection.scalar(query)) is not None:
        save_coded(connection, {number: NOTHING})
    return deleting.delete_document(connection, key)
