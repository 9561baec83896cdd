"""Clusters one language's documents, one at a time, and notes what must be stored."""

from collections.abc import Iterable
from copy import copy

import msgspec

from ..core.features import Features, decode_features
from ..core.profile import Profile
from ..core.records import Document
from ..core.settings.stories import StorySettings
from ..core.store.documents import UNDATED
from ..core.store.story_times import HOUR
from ..core.story_records import Member, Spike, Story
from ..core.times import timestamp
from .background import Background
from .live import ESTABLISHED, Archive, LiveStories
from .outlets import domain_of
from .records import Changes, Moment, Tally
from .rule import Match, Rule
from .spikes import Burst, Spikes

SAGA_BAR, LONE_SAGA_BAR = 0.3, 0.2
"""One document shares less with another than the sum of several does."""
UNDATED_PER_WINDOW = 5_000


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
        self._background = Background(members)
        self.changes = Changes()
        self._spikes = Spikes(self._background, spikes, self.changes, settings)
        self.stories = LiveStories(settings.window * HOUR, archive)

    def take(self, number: int, document: Document, packed_features: bytes) -> None:
        self.stories.version = self.tally.version = self.tally.version + 1
        features, moment = decode_features(packed_features), self._moment(document.date)
        counts = self._background.counts(features)
        profile = counts.weigh(features)
        match = self._rule(profile, moment).match(self.stories)
        # A doubtful or late match makes the document a guest: it is listed in the story, but its profile goes to a
        # seed. So a story does not drift, and a new happening that is like an old one gets a story of its own.
        fed = match.story if match and match.is_firm else self._start(moment.time, is_seed=match is not None)
        story = match.story if match else fed
        counts.started_story = not (match and match.is_firm)
        counts.new_to_story = self._background.new_to(fed.id, features)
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
        fed.profile += profile
        fed.cover(moment.time)
        if fed is not story:
            self._changed(fed)
        self._join(story, member, moment)
        self._background.add(member, features, counts)
        if document.date and len(document.date) >= len("1990-08-02"):
            for burst in self._spikes.watch(member, features.phrases, moment):
                self._spike(burst, features, moment)

    def settle(self) -> None:
        """The changes are stored: let go of them, and of what is no longer live."""
        self.changes.clear()
        self.stories.trim()
        self._spikes.trim(self.tally.version)

    def _moment(self, date: str | None) -> Moment:
        if date:
            return Moment(timestamp(date), is_exact="T" in date)
        self.tally.undated += 1  # Far from any date, and spaced so that the window holds a bounded number.
        return Moment(UNDATED + self.tally.undated * self._settings.window * HOUR / UNDATED_PER_WINDOW, is_exact=False)

    def _rule(self, profile: Profile, moment: Moment) -> Rule:
        return Rule(profile, moment, self._background.novelty(), self._background.density(moment.time), self._settings)

    def _start(self, time: float, *, is_seed: bool = False) -> Story:
        self.tally.story += 1
        return Story(self.tally.story, time, time, is_seed=is_seed)

    def _join(self, story: Story, member: Member, moment: Moment) -> None:
        story.documents += 1
        story.is_seed = False
        in_sparse_stream = member.time is not None and story.documents == 1 and self._background.is_sparse(moment.time)
        if story.documents == ESTABLISHED or in_sparse_stream:
            story.remembered = True
            self.stories.put(story)
            story.saga_id = story.saga_id or self._saga_for(story, moment.time)
        self._changed(story)
        self.changes.members.append(member)

    def _saga_for(self, story: Story, time: float) -> int | None:
        """That of the most similar remembered story, which founds one if it has none."""
        bar = SAGA_BAR if story.documents >= ESTABLISHED else LONE_SAGA_BAR
        like = self.stories.remembered(story.profile.key_shares(), bar, time)
        others = [other for other in like if other is not story]
        closest = max(others, key=lambda other: story.profile.similarity(other.profile), default=None)
        if closest is None or story.profile.similarity(closest.profile) < bar:
            return None
        closest.saga_id = closest.saga_id or closest.id
        self._changed(closest)
        return closest.saga_id

    def _spike(self, burst: Burst, features: Features, moment: Moment) -> None:
        profile = Profile.shared(member.profile() for member in burst.members)
        match = self._rule(profile, moment).match(self.stories, seeds=False)
        if match and not match.is_late:
            story = match.story
        else:
            story = self._start(moment.time)
            story.profile = Profile.unit(profile.weights)
            self._changed(story)
        times = [member.time for member in burst.members if member.time is not None]
        self.tally.spike += 1
        self._spikes.open(
            Spike(
                id=self.tally.spike,
                key=burst.key,
                phrase=features.phrases[burst.key],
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

    def _changed(self, story: Story) -> None:
        self.stories.put(story)
        self.changes.stories[story.id] = story
        if not story.is_seed:
            self.changes.key_terms.setdefault(story.id, set()).update(story.profile.key_terms())


def _typicality(match: Match | None) -> float:
    """How well a document could stand for its story. Likeness to one or two others says little."""
    if match is None or not match.is_firm:
        return 0.0
    return round(match.similarity * match.story.documents / (match.story.documents + ESTABLISHED), 4)
