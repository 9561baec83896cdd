"""What is usual: counts over the latest documents of a language. It is bounded, and follows from the log alone."""

import math
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..core.bursts import DOCUMENTS
from ..core.features import Features
from ..core.profile import weigh
from ..core.store.story_times import DAY
from ..core.story_records import Counts, Member
from .records import Seen
from .vectors import Numbers, Terms, with_room

PRIOR_DOCUMENTS = 20
SPARSE = 100
BUSY = 150
"""The documents a day from which a feed is busy."""


class Met(NamedTuple):
    """A document as the background weighs it. The arrays follow the order of its terms."""

    terms: Numbers
    weights: Numbers
    counts: Counts


class Background:
    def __init__(self, latest: Iterable[Member], terms: Terms) -> None:
        self.members: deque[Seen] = deque()
        self.sightings: dict[int, list[Seen]] = defaultdict(list)
        """The documents that used each phrase, oldest first."""
        self._terms = terms
        self._stories = self._guests = 0
        self._in_documents, self._in_stories = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._counted_for: dict[int, set[int]] = defaultdict(set)
        self.domains: Counter[str] = Counter()
        for member in latest:
            features, counts = member.unpack()
            weights = weigh(features.terms.values(), counts.in_stories, counts.stories)
            self.add(member, features, Met(self._numbers(features), weights, counts))

    def meet(self, features: Features) -> Met:
        """What is usual for a document's terms and entities, and the weights that follow."""
        numbers = self._numbers(features)
        in_documents, in_stories = self._in_documents[numbers], self._in_stories[numbers]
        with_entity = [len(self.sightings.get(key, ())) for key in islice(features.phrases, features.entities)]
        counts = Counts(len(self.members), in_documents.tolist(), with_entity, self._stories, in_stories.tolist())
        return Met(numbers, weigh(features.terms.values(), in_stories, self._stories), counts)

    def new_to(self, story_id: int, numbers: Numbers) -> list[bool]:
        """For each term, whether the story has yet to be counted as having it."""
        counted = self._counted_for.get(story_id)
        return [term not in counted for term in numbers.tolist()] if counted else [True] * len(numbers)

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

    def add(self, member: Member, features: Features, met: Met) -> Seen:
        terms, weights, counts = met
        brought = terms if counts.started_story else terms[np.array(counts.new_to_story, bool)]
        place = member.document, member.version, member.story_id, member.seed_id, member.time, member.domain
        seen = Seen(*place, counts.started_story, terms, weights, brought, array("q", features.phrases))
        self.members.append(seen)
        self._count(seen, 1)
        self._counted_for[member.fed()].update(brought.tolist())
        sightings = self.sightings
        for key in features.phrases:
            sightings[key].append(seen)
        while self.members[0].version <= member.version - DOCUMENTS:
            self._forget(self.members.popleft())
        return seen

    def _numbers(self, features: Features) -> Numbers:
        numbers = self._terms.numbers(features.terms)
        self._in_documents = with_room(self._in_documents, len(self._terms))
        self._in_stories = with_room(self._in_stories, len(self._terms))
        return numbers

    def _forget(self, seen: Seen) -> None:
        self._count(seen, -1)
        fed = seen.seed_id or seen.story_id
        self._counted_for[fed].difference_update(seen.brought.tolist())
        if not self._counted_for[fed]:
            del self._counted_for[fed]
        if not self.domains[seen.domain]:
            del self.domains[seen.domain]
        for key in seen.phrases:
            del (users := self.sightings[key])[0]
            if not users:
                del self.sightings[key]

    def _count(self, seen: Seen, step: int) -> None:
        self._stories += step * seen.started_story
        self._guests += step * (seen.seed_id is not None)
        self._in_documents[seen.terms] += step
        self._in_stories[seen.brought] += step
        self.domains[seen.domain] += step
