"""Ranks stored stories against a profile. Nothing here writes: a search leaves no trace."""

import heapq
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from sqlalchemy import Connection, func, select

from ...core.profile import Profile
from ...core.store.stories import AsOf, Condition, Row, is_breaking, story_rows
from ...core.store.story_log import load_stories
from ...core.store.story_tables import SHELF, clusterers, spikes, stories, story_terms
from ...core.store.story_times import DAY
from ...core.story_records import Story, first_id

SHORTLIST = 100
LIKE, LOOSELY_LIKE = 0.25, 0.15
SIZE_BONUS = 0.25
FRESH_BONUS = 2
BREAKING_BONUS = 2


class Question(NamedTuple):
    language: str
    profile: Profile
    is_words: bool = True
    """Typed words must be in a story. A whole profile need only be like it."""

    @classmethod
    def like(cls, language: str, profile: Profile) -> Self:
        return cls(language, profile, is_words=False)

    def fit(self, story: Story, loosely: bool) -> float:
        similarity = self.profile.similarity(story.profile)
        if not self.is_words:
            return similarity if similarity >= (LOOSELY_LIKE if loosely else LIKE) else 0.0
        weights = self.profile.weights
        found = sum(weight for term, weight in weights.items() if term in story.profile.weights) / sum(weights.values())
        return similarity * found**2 if found > 0.5 or (loosely and similarity >= LIKE) else 0.0


def find(
    connection: Connection,
    questions: Iterable[Question],
    conditions: Sequence[Condition],
    as_of: AsOf,
    limit: int,
    *,
    loosely: bool = False,
) -> list[Row]:
    """The stories that best fit any of the questions. Unless `loosely`, the fresh and the breaking count extra."""
    time = as_of.clock(connection)
    conditions = [*conditions, *_begun(as_of)]
    breaking = set(connection.scalars(select(spikes.c.story_id).where(*is_breaking(time))))
    scores: dict[int, float] = {}
    for question in questions:
        for story in _shortlist(connection, question, conditions, time, max(limit, SHORTLIST)):
            if fit := question.fit(story, loosely):
                now = (1 + FRESH_BONUS * math.exp(-story.gap(time) / DAY)) * (
                    1 + BREAKING_BONUS * (story.id in breaking)
                )
                score = fit * max(story.documents, 1) ** SIZE_BONUS * (1 if loosely else now)
                scores[story.id] = max(score, scores.get(story.id, 0))
    best = heapq.nlargest(limit, sorted(scores), key=scores.__getitem__)
    return [row | {"score": round(scores[row["id"]], 3)} for row in _in_order(connection, best, as_of)]


def top(connection: Connection, conditions: Sequence[Condition], as_of: AsOf, limit: int) -> list[Row]:
    """With no question: the breaking stories, then the largest of the last day, then the latest."""
    time = as_of.clock(connection)
    query = select(stories.c.id).where(*conditions, *_begun(as_of)).limit(limit)
    largest = query.order_by(stories.c.documents.desc(), stories.c.id)
    ids: dict[int, None] = {}
    for part in (
        largest.where(breaking_at(time)),
        largest.where(stories.c.end >= time - DAY, stories.c.start <= time + DAY),
        query.where(stories.c.end <= time + DAY).order_by(
            stories.c.end.desc(), stories.c.documents.desc(), stories.c.id
        ),
        largest,
    ):
        if len(ids) < limit:
            ids |= dict.fromkeys(connection.scalars(part))
    return [row | {"score": None} for row in _in_order(connection, list(ids)[:limit], as_of)]


def breaking_at(time: float) -> Condition:
    return stories.c.id.in_(select(spikes.c.story_id).where(*is_breaking(time)))


def _begun(as_of: AsOf) -> list[Condition]:
    return [] if as_of.time is None else [stories.c.start <= as_of.time]


def _in_order(connection: Connection, ids: list[int], as_of: AsOf) -> list[Row]:
    rows = {row["id"]: row for row in story_rows(connection, stories.c.id.in_(ids), as_of=as_of)}
    return [rows[story_id] for story_id in ids if story_id in rows]


def _shortlist(
    connection: Connection, question: Question, conditions: Sequence[Condition], time: float, size: int
) -> Iterable[Story]:
    """Of the stories that share the most key terms with the question, the largest and the nearest in time."""
    terms = list(question.profile.key_terms())
    last = connection.execute(select(clusterers.c.tally).where(clusterers.c.language == question.language)).scalar_one()
    shelves = range(first_id(question.language) // SHELF, last["story"] // SHELF + 1)
    hits = (
        select(story_terms.c.story_id, func.count().label("shared"))
        .where(story_terms.c.shelf.in_(shelves), story_terms.c.term.in_(terms))
        .group_by(story_terms.c.story_id)
        .having(func.count() >= (1 if question.is_words or len(terms) < 8 else 2))
        .subquery()
    )
    query = select(hits.c.shared, stories.c.documents, func.abs(stories.c.end - time), stories.c.id)
    found = connection.execute(query.join_from(hits, stories, stories.c.id == hits.c.story_id).where(*conditions)).all()
    largest = heapq.nlargest(size, found, key=lambda row: (row[0], row[1], row[3]))
    nearest = heapq.nlargest(size, found, key=lambda row: (row[0], -row[2], row[3]))
    return load_stories(connection, stories, stories.c.id.in_({row.id for row in largest + nearest}))
