"""The local pool: a process a core for annotating and coding, and one for the clusterer."""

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
from .line import Line
from .subprocesses import WorkerProcess

PAUSE_SECONDS = 0.5


class LocalRunner:
    def __init__(
        self, store: Store, settings: Settings, workers: int, server: ParserServer, report: Callable[[Outcome], None]
    ) -> None:
        """`report` is called, from any thread, as each batch ends."""
        self._store, self._settings, self._server, self._report = store, settings, server, report
        self._count = workers
        self._shared, self._clusterer = Line(), Line()
        self._held: set[str] = set()
        self._errors: queue.SimpleQueue[BaseException] = queue.SimpleQueue()
        self._processes: list[WorkerProcess] = []

    def start(self) -> None:
        """The first batch does this too, so that a job with nothing to do starts nothing."""
        if self._processes:
            return
        for worker, stage in enumerate([Stage.ANNOTATOR] * self._count + [Stage.CLUSTERER]):
            self._processes.append(process := WorkerProcess(self._settings, stage))
            threading.Thread(target=self._serve, args=(worker, process, self._line(stage)), daemon=True).start()

    def workers(self, stage: Stage) -> int:
        return 1 if stage is Stage.CLUSTERER else self._count

    def next_worker(self, stage: Stage) -> int:
        return self._line(stage).least_busy(self.workers(stage))

    def submit(self, batch: Batch) -> None:
        self.start()
        if batch.lease in self._held:  # Only the clusterer's, which is always empty, can come twice.
            return
        self._held.add(batch.lease)
        self._line(batch.stage).put(batch)

    def held(self) -> list[str]:
        if not self._errors.empty():
            raise self._errors.get()
        return [lease for lease in self._held.copy() if lease]

    def settle(self) -> None:
        """Wait until the last batches have been reported."""
        self._shared.join()
        self._clusterer.join()

    def close(self) -> None:
        self._shared.close()
        self._clusterer.close()
        for process in self._processes:
            process.close()
        if leases := list(self._held.copy() - {""}):
            with suppress(EventmillError), self._store.write() as connection:  # Else they run out by themselves.
                work.release(connection, leases)

    def _line(self, stage: Stage) -> Line:
        return self._clusterer if stage is Stage.CLUSTERER else self._shared

    def _serve(self, worker: int, process: WorkerProcess, line: Line) -> None:
        while batch := line.take(worker):
            try:
                outcome = attempt(self._store, self._settings, batch, process.perform, self._server)
            except Exception as error:
                self._errors.put(error)
                time.sleep(PAUSE_SECONDS if isinstance(error, OutageError) else 0)
                outcome = Outcome(batch.stage)
            if batch.stage is Stage.CLUSTERER and not outcome.documents:  # On standby: do not spin.
                time.sleep(PAUSE_SECONDS / 10)
            self._held.discard(batch.lease)
            outcome.worker = worker
            self._report(outcome)
            line.done(worker)
