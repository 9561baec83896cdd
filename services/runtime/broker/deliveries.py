"""What a worker does with each batch that RabbitMQ delivers, which may be late, twice, or during an outage."""

import logging
import threading
import time
from collections.abc import Callable

from ...core.errors import OutageError
from ...core.records import Batch, Outcome
from ...core.settings.pipeline import WorkSettings
from ...core.store import work
from ...core.store.database import Store
from ...core.store.trouble import tell_trouble
from ...core.store.workers import still_leased
from ..attempt import attempt
from .performers import Performer

log = logging.getLogger(__name__)

OUTAGE_SECONDS = 1.0
QUIET_SECONDS = 30.0
STANDBY_SECONDS = 0.05
SUSPECT_DELIVERIES = 2
"""A batch that has come back this often may be what kills its workers."""


class Deliveries:
    def __init__(
        self,
        store: Store,
        settings: WorkSettings,
        performer: Performer,
        report: Callable[[Outcome], None],
        stopping: threading.Event,
    ) -> None:
        self._store, self._settings, self._performer = store, settings, performer
        self._report, self._stopping = report, stopping
        self._warn_at = 0.0

    def take(self, batch: Batch, delivered_before: int) -> None:
        """Sits out an outage. Any error that is raised needs the user."""
        while True:
            try:
                return self._report(self._do(batch, delivered_before))
            except OutageError as error:
                self._warn(error)
                tell_trouble(self._store, error)
                if self._stopping.wait(OUTAGE_SECONDS):
                    return None

    def _warn(self, error: OutageError) -> None:
        if time.monotonic() >= self._warn_at:
            self._warn_at = time.monotonic() + QUIET_SECONDS
            log.warning("%s Waiting for it.", error)

    def _do(self, batch: Batch, delivered_before: int) -> Outcome:
        if batch.lease and not self._claim(batch, delivered_before):
            return Outcome(batch.stage)
        outcome = attempt(self._store, self._settings, batch, self._performer.perform, self._performer.server)
        if not batch.lease and not outcome.documents:  # A standby is woken again at once, and must not spin.
            self._stopping.wait(STANDBY_SECONDS)
        return outcome

    def _claim(self, batch: Batch, delivered_before: int) -> bool:
        """A suspect is blamed beforehand, since nobody may be left to do so. Finishing clears its documents."""
        with self._store.write() as connection:
            if not still_leased(connection, batch.lease):
                return False
            if delivered_before >= SUSPECT_DELIVERIES:
                reason = f"each {batch.stage} that took it died, perhaps for lack of memory"
                work.blame_batch(connection, batch, reason, self._settings.tries)
        return True
