"""The parse cache, and which tree belongs to which sentence of which document."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, exists, select

from .database import chunks, insert_new, upsert
from .schema import parsed_sentences, trees


def cached_keys(connection: Connection, keys: Sequence[bytes]) -> set[bytes]:
    return {
        key for part in chunks(keys) for key in connection.scalars(select(trees.c.key).where(trees.c.key.in_(part)))
    }


def save_trees(connection: Connection, parsed: Mapping[bytes, str]) -> None:
    insert_new(connection, trees, [{"key": key, "tree": parsed[key]} for key in sorted(parsed)])


def link_trees(connection: Connection, links: Mapping[int, Mapping[int, bytes]]) -> None:
    """Record the key of each parsed sentence's tree. Earlier links stay, so that a deletion finds their trees too."""
    before = {
        (document, number): key
        for part in chunks(list(links))
        for document, number, key in connection.execute(
            select(parsed_sentences).where(parsed_sentences.c.document.in_(part))
        )
    }
    changed = {
        (document, number): key
        for document, keys in links.items()
        for number, key in keys.items()
        if before.get((document, number)) != key
    }
    if changed:
        statement = upsert(connection, parsed_sentences)
        connection.execute(
            statement.on_conflict_do_update(
                index_elements=parsed_sentences.primary_key.columns.keys(), set_={"tree": statement.excluded.tree}
            ),
            [
                {"document": document, "sentence_number": number, "tree": key}
                for (document, number), key in changed.items()
            ],
        )
    _drop_unlinked(connection, [before[sentence] for sentence in changed if sentence in before])


def load_trees(connection: Connection, numbers: Sequence[int]) -> dict[int, dict[int, str]]:
    """Trees by document and sentence number."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    query = select(parsed_sentences.c.document, parsed_sentences.c.sentence_number, trees.c.tree).join(trees)
    for part in chunks(numbers):
        for document, number, tree in connection.execute(query.where(parsed_sentences.c.document.in_(part))):
            found[document][number] = tree
    return found


def drop_unshared_trees(connection: Connection, *numbers: int) -> None:
    unlink = delete(parsed_sentences).where(parsed_sentences.c.document.in_(numbers))
    _drop_unlinked(connection, connection.scalars(unlink.returning(parsed_sentences.c.tree)).all())


def _drop_unlinked(connection: Connection, keys: Sequence[bytes]) -> None:
    unlinked = ~exists().where(parsed_sentences.c.tree == trees.c.key)
    for part in chunks(keys):
        connection.execute(delete(trees).where(trees.c.key.in_(part), unlinked))
