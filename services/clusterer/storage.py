"""Reads and writes what the clusterer keeps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import (
    JSON,
    BigInteger,
    Connection,
    Table,
    cast,
    delete,
    func,
    insert,
    literal,
    select,
    true,
    update,
)

from ..core.store.database import Store, chunks, upsert
from ..core.store.schema import progress
from ..core.store.story_log import LOGGED, load_stories
from ..core.store.story_tables import SHELF, members, seeds, spikes, stories, story_terms
from ..core.story_records import Spike, Story
from .records import Changes


class StoredStories:
    """One language's stories and seeds, read when the clusterer asks."""

    def __init__(self, store: Store, language: str) -> None:
        self._store, self._language = store, language

    def touching(self, start: float, end: float, only_remembered: bool) -> Iterator[Story]:
        with self._store.read() as connection:
            for table in (stories,) if only_remembered else (stories, seeds):
                within = (table.c.language == self._language, table.c.end >= start, table.c.start <= end)
                yield from load_stories(connection, table, *within, *([table.c.remembered] if only_remembered else []))

    def by_id(self, ids: Sequence[int]) -> list[Story]:
        with self._store.read() as connection:
            return list(load_stories(connection, stories, stories.c.id.in_(ids)))


def load_spikes(connection: Connection, language: str, after_version: int) -> Iterator[Spike]:
    query = select(*(spikes.c[name] for name in Spike.__struct_fields__)).order_by(spikes.c.id)
    query = query.where(spikes.c.language == language, spikes.c.last_version > after_version)
    return (Spike(**row) for row in connection.execute(query).mappings())


def save(connection: Connection, language: str, changes: Changes) -> None:
    log = [{name: getattr(member, name) for name in LOGGED} | {"language": language} for member in changes.members]
    connection.execute(insert(members), log)
    own_story = select(members.c.story_id).where(members.c.document == progress.c.document).scalar_subquery()
    numbers = [member.document for member in changes.members]
    connection.execute(update(progress).where(progress.c.document.in_(numbers)).values(story_id=own_story))
    save_stories(connection, language, list(changes.stories.values()))
    _index(connection, changes.key_terms)
    _put(connection, spikes, [asdict(spike) | {"language": language} for spike in changes.spikes.values()])


def save_stories(connection: Connection, language: str, changed: Sequence[Story]) -> None:
    rows: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
    for story in changed:
        row = asdict(story) | {"language": language, "profile": msgspec.msgpack.encode(story.profile)}
        del row["is_seed"]
        rows[story.is_seed].append(row)
    for grown in chunks([row["id"] for row in rows[False]]):
        connection.execute(delete(seeds).where(seeds.c.id.in_(grown)))
    _put(connection, seeds, rows[True])
    _put(connection, stories, rows[False])


def _index(connection: Connection, key_terms: Mapping[int, set[str]]) -> None:
    """The rows go as one JSON object, since binding twenty for each story costs more than storing them."""
    each = func.json_each(literal(key_terms, JSON)).table_valued("key", "value")
    elements = func.json_each if connection.dialect.name == "sqlite" else func.json_array_elements_text
    terms, story_id = elements(each.c.value).table_valued("value"), cast(each.c.key, BigInteger)
    rows = select(story_id // SHELF, terms.c.value, story_id).join_from(each, terms, true()).where(true())
    connection.execute(upsert(connection, story_terms).from_select(story_terms.c, rows).on_conflict_do_nothing())


def _put(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        statement = upsert(connection, table)
        values = {name: statement.excluded[name] for name in rows[0] if name != "id"}
        connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=values), rows)
