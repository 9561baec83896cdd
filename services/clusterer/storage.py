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

from ..core.store.database import Store, chunks, insert_new, lock, upsert
from ..core.store.facts import recall, remember
from ..core.store.schema import progress
from ..core.store.story_log import LOGGED, load_stories
from ..core.store.story_tables import SHELF, members, seeds, spike_documents, spikes, stories, story_terms
from ..core.story_records import Spike, Story
from .records import Changes
from .vectors import Terms

LAST_SPIKE = "last spike"
"""The fact that holds the last number given to a spike, so that none is given twice."""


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


def save(connection: Connection, language: str, changes: Changes, terms: Terms) -> None:
    log = [{name: getattr(member, name) for name in LOGGED} | {"language": language} for member in changes.members]
    connection.execute(insert(members), log)
    own_story = select(members.c.story_id).where(members.c.document == progress.c.document).scalar_subquery()
    numbers = [member.document for member in changes.members]
    connection.execute(update(progress).where(progress.c.document.in_(numbers)).values(story_id=own_story))
    save_spikes(connection, language, changes)
    save_stories(connection, language, [story.stored(terms) for story in changes.stories.values()])
    _index(connection, {id: terms.written(own) for id, own in changes.key_terms.items()})


def save_spikes(connection: Connection, language: str, changes: Changes) -> None:
    """New ones are numbered here, under a lock: a database's own counter skips, and can commit out of order."""
    changed = changes.spikes
    numbers = dict(connection.execute(select(spikes.c.id, spikes.c.number).where(spikes.c.id.in_(changed))).all())
    if new := sorted(changed.keys() - numbers.keys()):
        lock(connection, LAST_SPIKE)
        last = recall(connection, LAST_SPIKE) or connection.scalar(select(func.max(spikes.c.number))) or 0
        numbers |= {id: number for number, id in enumerate(new, last + 1)}
        remember(connection, LAST_SPIKE, last + len(new))
    _put(connection, spikes, [asdict(changed[id]) | {"language": language, "number": numbers[id]} for id in changed])
    insert_new(connection, spike_documents, [{"spike_id": id, "document": number} for id, number in changes.counted])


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
    recount_stories(connection, [row["id"] for row in rows[False]])


def recount_stories(connection: Connection, ids: Sequence[int]) -> None:
    """Store what readers filter and rank by. A story runs from its first document that is not late to its last."""
    own, spiked = members.c.story_id == stories.c.id, spikes.c.story_id == stories.c.id

    def edge(extreme: Any, name: str) -> Any:
        return func.coalesce(
            select(extreme(members.c.time)).where(own, ~members.c.late).scalar_subquery(),
            select(extreme(members.c.time)).where(own).scalar_subquery(),
            select(extreme(spikes.c[name])).where(spiked).scalar_subquery(),
            stories.c[name],
        )

    domains = select(func.count(members.c.domain.distinct())).where(own).scalar_subquery()
    counted = update(stories).values(
        first_time=edge(func.min, "start"), last_time=edge(func.max, "end"), domains=domains
    )
    for part in chunks(ids):
        connection.execute(counted.where(stories.c.id.in_(part)))


def _index(connection: Connection, key_terms: Mapping[int, list[str]]) -> None:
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
