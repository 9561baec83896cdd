"""The stories held in memory: a cache of the database, by period.

There is no clock. Each document has the stories of its own time loaded, and periods that no document has asked for
lately are dropped. So what is in memory changes the speed, and never the result. Of a story that has ended only the
key terms are held, and the rest is read from the database when a document is like those.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol

import msgspec

from ..core.store.story_times import DAY, HOUR
from ..core.story_records import Story
from .index import Index, Shares

CANDIDATES = 10
ESTABLISHED = 3
"""The documents from which a story can take guests, and is remembered."""
REMEMBERED = 14 * DAY
UNUSED_DOCUMENTS = 1_000
LIVE_IN_KEY_TERMS, ENDED_IN_KEY_TERMS = 0.2, 0.5
"""The part of the wanted similarity that key terms alone must give for a story to be looked at."""

_decode_story = msgspec.msgpack.Decoder(Story).decode


class Archive(Protocol):
    """One language's stored stories and seeds."""

    def touching(self, start: float, end: float, only_remembered: bool) -> Iterable[Story]: ...

    def by_id(self, ids: Sequence[int]) -> Iterable[Story]: ...


class Periods:
    """An index of the stories of some periods."""

    def __init__(self, length: float) -> None:
        self.length, self.index = length, Index()
        self._asked: dict[int, int] = {}
        """For each period, the version at which it was last needed."""

    def ask(self, since: float, until: float, version: int) -> list[tuple[float, float]]:
        """Returns the periods in this span that have yet to be loaded."""
        numbers = range(int(since // self.length), int(until // self.length) + 1)
        missing = [number for number in numbers if number not in self._asked]
        self._asked.update(dict.fromkeys(numbers, version))
        return [(number * self.length, (number + 1) * self.length) for number in missing]

    def trim(self, version: int) -> list[int]:
        """Returns the ids of the stories that are dropped."""
        recent = {number: at for number, at in self._asked.items() if at > version - UNUSED_DOCUMENTS}
        if len(recent) == len(self._asked):
            return []
        self._asked = recent
        return self.index.keep(recent, self.length)


class LiveStories:
    def __init__(self, window: float, archive: Archive) -> None:
        self.version = 0
        self._archive = archive
        self._live, self._remembered = Periods(max(window / 8, 3 * HOUR)), Periods(2 * DAY)
        self._packed: dict[int, bytes] = {}
        """The live stories."""
        self._in_use: dict[int, Story] = {}
        """Those looked at in this batch, so that each is one object."""

    def __len__(self) -> int:
        return len(self._live.index) + len(self._remembered.index)

    def live(self, shares: Shares, similarity: float, time: float, reach: float) -> list[Story]:
        """The few stories near a time that are likeliest to be this similar."""
        return self._candidates(self._live, shares, similarity * LIVE_IN_KEY_TERMS, time, reach)

    def remembered(self, shares: Shares, similarity: float, time: float, reach: float = 0) -> list[Story]:
        return self._candidates(self._remembered, shares, similarity * ENDED_IN_KEY_TERMS, time, max(reach, REMEMBERED))

    def put(self, story: Story) -> None:
        self._in_use[story.id] = story
        shares = story.profile.key_shares()
        self._hold(self._live, story, shares)
        if story.remembered:
            self._hold(self._remembered, story, shares)

    def trim(self) -> None:
        """Call only when every change has been stored."""
        self._in_use.clear()
        self._remembered.trim(self.version)
        for story_id in self._live.trim(self.version):
            del self._packed[story_id]

    def _hold(self, periods: Periods, story: Story, shares: Shares) -> None:
        periods.index.put(story, shares)
        if periods is self._live:
            self._packed[story.id] = msgspec.msgpack.encode(story)

    def _candidates(self, periods: Periods, shares: Shares, least: float, time: float, reach: float) -> list[Story]:
        for start, end in periods.ask(time - reach, time + reach, self.version):
            for stored in self._archive.touching(start, end, periods is self._remembered):
                story = self._in_use.get(stored.id, stored)
                self._hold(periods, story, story.profile.key_shares())
        return self._whole(periods.index.likeliest(shares, least, time - reach, time + reach, CANDIDATES))

    def _whole(self, ids: Sequence[int]) -> list[Story]:
        """One that has just been deleted is left out, and the fence then refuses the batch."""
        in_use = self._in_use
        if ended := [id for id in ids if id not in in_use and id not in self._packed]:
            in_use.update((story.id, story) for story in self._archive.by_id(ended))
        in_use.update({id: _decode_story(self._packed[id]) for id in ids if id not in in_use and id in self._packed})
        return [in_use[id] for id in ids if id in in_use]
