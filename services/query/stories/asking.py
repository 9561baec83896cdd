"""Turns what a user asks into questions for the search, and conditions on the stories."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, get_args

from sqlalchemy import Connection, or_, select

from ...core.errors import NotFoundError
from ...core.features import READ_CHARACTERS, count_terms
from ...core.profile import Profile
from ...core.store.event_tables import reports
from ...core.store.schema import documents
from ...core.store.stories import AsOf, Condition
from ...core.store.story_log import load_members, load_stories
from ...core.store.story_tables import clusterers, members, spikes, stories
from ...core.store.story_times import DAY
from ...core.terms import Vocabulary, tokens, vocabulary
from ...core.times import timestamp
from ..checking import check
from ..conditions import conditions
from ..filters import FilterError, Filters, make_filters
from .about import is_political
from .listing import story_conditions
from .search import Question, breaking_at

MOST_CHARACTERS = 1_000
MOST_ALTERNATIVES = 20
LARGEST_ID = 2**53

Topic = Literal["all", "politics"]


@dataclass(frozen=True, kw_only=True)
class Query:
    """A story may match any of the first six, and must pass all of the rest. Build it with `make_query`."""

    text: str | None = None
    article: str | None = None
    entities: Mapping[str, float] | None = None
    story: int | None = None
    spike: int | None = None
    document: str | None = None
    filters: Filters = field(default_factory=Filters)
    topic: Topic = "all"
    breaking: bool = False
    at: str | None = None

    def __post_init__(self) -> None:
        if self.text and (len(self.text) > MOST_CHARACTERS or len(_alternatives(self.text)) > MOST_ALTERNATIVES):
            limits = f"{MOST_CHARACTERS:,} characters and {MOST_ALTERNATIVES} alternatives"
            raise FilterError("text", f"a search takes at most {limits}. Shorten it, or give it as an article.")
        if not all(isinstance(weight, int | float) and 0 < weight < 1e9 for weight in (self.entities or {}).values()):
            raise FilterError("entities", "each weight must be a number above 0, such as Pompeo=2.")
        if self.topic not in get_args(Topic):
            raise FilterError("topic", f"it must be {' or '.join(get_args(Topic))}.")

    def asks_anything(self) -> bool:
        has_id = self.story is not None or self.spike is not None
        return has_id or bool(self.text or self.article or self.entities or self.document)

    def as_of(self) -> AsOf:
        return as_of(self.at)

    def conditions(self, connection: Connection, *, of_few: bool = False) -> list[Condition]:
        """On `stories`. Here an outlet's registered domain also stands for its subdomains."""
        filters, tests = replace(self.filters, outlet=()), []
        if filters.given():
            tests += story_conditions(connection, "stories", filters, of_few=of_few)
        if outlets := self.filters.outlet:
            is_named = or_(documents.c.outlet.in_(outlets), members.c.domain.in_(outlets))
            covered = select(members.c.story_id).join(documents).where(is_named)
            tests.append(covered.where(members.c.story_id == stories.c.id).exists())
        if self.topic == "politics":
            tests.append(is_political())
        if self.breaking:
            tests.append(breaking_at(self.as_of().clock(connection)))
        if (time := self.as_of().time) is not None:
            tests.append(stories.c.first_time <= time)
        return tests

    def typed(self, connection: Connection) -> list[Question]:
        """Each alternative of the text, as the terms of each language."""
        asked = (
            Question(words.language, Profile.of(dict.fromkeys(words.terms(alternative), 1)))
            for words in _vocabularies(connection)
            for alternative in _alternatives(self.text or "")
        )
        return [question for question in asked if question.profile.weights]

    def likenesses(self, connection: Connection) -> Iterator[Question]:
        """All that is asked apart from the text."""
        for words in _vocabularies(connection):
            yield from (question for question in self._described(words) if question.profile.weights)
        if self.document:
            yield from _like_document(connection, self.document)
        if self.story is not None:
            yield _like_story(connection, self.story)
        if self.spike is not None:
            yield _like_story(connection, _story_of_spike(connection, self.spike))

    def _described(self, words: Vocabulary) -> Iterator[Question]:
        if self.entities:
            weights = {term: weight for name, weight in self.entities.items() for term in words.terms(name)}
            yield Question(words.language, Profile.unit(weights))
        if self.article:
            uses = count_terms([], tokens(self.article[:READ_CHARACTERS]), words)
            yield Question.like(words.language, Profile.of(uses))


def make_query(connection: Connection, text: str | None, filters: Filters | None = None, **asked: Any) -> Query:
    """Whatever is no field of `Query` is a filter. The filter `q` is the text by another name."""
    own = {name: asked.pop(name) for name in [each.name for each in fields(Query)] if name in asked}
    filters = replace(filters or Filters(), **make_filters(**asked).given())
    check(connection, filters)
    if text and filters.q and text != filters.q:
        raise FilterError("q", "the words to search for are given twice. Give them once.")
    return Query(text=text or filters.q, filters=replace(filters, q=None), **own)


def as_of(at: str | None, version: int | None = None) -> AsOf:
    return AsOf(read_time(at, "at", day_end=True) if at else None, None if version is None else bounded(version))


def read_time(text: str, field: str, *, day_end: bool = False) -> float:
    """With `day_end`, a day alone means its last moment."""
    try:
        return timestamp(text) + (DAY - 1e-3 if day_end and len(text) == len("1990-08-02") else 0)
    except (ValueError, OverflowError):
        raise FilterError(field, f"{text[:40]!r} is not a time. Write 2024-03-14 or 2024-03-14T09:30.") from None


def bounded(number: int) -> int:
    """An id or a version that the database can compare. One out of range is like any other that is not there."""
    return max(-1, min(number, LARGEST_ID))


def no_such(kind: str, name: object) -> NotFoundError:
    plural = "stories" if kind == "story" else f"{kind}s"
    return NotFoundError(f"There is no {kind} {name}. `eventmill export {plural}` lists them.")


def _vocabularies(connection: Connection) -> list[Vocabulary]:
    return list(map(vocabulary, connection.scalars(select(clusterers.c.language).order_by(clusterers.c.language))))


def _alternatives(text: str) -> list[str]:
    return re.split(r"\bOR\b", text)


def _like_story(connection: Connection, story_id: int) -> Question:
    own = stories.c.id == bounded(story_id)
    language = connection.scalar(select(stories.c.language).where(own))
    for story in list(load_stories(connection, stories, own)):
        return Question.like(str(language), story.profile)
    raise no_such("story", story_id)


def _story_of_spike(connection: Connection, spike_id: int) -> int:
    story_id: int | None = connection.scalar(select(spikes.c.story_id).where(spikes.c.id == bounded(spike_id)))
    if story_id is None:
        raise no_such("spike", spike_id)
    return story_id


def _like_document(connection: Connection, name: str) -> Iterator[Question]:
    """By its key or the user's own id. Its own story is always found."""
    named = conditions(make_filters(document=[name]), reports)[documents]
    found = connection.execute(
        select(documents.c.number, documents.c.language).where(*named).limit(MOST_ALTERNATIVES)
    ).all()
    if not found:
        raise no_such("document", name)
    for number, language in found:
        for member in list(load_members(connection, members.c.document == number)):
            yield Question.like(language, member.profile())
            yield _like_story(connection, member.story_id)
