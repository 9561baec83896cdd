"""Finds the phrases that many outlets suddenly use."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..core.bursts import DOCUMENTS, are_together, domains_to_expect, lift, span_of
from ..core.settings.stories import StorySettings
from ..core.story_records import Spike
from .background import Background
from .records import Changes, Moment, Seen

LOOK_BACK = 10
"""How many times `spike_documents` sightings are searched for enough outlets."""


class Burst(NamedTuple):
    key: int
    members: Sequence[Seen]
    lift: float
    least_domains: int


class Spikes:
    def __init__(
        self, background: Background, latest: Iterable[Spike], changes: Changes, settings: StorySettings
    ) -> None:
        self._background, self._settings = background, settings
        self._latest = {spike.key: spike for spike in latest}
        self._changes = changes

    def watch(self, member: Seen, moment: Moment) -> Iterator[Burst]:
        """Add a document to the open spikes of its phrases, and yield the phrases that it makes spike."""
        span = span_of(moment.is_exact, self._settings)
        latest, sightings, enough = self._latest, self._background.sightings, self._settings.spike_documents
        for key in [key for key in member.phrases if key in latest or len(sightings[key]) >= enough]:
            spike = latest.get(key)
            if spike and spike.last_version <= member.version - DOCUMENTS:
                spike = None
            if spike and max(spike.end, moment.time) - min(spike.start, moment.time) <= span:
                self._extend(spike, member, moment.time)
            elif burst := self._burst(key, spike.last_version if spike else 0, moment.time, span):
                yield burst

    def open(self, spike: Spike, members: Iterable[Seen]) -> None:
        self._latest[spike.key] = self._changes.spikes[spike.id] = spike
        self._changes.counted += ((spike.id, member.document) for member in members)

    def trim(self, version: int) -> None:
        self._latest = {key: spike for key, spike in self._latest.items() if spike.last_version > version - DOCUMENTS}

    def _extend(self, spike: Spike, member: Seen, time: float) -> None:
        spike.start, spike.end = min(spike.start, time), max(spike.end, time)
        spike.documents += 1
        spike.last_version = member.version
        if member.domain not in spike.domains:
            spike.domains.append(member.domain)
        self._changes.spikes[spike.id] = spike
        self._changes.counted.append((spike.id, member.document))

    def _burst(self, key: int, after: int, time: float, span: float) -> Burst | None:
        sightings = self._background.sightings[key]
        members = self._fewest_enough(sightings, after, time, span)
        if not members:
            return None
        among = min(members[0].version - members[-1].version + 1, everything := len(self._background.members))
        raised = lift(len(members), among, len(sightings) - len(members), everything - among)
        if raised < self._settings.spike_lift or not are_together([member.story_id for member in members]):
            return None
        return Burst(key, members, raised, self._least_domains())

    def _least_domains(self) -> int:
        return domains_to_expect(self._background.domains, self._settings.spike_domains)

    def _fewest_enough(self, sightings: Sequence[Seen], after: int, time: float, span: float) -> list[Seen]:
        """The latest sightings, newest first, back to where they are enough documents from enough outlets.

        The search ends at enough of another time, or at enough in a row from one outlet, which are its boilerplate.
        """
        members, domains, strays, enough, wanted = [], set(), 0, self._settings.spike_documents, 0
        for member in islice(reversed(sightings), LOOK_BACK * enough):
            if member.version <= after or strays == enough:
                break
            if member.time is None or abs(time - member.time) > span:
                strays += 1
                continue
            members.append(member)
            domains.add(member.domain)
            if len(members) >= enough:
                wanted = wanted or self._least_domains()
                if len(domains) >= wanted:
                    return members
                if len(domains) == 1:
                    break
        return []
