"""Turns what a user asks into questions for the search, and conditions on the stories."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, exists, or_, select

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
from ..conditions import conditions
from ..filters import FilterError, make_filters
from .search import Question, breaking_at

MOST_CHARACTERS = 1_000
MOST_ALTERNATIVES = 20
LARGEST_ID = 2**53


@dataclass(frozen=True, kw_only=True)
class Query:
    """A story may match any of the first six, and must pass all of the rest."""

    text: str | None = None
    article: str | None = None
    entities: Mapping[str, float] | None = None
    story: int | None = None
    spike: int | None = None
    document: str | None = None
    place: str | Sequence[str] | None = None
    outlet: str | Sequence[str] | None = None
    language: str | Sequence[str] | None = None
    breaking: bool = False
    at: str | None = None

    def __post_init__(self) -> None:
        if self.text and (len(self.text) > MOST_CHARACTERS or len(_alternatives(self.text)) > MOST_ALTERNATIVES):
            limits = f"{MOST_CHARACTERS:,} characters and {MOST_ALTERNATIVES} alternatives"
            raise FilterError("text", f"a search takes at most {limits}. Shorten it, or give it as an article.")
        if not all(isinstance(weight, int | float) and 0 < weight < 1e9 for weight in (self.entities or {}).values()):
            raise FilterError("entities", "each weight must be a number above 0, such as Pompeo=2.")

    def asks_anything(self) -> bool:
        return bool(self.text or self.article or self.entities or self.document) or (self.story, self.spike) != (
            None,
            None,
        )

    def as_of(self) -> AsOf:
        return as_of(self.at)

    def conditions(self, connection: Connection) -> Iterator[Condition]:
        filters = make_filters(place=self.place, outlet=self.outlet, language=self.language)
        on = conditions(make_filters(place=self.place, outlet=self.outlet), reports)
        own = members.c.story_id == stories.c.id
        if filters.language:
            yield stories.c.language.in_(filters.language)
        if filters.outlet:
            outlet = or_(*on[documents], members.c.domain.in_(filters.outlet))
            yield exists().where(own, documents.c.number == members.c.document, outlet)
        if filters.place:
            yield exists().where(own, reports.c.document == members.c.document, *on[reports])
        if self.breaking:
            yield breaking_at(self.as_of().clock(connection))

    def questions(self, connection: Connection) -> Iterator[Question]:
        for language in connection.scalars(select(clusterers.c.language).order_by(clusterers.c.language)).all():
            yield from (question for question in self._typed(vocabulary(language)) if question.profile.weights)
        if self.document:
            yield from _like_document(connection, self.document)
        if self.story is not None:
            yield _like_story(connection, self.story)
        if self.spike is not None:
            yield _like_story(connection, _story_of_spike(connection, self.spike))

    def _typed(self, words: Vocabulary) -> Iterator[Question]:
        for alternative in _alternatives(self.text or ""):
            yield Question(words.language, Profile.of(dict.fromkeys(words.terms(alternative), 1)))
        if self.entities:
            weights = {term: weight for name, weight in self.entities.items() for term in words.terms(name)}
            yield Question(words.language, Profile.unit(weights))
        if self.article:
            uses = count_terms([], tokens(self.article[:READ_CHARACTERS]), words)
            yield Question.like(words.language, Profile.of(uses))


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
