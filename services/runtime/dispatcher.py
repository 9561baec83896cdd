"""Hands out all work: cuts waiting documents into batches, leases them, and keeps the workers fed."""

import time
from typing import Protocol

from msgspec.structs import replace

from ..core.metrics import Metrics
from ..core.owners import has_died, this_process
from ..core.records import WAITS_FOR, Batch, Stage, State
from ..core.settings.pipeline import WorkSettings
from ..core.store import work
from ..core.store.database import Store
from ..core.store.documents import LIVE
from ..core.store.work import Flight, Limits, Load
from ..tuner.policy import Policy

COUNTING_SHARE = 0.01
"""Counting the backlog reads all of it, so it is done for at most this share of the time."""


class Runner(Protocol):
    """Where batches go: the local pool, or a broker."""

    def workers(self, stage: Stage) -> int:
        """How many take this stage's batches now. With none, nothing is handed out."""

    def next_worker(self, stage: Stage) -> int | None:
        """The one to cut the next batch for, if the runner can choose who takes it."""

    def submit(self, batch: Batch) -> None:
        """Return at once. A clusterer's batch comes on every round while it has work, so drop those to spare."""

    def held(self) -> list[str]:
        """The leases that it knows to be alive, for the dispatcher to renew. Raises what has stopped a worker."""

    def close(self) -> None: ...


class Dispatcher:
    def __init__(
        self, store: Store, runner: Runner, policy: Policy, settings: WorkSettings, metrics: Metrics | None = None
    ) -> None:
        self._store, self._runner, self._policy, self._settings = store, runner, policy, settings
        self._metrics = metrics
        self._owner = this_process()
        self._renew_at = self._count_at = 0.0
        self.backlog: dict[State, Load] = {}
        """What waited in each state when last counted."""

    def hand_out(self) -> bool:
        """One round. Says whether any document still waits."""
        self._tend_leases()
        with self._store.read() as connection:
            if not work.is_waiting(connection, *WAITS_FOR.values()):
                self._count_at = 0.0
                return False
            flights = work.in_flight(connection)
            languages = work.languages_to_cluster(connection)
            ready = any(work.numbers_next_in_sequence(connection, language, 1) for language in languages)
        self._count_backlog()
        if ready:
            self._runner.submit(Batch(Stage.CLUSTERER))
        for stage in (Stage.CODER, Stage.ANNOTATOR):
            self._fill(stage, [flight for flight in flights if flight.state == WAITS_FOR[stage]])
        return True

    def give_back(self, leases: list[str]) -> None:
        if leases:
            with self._store.write() as connection:
                work.release(connection, leases)

    def _fill(self, stage: Stage, flights: list[Flight]) -> None:
        """Live documents have room of their own, so that a backfill never keeps them waiting here."""
        workers = self._runner.workers(stage)
        room = workers * self._policy.prefetch(stage)
        while sum(flight.live for flight in flights) < room:
            with self._store.read() as connection:
                lane = work.first_free_lane(connection, stage)
            if lane is None or (lane != LIVE and len(flights) >= room):
                return
            worker = self._runner.next_worker(stage)
            with self._store.write() as connection:
                limits = self._limits(stage, flights, workers, worker)
                batch = work.lease_batch(connection, stage, limits, self._owner, self._settings.lease)
            if batch is None:
                return
            try:
                self._runner.submit(replace(batch, worker=worker))
            except BaseException:
                self.give_back([batch.lease])
                raise
            if batch.again and self._metrics:
                self._metrics.count(stage, retries=batch.again)
            flights.append(Flight(batch.lease, WAITS_FOR[stage], batch.live, Load(len(batch.keys), batch.bytes)))

    def _limits(self, stage: Stage, flights: list[Flight], workers: int, worker: int | None) -> Limits:
        coming = [self.backlog[State.NEW], *([self.backlog[State.ANNOTATED]] if stage is Stage.CODER else [])]
        documents = sum(load.documents for load in coming) - sum(flight.load.documents for flight in flights)
        size = sum(load.bytes for load in coming) - sum(flight.load.bytes for flight in flights)
        return Limits(*self._policy.limits(stage, max(documents, 0), max(size, 0), workers, worker))

    def _count_backlog(self) -> None:
        if (started := time.monotonic()) >= self._count_at:
            with self._store.read() as connection:
                self.backlog = work.backlog(connection)
            self._count_at = started + (time.monotonic() - started) / COUNTING_SHARE

    def _tend_leases(self) -> None:
        held = self._runner.held()
        if time.monotonic() < self._renew_at:
            return
        with self._store.read() as connection:
            orphaned = [flight.lease for flight in work.in_flight(connection) if has_died(flight.lease)]
        self.give_back(orphaned)
        if held:
            with self._store.write() as connection:
                work.renew(connection, held, self._settings.lease)
        self._renew_at = time.monotonic() + self._settings.lease / 4
