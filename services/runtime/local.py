"""The local pool: a process a core for annotating and coding, and one for the clusterer."""

import itertools
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ..annotator.parsing import ParserServer
from ..core.errors import EventmillError, OutageError
from ..core.records import Batch, Outcome, Stage
from ..core.settings import Settings
from ..core.store import work
from ..core.store.database import Store
from .attempt import attempt
from .subprocesses import WorkerProcess

PAUSE_SECONDS = 0.5

Line = queue.PriorityQueue[tuple[bool, bool, int, Batch | None]]


class LocalRunner:
    def __init__(
        self, store: Store, settings: Settings, workers: int, server: ParserServer, report: Callable[[Outcome], None]
    ) -> None:
        """`report` is called, from any thread, as each batch ends."""
        self._store, self._settings, self._server, self._report = store, settings, server, report
        self._count = workers
        self._shared: Line = queue.PriorityQueue()
        self._clusterer: Line = queue.PriorityQueue()
        self._tickets = itertools.count()
        self._held: set[str] = set()
        self._errors: queue.SimpleQueue[BaseException] = queue.SimpleQueue()
        self._processes: list[tuple[WorkerProcess, Line]] = []

    def start(self) -> None:
        """The first batch does this too, so that a job with nothing to do starts nothing."""
        if self._processes:
            return
        for stage in [Stage.ANNOTATOR] * self._count + [Stage.CLUSTERER]:
            self._processes.append((WorkerProcess(self._settings, stage), self._line(stage)))
            threading.Thread(target=self._serve, args=self._processes[-1], daemon=True).start()

    def workers(self, stage: Stage) -> int:
        return 1 if stage is Stage.CLUSTERER else self._count

    def submit(self, batch: Batch) -> None:
        self.start()
        if batch.lease in self._held:  # Only the clusterer's, which is always empty, can come twice.
            return
        self._held.add(batch.lease)
        # Live before backfill, and finishing documents before starting more.
        self._line(batch.stage).put((not batch.live, batch.stage is Stage.ANNOTATOR, next(self._tickets), batch))

    def held(self) -> list[str]:
        if not self._errors.empty():
            raise self._errors.get()
        return [lease for lease in self._held.copy() if lease]

    def settle(self) -> None:
        """Wait until the last batches have been reported."""
        self._shared.join()
        self._clusterer.join()

    def close(self) -> None:
        for _, line in self._processes:
            line.put((False, False, -next(self._tickets) - 1, None))
        for process, _ in self._processes:
            process.close()
        if leases := list(self._held.copy() - {""}):
            with suppress(EventmillError), self._store.write() as connection:  # Else they run out by themselves.
                work.release(connection, leases)

    def _line(self, stage: Stage) -> Line:
        return self._clusterer if stage is Stage.CLUSTERER else self._shared

    def _serve(self, process: WorkerProcess, line: Line) -> None:
        while batch := line.get()[-1]:
            try:
                outcome = attempt(self._store, self._settings, batch, process.perform, self._server)
            except Exception as error:
                self._errors.put(error)
                time.sleep(PAUSE_SECONDS if isinstance(error, OutageError) else 0)
                outcome = Outcome(batch.stage)
            if batch.stage is Stage.CLUSTERER and not outcome.documents:  # On standby: do not spin.
                time.sleep(PAUSE_SECONDS / 10)
            self._held.discard(batch.lease)
            self._report(outcome)
            line.task_done()
