"""Clusters one language's documents, one at a time, and notes what must be stored."""

from collections.abc import Iterable
from copy import copy

import msgspec

from ..core.features import decode_features
from ..core.records import Document
from ..core.settings.stories import StorySettings
from ..core.store.documents import UNDATED
from ..core.store.story_times import HOUR
from ..core.story_records import Member, Spike
from ..core.times import timestamp
from .background import Background
from .live import ESTABLISHED, Archive, LiveStories
from .outlets import domain_of
from .records import Changes, LiveStory, Moment, Tally
from .rule import Match, Rule
from .spikes import Burst, Spikes
from .vectors import Terms, Vector, shared_by, unit, vector_of

SAGA_BAR, LONE_SAGA_BAR = 0.3, 0.18
"""One document shares less with another than the sum of several does."""
UNDATED_PER_WINDOW = 5_000
SPARE_TERMS = 300_000


class Clustering:
    def __init__(
        self,
        tally: Tally,
        members: Iterable[Member],
        spikes: Iterable[Spike],
        archive: Archive,
        settings: StorySettings,
    ) -> None:
        """Continue from the latest members and spikes."""
        self.tally, self._settings = copy(tally), settings
        self.terms = Terms()
        self._background = Background(members, self.terms)
        self.changes = Changes()
        self._spikes = Spikes(self._background, spikes, self.changes, settings)
        self.stories = LiveStories(settings.window * HOUR, archive, self.terms)
        self._most_terms = 2 * len(self.terms) + SPARE_TERMS

    def take(self, number: int, document: Document, packed_features: bytes) -> None:
        self.stories.version = self.tally.version = self.tally.version + 1
        features, moment = decode_features(packed_features), self._moment(document.date)
        met = self._background.meet(features)
        counts, vector = met.counts, vector_of(met.terms, met.weights)
        match = self._rule(vector, moment).match(self.stories)
        # A doubtful or late match makes the document a guest: it is listed in the story, but its profile goes to a
        # seed. So a story does not drift, and a new happening that is like an old one gets a story of its own.
        if match and match.is_firm:
            fed = match.story
            fed.vector = self.terms.add(fed.vector, vector)
            fed.cover(moment.time)
        else:
            fed = self._start(vector, moment.time, is_seed=match is not None)
        story = match.story if match else fed
        counts.started_story = not (match and match.is_firm)
        counts.new_to_story = self._background.new_to(fed.id, met.terms)
        member = Member(
            document=number,
            version=self.tally.version,
            story_id=story.id,
            seed_id=None if fed is story else fed.id,
            time=moment.time if document.date else None,
            domain=domain_of(document),
            typicality=_typicality(match),
            late=bool(match and match.is_late),
            background=msgspec.msgpack.encode(counts),
            features=packed_features,
        )
        self._join(story, fed, member, moment)
        seen = self._background.add(member, features, met)
        if document.date and len(document.date) >= len("1990-08-02"):
            for burst in self._spikes.watch(seen, moment):
                self.spike(burst, features.phrases[burst.key], moment)

    def spike(self, burst: Burst, phrase: str, moment: Moment) -> None:
        """Open a spike in the story that its documents are like, or in a new one."""
        vector = shared_by([seen.terms for seen in burst.members], [seen.weights for seen in burst.members])
        match = self._rule(vector, moment).match(self.stories, seeds=False)
        if match and not match.is_late:
            story = match.story
        else:
            story = self._start(vector, moment.time)
            self._grown(story)
        times = [member.time for member in burst.members if member.time is not None]
        self.tally.spike += 1
        self._spikes.open(
            Spike(
                id=self.tally.spike,
                key=burst.key,
                phrase=phrase,
                start=min(times),
                end=max(times),
                detected=moment.time,
                documents=len(burst.members),
                domains=sorted({member.domain for member in burst.members}),
                lift=round(burst.lift, 1),
                story_id=story.id,
                version=self.tally.version,
                last_version=self.tally.version,
                least_documents=self._settings.spike_documents,
                least_domains=burst.least_domains,
            ),
            burst.members,
        )

    def settle(self) -> None:
        """The changes are stored: let go of them, and of what is no longer live."""
        self.changes.clear()
        self.stories.trim()
        self._spikes.trim(self.tally.version)

    def is_cluttered(self) -> bool:
        """Terms keep their numbers when their documents have gone. Starting again from the log is rid of them."""
        return len(self.terms) > self._most_terms

    def _moment(self, date: str | None) -> Moment:
        if date:
            return Moment(timestamp(date), is_exact="T" in date)
        self.tally.undated += 1  # Far from any date, and spaced so that the window holds a bounded number.
        return Moment(UNDATED + self.tally.undated * self._settings.window * HOUR / UNDATED_PER_WINDOW, is_exact=False)

    def _rule(self, vector: Vector, moment: Moment) -> Rule:
        return Rule(vector, moment, self._background.novelty(), self._background.density(moment.time), self._settings)

    def _start(self, vector: Vector, time: float, *, is_seed: bool = False) -> LiveStory:
        self.tally.story += 1
        return LiveStory(self.tally.story, time, time, is_seed=is_seed, vector=vector)

    def _join(self, story: LiveStory, fed: LiveStory, member: Member, moment: Moment) -> None:
        story.documents += 1
        story.is_seed = False
        in_sparse_stream = member.time is not None and story.documents == 1 and self._background.is_sparse(moment.time)
        seeks_saga = story.documents == ESTABLISHED or in_sparse_stream
        story.remembered |= seeks_saga
        self._grown(fed)
        if seeks_saga:
            story.saga_id = story.saga_id or self._saga_for(story, moment.time)
        self.changes.stories[story.id] = story
        self.changes.members.append(member)

    def _saga_for(self, story: LiveStory, time: float) -> int | None:
        """That of the most similar remembered story, which founds one if it has none."""
        bar = SAGA_BAR if story.documents >= ESTABLISHED else LONE_SAGA_BAR
        asked = unit(story.vector)
        others = [other for other in self.stories.remembered(asked, bar, time) if other is not story]
        similarities = self.terms.similarities(asked, [other.vector for other in others])
        if max(similarities, default=0) < bar:
            return None
        closest = others[similarities.index(max(similarities))]
        closest.saga_id = closest.saga_id or closest.id
        self.changes.stories[closest.id] = closest
        return closest.saga_id

    def _grown(self, story: LiveStory) -> None:
        self.stories.put(story)
        self.changes.stories[story.id] = story
        if not story.is_seed:
            self.changes.key_terms.setdefault(story.id, set()).update(story.vector.key_terms())


def _typicality(match: Match | None) -> float:
    """How well a document could stand for its story. Likeness to one or two others says little."""
    if match is None or not match.is_firm:
        return 0.0
    return round(match.similarity * match.story.documents / (match.story.documents + ESTABLISHED), 4)
