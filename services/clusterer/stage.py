"""The clusterer stage: gives each document, in sequence, its story."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError

from ..core.bursts import DOCUMENTS
from ..core.errors import EventmillError
from ..core.meter import Meter
from ..core.records import Outcome, Stage, State
from ..core.settings import Settings
from ..core.store import work
from ..core.store.database import Store
from ..core.store.documents import Stored
from ..core.store.schema import annotations, progress
from ..core.store.stories import Row, spike_rows
from ..core.store.story_log import load_members
from ..core.store.story_settings import adopt_story_settings, story_settings
from ..core.store.story_tables import members, spikes
from . import storage
from .clustering import Clustering
from .lease import Lease, OvertakenError
from .records import Tally

BATCH = 500
MOST_LOADED = 50_000
"""A batch whose dates are all over a large archive ends once it has brought this many stories into memory."""

log = logging.getLogger(__name__)


class Clusterer:
    """Keep one for the life of the process. Its memory is only a cache, so another can take over at any point."""

    def __init__(self, store: Store, settings: Settings, publish: Callable[[Row], None] | None = None) -> None:
        self._store, self._settings, self._publish = store, settings, publish
        self._lease = Lease(store, settings.lease)
        adopt_story_settings(store, settings)
        self._held: dict[str, tuple[int, Clustering]] = {}
        """For each language, what is in memory and the revision of the database that it matches."""

    def advance(self, limit: int = BATCH) -> Outcome:
        """Take the next documents of each language that no other clusterer holds."""
        meter, done = Meter(Stage.CLUSTERER), []
        with self._store.read() as connection:
            languages = work.languages_to_cluster(connection)
        for language in languages:
            if self._lease.claim(language):
                with suppress(OvertakenError):
                    done += self._advance(language, limit, meter)
            else:
                self._held.pop(language, None)
        meter.outcome.latencies = [time.time() - stored.accepted for stored in done]
        return meter.finish([stored.size for stored in done])

    def renew(self) -> None:
        """Stay the active one through a quiet spell or a long batch. Safe to call from another thread."""
        self._lease.renew()

    def resign(self) -> None:
        """Let a standby take over at once."""
        self._held.clear()
        self._lease.resign()

    def _advance(self, language: str, limit: int, meter: Meter) -> list[Stored]:
        with meter.step("load"), self._store.read() as connection:
            revision, tally = self._lease.read(connection, language)
            batch = work.next_in_sequence(connection, language, limit)
            if not batch:
                return []
            features = _load_features(connection, batch)
            # Taken out until the commit: whatever goes wrong before then, memory is not left ahead of the database.
            held_revision, clustering = self._held.pop(language, (None, None))
            if clustering is None or held_revision != revision:
                clustering = self._restore(connection, language, tally)
        with meter.step("cluster"):
            batch = self._cluster(clustering, batch, features)
        if batch:
            with meter.step("store"):
                self._commit(language, revision, clustering, batch)
            meter.count(spikes=clustering.tally.spike - tally.spike)
            clustering.settle()
            if not clustering.is_cluttered():
                self._held[language] = revision + 1, clustering
            self._announce(tally.spike + 1, clustering.tally.spike)
        return batch

    def _restore(self, connection: Connection, language: str, tally: Tally) -> Clustering:
        after = tally.version - DOCUMENTS
        latest = load_members(connection, members.c.language == language, members.c.version > after)
        archive = storage.StoredStories(self._store, language)
        recent = storage.load_spikes(connection, language, after)
        return Clustering(tally, latest, recent, archive, story_settings(connection))

    def _cluster(self, clustering: Clustering, batch: list[Stored], features: dict[int, bytes]) -> list[Stored]:
        """Those that were taken: none if one of them raised, which is then blamed alone."""
        room = len(clustering.stories) + MOST_LOADED
        for taken, stored in enumerate(batch):
            if len(clustering.stories) > room:
                return batch[:taken]
            try:
                clustering.take(stored.number, stored.document, features[stored.number])
            except (EventmillError, DBAPIError):
                raise
            except Exception as error:
                self._blame(stored, f"The clusterer failed on it: {error!r}")
                return []
        return batch

    def _blame(self, stored: Stored, reason: str) -> None:
        log.warning("Document %s: %s", stored.document.key, reason)
        with self._store.write() as connection:
            if work.unchanged(connection, [stored]):
                work.blame(connection, progress.c.document == stored.number, reason, self._settings.tries)

    def _commit(self, language: str, revision: int, clustering: Clustering, batch: Sequence[Stored]) -> None:
        with self._store.write() as connection:
            self._lease.fence(connection, language, revision, clustering.tally)
            if len(work.unchanged(connection, batch)) < len(batch):
                raise OvertakenError
            storage.save(connection, language, clustering.changes, clustering.terms)
            work.finish(connection, batch, State.DONE)

    def _announce(self, first: int, last: int) -> None:
        if self._publish and first <= last:
            with self._store.read() as connection:
                rows = spike_rows(connection, spikes.c.id.between(first, last))
            for row in rows:
                self._publish(row)


def _load_features(connection: Connection, batch: Sequence[Stored]) -> dict[int, bytes]:
    numbers = [stored.number for stored in batch]
    query = select(annotations.c.document, annotations.c.features).where(annotations.c.document.in_(numbers))
    return dict(connection.execute(query).all())
