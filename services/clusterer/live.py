"""The stories held in memory: a cache of the database, by period.

There is no clock. Each document has the stories of its own time loaded, and periods that no document has asked for
lately are dropped. So what is in memory changes the speed, and never the result. Of a story that has ended only the
key terms are held, and the rest is read from the database when a document is like those.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ..core.store.story_times import DAY, HOUR
from ..core.story_records import Story
from .index import Index
from .records import LiveStory
from .vectors import Terms, Vector

CANDIDATES = 10
ESTABLISHED = 3
"""The documents from which a story can take guests, and is remembered."""
REMEMBERED = 14 * DAY
UNUSED_DOCUMENTS = 1_000
LIVE_IN_KEY_TERMS, ENDED_IN_KEY_TERMS = 0.2, 0.4
"""The part of the wanted similarity that key terms alone must give for a story to be looked at."""


class Archive(Protocol):
    """One language's stored stories and seeds."""

    def touching(self, start: float, end: float, only_remembered: bool) -> Iterable[Story]: ...

    def by_id(self, ids: Sequence[int]) -> Iterable[Story]: ...


class Periods:
    """An index of the stories of some periods."""

    def __init__(self, length: float) -> None:
        self.length, self.index = length, Index()
        self._asked: dict[range, int] = {}
        """For each run of periods, the version at which it was last needed."""
        self._loaded: set[int] = set()

    def ask(self, since: float, until: float, version: int) -> list[tuple[float, float]]:
        """Returns the periods in this span that have yet to be loaded."""
        numbers = range(int(since // self.length), int(until // self.length) + 1)
        missing = [] if numbers in self._asked else [number for number in numbers if number not in self._loaded]
        self._asked[numbers] = version
        self._loaded.update(missing)
        return [(number * self.length, (number + 1) * self.length) for number in missing]

    def trim(self, version: int) -> list[int]:
        """Returns the ids of the stories that are dropped."""
        self._asked = {numbers: at for numbers, at in self._asked.items() if at > version - UNUSED_DOCUMENTS}
        before, self._loaded = self._loaded, set().union(*self._asked)
        return [] if before == self._loaded else self.index.keep(self._loaded, self.length)


class LiveStories:
    def __init__(self, window: float, archive: Archive, terms: Terms) -> None:
        self.version, self.terms = 0, terms
        self._archive = archive
        self._live, self._remembered = Periods(max(window / 8, 3 * HOUR)), Periods(2 * DAY)
        self._held: dict[int, LiveStory] = {}
        self._ended: set[int] = set()
        """Those that are held only until the end of the batch."""

    def __len__(self) -> int:
        return len(self._live.index) + len(self._remembered.index)

    def live(self, vector: Vector, similarity: float, time: float, reach: float) -> list[LiveStory]:
        """The few stories near a time that are likeliest to be this similar."""
        return self._candidates(self._live, vector, similarity * LIVE_IN_KEY_TERMS, time, reach)

    def remembered(self, vector: Vector, similarity: float, time: float, reach: float = 0) -> list[LiveStory]:
        return self._candidates(self._remembered, vector, similarity * ENDED_IN_KEY_TERMS, time, max(reach, REMEMBERED))

    def put(self, story: LiveStory) -> None:
        """Call when it is new, or its profile or its times have changed."""
        self._hold(story)
        if story.remembered:
            self._remembered.index.put(story)

    def trim(self) -> None:
        """Call only when every change has been stored."""
        self._remembered.trim(self.version)
        for story_id in (*self._ended, *self._live.trim(self.version)):
            del self._held[story_id]
        self._ended.clear()

    def _hold(self, story: LiveStory) -> None:
        self._held[story.id] = story
        self._ended.discard(story.id)
        self._live.index.put(story)

    def _candidates(self, periods: Periods, vector: Vector, least: float, time: float, reach: float) -> list[LiveStory]:
        """One that has just been deleted is left out, and the fence then refuses the batch."""
        held = self._held
        for start, end in periods.ask(time - reach, time + reach, self.version):
            put = self._hold if periods is self._live else periods.index.put
            for stored in self._archive.touching(start, end, periods is self._remembered):
                put(held.get(stored.id) or LiveStory.of(stored, self.terms))
        ids = periods.index.likeliest(vector, least, time - reach, time + reach, CANDIDATES)
        if ended := [id for id in ids if id not in held]:
            for stored in self._archive.by_id(ended):
                held[stored.id] = LiveStory.of(stored, self.terms)
                self._ended.add(stored.id)
        return [held[id] for id in ids if id in held]
