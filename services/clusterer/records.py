"""What the clusterer holds while it works."""

from array import array
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import astuple

from ..core.story_records import Member, Outline, Spike, Story
from .vectors import Numbers, Terms, Vector


class Tally(msgspec.Struct):
    """The last version and ids that a language gave out."""

    story: int
    spike: int
    version: int = 0
    undated: int = 0


class Moment(NamedTuple):
    time: float
    is_exact: bool
    """False where only the day, the month or the year is known."""


class Seen(msgspec.Struct, gc=False):
    """A document of the background: its place in the log, and what it counts for."""

    document: int
    version: int
    story_id: int
    seed_id: int | None
    time: float | None
    domain: str
    started_story: bool
    terms: Numbers
    weights: Numbers
    brought: Numbers
    """The terms that were new to the story or seed that took its profile."""
    phrases: "array[int]"


class LiveStory(Outline, kw_only=True):
    vector: Vector

    @classmethod
    def of(cls, story: Story, terms: Terms) -> Self:
        return cls(*astuple(story)[:-1], vector=terms.vector(story.profile))

    def stored(self, terms: Terms) -> Story:
        return Story(*astuple(self)[:-1], profile=terms.profile(self.vector))


class Changes(msgspec.Struct):
    """What has not been stored yet. Stories and spikes are by id."""

    members: list[Member] = []
    stories: dict[int, LiveStory] = {}
    key_terms: dict[int, set[int]] = {}
    spikes: dict[int, Spike] = {}
    counted: list[tuple[int, int]] = []
    """Pairs of a spike's id and a document that it has come to count."""

    def clear(self) -> None:
        for part in astuple(self):
            part.clear()
