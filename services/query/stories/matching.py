"""Finds the stories of the last documents that have some words, without reading all that have them."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select

from ...core.store.search_index import RUN, Wanted, numbers_with
from ...core.store.stories import AsOf, Condition
from ...core.store.story_tables import members, stories
from ..joins import among

MOST_MATCHES = 5_000
"""Of the documents that have the words, only so many are looked at: the last that were stored."""
MOST_TRIED = 20_000
"""After so many stories it is quicker to find all that pass the filters than to try more of them."""
GROWTH = 8
SPARE = 1.1


class Match(NamedTuple):
    id: int
    documents: int
    last_time: float
    matched: int


class Matching:
    """Goes back through runs of documents, each time as far as the matches so far suggest is enough."""

    def __init__(self, connection: Connection, conditions: Callable[..., Sequence[Condition]], as_of: AsOf) -> None:
        """`conditions` gives those on `stories`, and takes `of_few`."""
        self._connection, self._conditions, self._as_of = connection, conditions, as_of
        self._of_few = conditions(of_few=True)
        self._tried: set[int] = set()
        self._passed: dict[int, Any] = {}
        self._knows_all = False
        self._matched: list[int] = []

    def latest(self, wanted: Wanted) -> tuple[list[Match], bool]:
        """The stories, and whether those are all."""
        for runs in self._stretches():
            ids = self._connection.scalars(self._stories_in(runs, wanted)).all()
            for start in range(0, len(ids), MOST_MATCHES):
                if len(self._matched) < MOST_MATCHES:
                    self._take(ids[start : start + MOST_MATCHES])
        counts = Counter(self._matched[:MOST_MATCHES])
        return [Match._make((*self._passed[id], count)) for id, count in counts.items()], counts.total() < MOST_MATCHES

    def _stretches(self) -> Iterator[range]:
        total = end = (self._connection.scalar(select(func.max(members.c.document))) or 0) // RUN + 1
        while end and (found := len(self._matched)) < MOST_MATCHES:
            further = min(GROWTH, SPARE * (MOST_MATCHES - found) / found) if found else GROWTH
            start = max(end - max(math.ceil((total - end) * further), 1), 0)
            yield range(start, end)
            end = start

    def _stories_in(self, runs: range, wanted: Wanted) -> Select[Any]:
        """The story of each document that has the words, the last first."""
        has_words = members.c.document.in_(numbers_with(self._connection, wanted, runs))
        query = select(members.c.story_id).where(has_words, *self._as_of.of_members())
        return query.order_by(members.c.document.desc())

    def _take(self, ids: Sequence[int]) -> None:
        if not self._knows_all:
            self._try(set(ids) - self._tried)
        self._matched += (id for id in ids if id in self._passed)

    def _try(self, ids: Collection[int]) -> None:
        self._tried.update(ids)
        self._knows_all = bool(self._of_few) and len(self._tried) > MOST_TRIED
        tests = self._conditions() if self._knows_all else [among(self._connection, stories.c.id, ids), *self._of_few]
        query = select(stories.c.id, stories.c.documents, stories.c.last_time).where(*tests)
        self._passed |= {row[0]: row for row in self._connection.execute(query).all()}
