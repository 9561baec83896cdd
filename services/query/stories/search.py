"""Scores stored stories against words or a profile. Nothing here writes: a search leaves no trace."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from sqlalchemy import Connection, func, select

from ...core.profile import Profile
from ...core.store.stories import AsOf, Condition, Row, is_breaking, story_rows
from ...core.store.story_log import load_stories
from ...core.store.story_tables import SHELF, clusterers, spikes, stories, story_terms
from ...core.store.story_times import DAY
from ...core.story_records import Story, first_id
from .matching import Match

SHORTLIST = 100
LIKE, LOOSELY_LIKE = 0.25, 0.15
SIZE_BONUS = 0.25
DILUTION = 0.4
"""The power of a story's size by which the number of its documents that have the words is divided."""
KEY_TERM_BONUS = 4
FRESH_BONUS = 2
BREAKING_BONUS = 2

Scores = dict[int, float]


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


class Search:
    """Among the stories that meet some conditions. Unless `timeless`, the fresh and the breaking count extra."""

    def __init__(
        self, connection: Connection, conditions: Sequence[Condition], as_of: AsOf, *, timeless: bool = False
    ) -> None:
        self._connection, self._conditions, self._as_of, self._timeless = connection, conditions, as_of, timeless
        self._time = as_of.clock(connection)
        self._breaking = set(connection.scalars(select(spikes.c.story_id).where(*is_breaking(self._time))))

    def by_likeness(self, questions: Iterable[Question], most: int, *, loosely: bool = False) -> Scores:
        """Each story by the question that it fits best."""
        scores: Scores = {}
        for question in questions:
            for story in self._shortlist(question, max(most, SHORTLIST)):
                if fit := question.fit(story, loosely):
                    score = fit * max(story.documents, 1) ** SIZE_BONUS * self._boost(story.id, story.gap(self._time))
                    scores[story.id] = max(score, scores.get(story.id, 0))
        return scores

    def by_words(self, found: Sequence[Match], typed: Sequence[Question]) -> Scores:
        """The stories with documents that have some words. `typed` is those words as terms."""
        shares = self._key_term_shares(typed, {match.id // SHELF for match in found})
        return {
            id: (matched / documents**DILUTION)
            * (1 + KEY_TERM_BONUS * shares.get(id, 0) ** 2)
            * self._boost(id, max(self._time - last_time, 0))
            for id, documents, last_time, matched in found
        }

    def _boost(self, story_id: int, gap: float) -> float:
        if self._timeless:
            return 1.0
        return (1 + FRESH_BONUS * math.exp(-gap / DAY)) * (1 + BREAKING_BONUS * (story_id in self._breaking))

    def _key_term_shares(self, questions: Sequence[Question], shelves: Collection[int]) -> Scores:
        """For each story, the largest share of one question's terms that are among its key terms."""
        asked = {frozenset(question.profile.weights) for question in questions}
        query = select(story_terms.c.story_id, story_terms.c.term).where(story_terms.c.shelf.in_(shelves))
        held = defaultdict(set)
        for story_id, term in self._connection.execute(query.where(story_terms.c.term.in_(set().union(*asked)))):
            held[story_id].add(term)
        return {story_id: max(len(own & terms) / len(terms) for terms in asked) for story_id, own in held.items()}

    def _shortlist(self, question: Question, size: int) -> Iterable[Story]:
        """Of the stories that share the most key terms with the question, the largest and the nearest in time."""
        terms = list(question.profile.key_terms())
        tally = select(clusterers.c.tally).where(clusterers.c.language == question.language)
        last = self._connection.execute(tally).scalar_one()["story"]
        shelves = range(first_id(question.language) // SHELF, last // SHELF + 1)
        hits = (
            select(story_terms.c.story_id, func.count().label("shared"))
            .where(story_terms.c.shelf.in_(shelves), story_terms.c.term.in_(terms))
            .group_by(story_terms.c.story_id)
            .having(func.count() >= (1 if question.is_words or len(terms) < 8 else 2))
            .subquery()
        )
        query = select(hits.c.shared, stories.c.documents, func.abs(stories.c.end - self._time), stories.c.id)
        query = query.join_from(hits, stories, stories.c.id == hits.c.story_id).where(*self._conditions)
        found = self._connection.execute(query).all()
        largest = heapq.nlargest(size, found, key=lambda row: (row[0], row[1], row[3]))
        nearest = heapq.nlargest(size, found, key=lambda row: (row[0], -row[2], row[3]))
        return load_stories(self._connection, stories, stories.c.id.in_({row.id for row in largest + nearest}))


def best_first(scores: Mapping[int, float]) -> list[int]:
    return sorted(scores, key=lambda story_id: (-scores[story_id], story_id))


def scored_rows(connection: Connection, ids: Sequence[int], scores: Mapping[int, float], as_of: AsOf) -> list[Row]:
    """These stories in this order, each with its `score` if it has one."""
    rows = {row["id"]: row for row in story_rows(connection, stories.c.id.in_(ids), as_of=as_of)}
    return [rows[id] | {"score": round(scores[id], 3) if id in scores else None} for id in ids if id in rows]


def breaking_at(time: float) -> Condition:
    return stories.c.id.in_(select(spikes.c.story_id).where(*is_breaking(time)))
