"""Stories, spikes and sagas under the same filters as every other row."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, Table, select

from ...core.store import stories as stored
from ...core.store.database import Store
from ...core.store.documents import UNDATED
from ...core.store.story_tables import spikes, stories
from ...core.times import timestamp
from ..conditions import Column, Condition
from ..filters import Filters, Story
from ..joins import among, snapshot, unindexed
from ..kinds import DOCUMENTS, Row
from ..paging import COUNTED, Page, decode_cursor, encode_cursor, first_matches
from ..periods import last_day
from ..selection import Selection, count_rows
from ..tags import asks_for_a_place, asks_only_for_a_place, without_places
from .about import about_place, is_about_place

FETCHED_AT_ONCE = 1_000


class StoryKind(NamedTuple):
    fields: tuple[str, ...]
    fetch: Callable[..., list[Row]]
    table: Table
    id: Column
    story_id: Column


STORY_KINDS: Mapping[str, StoryKind] = {
    "stories": StoryKind(stored.STORY_FIELDS, stored.story_rows, stories, stories.c.id, stories.c.id),
    "spikes": StoryKind(stored.SPIKE_FIELDS, stored.spike_rows, spikes, spikes.c.id, spikes.c.story_id),
    "sagas": StoryKind(stored.SAGA_FIELDS, stored.saga_rows, stories, stories.c.saga_id, stories.c.id),
}


def story_conditions(connection: Connection, kind: str, filters: Filters, *, of_few: bool = False) -> list[Condition]:
    """A row must overlap the period in UTC, its story be about the place, and a document of that pass the rest.

    With `of_few` they take a form that is quick where other conditions leave few rows to test.
    """
    described = STORY_KINDS[kind]
    tests = [described.id.is_not(None), *_own(kind, filters)]
    if asks_for_a_place(filters):
        story_id = described.story_id
        tests.append(is_about_place(story_id, filters) if of_few else story_id.in_(about_place(filters)))
    selected = _documents(connection, filters)
    if selected.is_everything:
        return tests
    return [selected.is_in(described.story_id) if of_few else described.story_id.in_(selected.stories()), *tests]


def story_rows(store: Store, kind: str, filters: Filters | None = None) -> Iterator[Row]:
    """`stories`, `spikes` or `sagas`, in the order in which they were made."""
    described = STORY_KINDS[kind]
    with snapshot(store) as connection:
        chosen = select(described.id).where(*story_conditions(connection, kind, filters or Filters())).distinct()
        for ids in connection.scalars(chosen.order_by(described.id)).partitions(FETCHED_AT_ONCE):
            yield from described.fetch(connection, described.id.in_(ids))


def story_page(
    store: Store, kind: str, filters: Filters, *, limit: int = 100, cursor: str | None = None, count: bool = False
) -> Page:
    """The last made first."""
    described, most = STORY_KINDS[kind], None if count else COUNTED + 1
    before = decode_cursor(cursor, tuple[Story])[0] if cursor else None
    with snapshot(store) as connection:
        listing = _Listing(connection, kind, filters)
        total, ids = listing.page(most, before, limit + 1)
        items = described.fetch(connection, described.id.in_(ids[:limit]))[::-1]
    following = encode_cursor([ids[limit - 1]]) if len(ids) > limit else None
    return Page(items, total if count or total <= COUNTED else None, following)


class _Listing:
    """Finds rows from the documents that pass. Where too many do, the rows not met by then are tried one by one."""

    def __init__(self, connection: Connection, kind: str, filters: Filters) -> None:
        self._connection, self._kind = connection, STORY_KINDS[kind]
        self._selected, tests = _documents(connection, filters), _own(kind, filters)
        if asks_for_a_place(filters):
            tests.append(among(connection, self._kind.story_id, connection.scalars(about_place(filters)).all()))
        self._any_story = kind == "stories" and not tests
        self._own = select(self._kind.id).where(self._kind.id.is_not(None), *tests).distinct()

    def page(self, most: int | None, before: int | None, size: int) -> tuple[int, Sequence[int]]:
        """The number of rows, counted up to `most`, and the ids of a page."""
        if self._selected.is_everything:
            return count_rows(self._connection, self._own.limit(most)), self._walk(self._own, before, size)
        ids = self._ids(most)
        if most and len(ids) >= most:
            return most, self._walk(self._passing(), before, size)
        return len(ids), heapq.nlargest(size, (id for id in ids if before is None or id < before))

    def _ids(self, most: int | None) -> list[int]:
        """All of them, or at least `most`."""
        matches = first_matches(self._connection, self._selected.stories())
        met = self._own.where(among(self._connection, self._kind.story_id, matches))
        ids = list(matches if self._any_story else self._connection.scalars(met).all())
        if len(matches) > COUNTED and not (most and len(ids) >= most):
            others = self._own.where(unindexed(~among(self._connection, self._kind.id, ids))).subquery()
            passes = self._passing().where(self._kind.id == others.c[0]).correlate(others).limit(1).exists()
            ids += self._connection.scalars(select(others).where(passes).limit(most and most - len(ids)))
        return ids

    def _passing(self) -> Select[Any]:
        return self._own.where(self._selected.is_in(self._kind.story_id))

    def _walk(self, query: Select[Any], before: int | None, size: int) -> Sequence[int]:
        earlier = [] if before is None else [self._kind.id < before]
        return self._connection.scalars(query.where(*earlier).order_by(self._kind.id.desc()).limit(size)).all()


def _own(kind: str, filters: Filters) -> list[Condition]:
    described = STORY_KINDS[kind]
    columns = described.table.c
    start, end = (columns.start, columns.end) if kind == "spikes" else (columns.first_time, columns.last_time)
    tests: list[Condition] = []
    if filters.since:
        tests += [end >= timestamp(filters.since), start < UNDATED]
    if filters.until:
        tests.append(start <= datetime.combine(last_day(filters.until), time.max, UTC).timestamp())
    if filters.language:
        tests.append(columns.language.in_(filters.language))
    if filters.story:
        tests.append(described.story_id.in_(filters.story))
    return tests


def _documents(connection: Connection, filters: Filters) -> Selection:
    if asks_only_for_a_place(filters):  # That the story is about the place says all.
        filters = without_places(filters)
    return Selection(connection, DOCUMENTS, replace(filters, since=None, until=None, language=(), story=()))
