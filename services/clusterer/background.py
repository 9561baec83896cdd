"""What is usual: counts over the latest documents of a language. It is bounded, and follows from the log alone."""

import math
from collections import Counter, deque
from collections.abc import Iterable
from itertools import compress, repeat

from ..core.bursts import DOCUMENTS
from ..core.features import Features
from ..core.store.story_times import DAY
from ..core.story_records import Counts, Member

PRIOR_DOCUMENTS = 20
SPARSE = 100
BUSY = 150
"""The documents a day from which a feed is busy."""


class Background:
    def __init__(self, latest: Iterable[Member]) -> None:
        self.members: deque[Member] = deque()
        self.sightings: dict[int, tuple[Member, ...]] = {}
        """The documents that used each phrase, oldest first."""
        self._stories = self._guests = 0
        self._in_documents: Counter[str] = Counter()
        self._in_stories: Counter[str] = Counter()
        self._counted_for: dict[int, set[str]] = {}
        self.domains: Counter[str] = Counter()
        for member in latest:
            self.add(member, *member.unpack())

    def counts(self, features: Features) -> Counts:
        in_documents = list(map(self._in_documents.get, features.terms, repeat(0)))
        in_stories = list(map(self._in_stories.get, features.terms, repeat(0)))
        with_entity = [len(self.sightings.get(key, ())) for key, _ in features.names()]
        return Counts(len(self.members), in_documents, with_entity, self._stories, in_stories)

    def new_to(self, story_id: int, features: Features) -> list[bool]:
        """For each term, whether the story has yet to be counted as having it."""
        counted = self._counted_for.get(story_id, ())
        return [term not in counted for term in features.terms]

    def novelty(self) -> float:
        """The share of documents that were like no story: low in a feed of top news, high in a general one."""
        return (self._stories - self._guests) / (len(self.members) + PRIOR_DOCUMENTS)

    def density(self, time: float) -> float:
        """1 in a busy feed, and nearer to 0 the fewer documents have been coming in a day."""
        if not (latest := min(len(self.members), BUSY)):
            return 1.0
        days = abs(time - (self.members[-latest].time or time)) / DAY
        return math.sqrt(latest / max(days, 1) / BUSY)

    def is_sparse(self, time: float) -> bool:
        """Whether so few documents come in a day that a story of one is worth remembering."""
        earlier = self.members[-SPARSE].time if len(self.members) >= SPARSE else None
        return earlier is None or abs(time - earlier) > DAY

    def add(self, member: Member, features: Features, counts: Counts) -> None:
        self.members.append(member)
        self._stories += counts.started_story
        self._guests += member.seed_id is not None
        self._in_documents.update(features.terms.keys())
        brought = list(compress(features.terms, counts.new_to_story))
        self._in_stories.update(brought)
        self._counted_for.setdefault(member.fed(), set()).update(brought)
        self.domains[member.domain] += 1
        for key in features.phrases:
            self.sightings[key] = (*self.sightings.get(key, ()), member)
        while self.members[0].version <= member.version - DOCUMENTS:
            self._forget(self.members.popleft())

    def _forget(self, member: Member) -> None:
        features, counts = member.unpack()
        self._stories -= counts.started_story
        self._guests -= member.seed_id is not None
        _take_away(self._in_documents, features.terms)
        brought = set(compress(features.terms, counts.new_to_story))
        _take_away(self._in_stories, brought)
        if left := self._counted_for.pop(member.fed(), brought) - brought:
            self._counted_for[member.fed()] = left
        _take_away(self.domains, [member.domain])
        for key in features.phrases:
            if rest := self.sightings.pop(key)[1:]:
                self.sightings[key] = rest


def _take_away(counter: Counter[str], names: Iterable[str]) -> None:
    for name in names:
        if left := counter.pop(name) - 1:
            counter[name] = left
