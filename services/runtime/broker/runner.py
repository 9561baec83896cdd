"""The dispatcher's way to workers on other machines."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from ...core.errors import OutageError
from ...core.records import Batch, Outcome, Stage
from ...core.settings import Settings
from ...core.store.database import Store
from ...core.store.workers import live_workers
from .app import TIMEOUT, check_broker, make_app, send_batch
from .broadcast import Listener

log = logging.getLogger(__name__)

FRESH_SECONDS = 1.0
"""How long a count of the workers is trusted, and how long a clusterer has to answer before another is woken."""


class BrokerRunner:
    def __init__(self, store: Store, settings: Settings, report: Callable[[Outcome], None]) -> None:
        """`report` is called, from another thread, as each batch ends anywhere in the cluster."""
        self._store, self._report = store, report
        self._app = make_app(settings)
        self._slots: Counter[Stage] = Counter()
        self._missing: set[Stage] = set()
        self._count_at = self._wake_at = 0.0
        with suppress(OutageError):  # A wrong password is said now. A broker that is away is waited for.
            check_broker(self._app)
        self._listener = Listener(self._app, self._hear)

    def workers(self, stage: Stage) -> int:
        if time.monotonic() >= self._count_at:
            self._count_workers()
        return self._slots[stage]

    def next_worker(self, stage: Stage) -> None:
        """The broker chooses. A slow worker gets fewer batches, and not smaller ones."""

    def submit(self, batch: Batch) -> None:
        if batch.stage is Stage.CLUSTERER:
            if time.monotonic() < self._wake_at or not self.workers(batch.stage):
                return
            self._wake_at = time.monotonic() + FRESH_SECONDS
        if not self._listener.listening.is_set():  # Or the outcome would be missed.
            check_broker(self._app)
            self._listener.listening.wait(TIMEOUT)
        send_batch(self._app, batch)

    def held(self) -> list[str]:
        """None: workers renew the leases of what has reached them, and a batch lost on its way must run out."""
        return []

    def close(self) -> None:
        self._listener.close()
        self._app.close()

    def _hear(self, outcome: Outcome) -> None:
        if outcome.stage is Stage.CLUSTERER:
            self._wake_at = 0.0
        self._report(outcome)

    def _count_workers(self) -> None:
        slots: Counter[Stage] = Counter()
        with self._store.read() as connection:
            for worker in live_workers(connection):
                slots[worker.stage] += worker.slots
        missing = set(Stage) - set(slots)
        for stage in sorted(missing - self._missing):
            log.warning("No %s is running, so its work waits. Start one with `eventmill worker %s`.", stage, stage)
        self._slots, self._missing, self._count_at = slots, missing, time.monotonic() + FRESH_SECONDS
