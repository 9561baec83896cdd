"""What the clusterer holds while it works."""

from typing import NamedTuple

import msgspec

from ..core.story_records import Member, Spike, Story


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


class Changes(msgspec.Struct):
    """What has not been stored yet. Stories and spikes are by id."""

    members: list[Member] = []
    stories: dict[int, Story] = {}
    key_terms: dict[int, set[str]] = {}
    spikes: dict[int, Spike] = {}
    counted: list[tuple[int, int]] = []
    """Pairs of a spike's id and a document that it has come to count."""

    def clear(self) -> None:
        for part in msgspec.structs.astuple(self):
            part.clear()
