"""Times one job on the real dispatcher, workers and CoreNLP.

CoreNLP stays warm from one trial to the next. The workers are new each time, or they would remember its sentences.
"""

import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from statistics import median

from eventmill.annotator.corenlp.server import CoreNLPServer
from eventmill.core.metrics import Metrics
from eventmill.core.records import Batch, Outcome, Stage
from eventmill.core.settings import Settings
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents
from eventmill.runtime import dictionaries
from eventmill.runtime.dispatcher import Dispatcher
from eventmill.runtime.job import POLL_SECONDS
from eventmill.runtime.local import LocalRunner
from eventmill.runtime.subprocesses import WorkerProcess
from eventmill.tuner.policy import Policy

from .workloads import Workload


class SlowWorker(WorkerProcess):
    """Sleeps after each batch."""

    def __init__(self, settings: Settings, slowness: float) -> None:
        super().__init__(settings, Stage.ANNOTATOR)
        self._slowness = slowness

    def perform(self, batch: Batch, parser_url: str | None) -> Outcome:
        outcome = super().perform(batch, parser_url)
        time.sleep(outcome.seconds * (self._slowness - 1))
        outcome.seconds *= self._slowness
        return outcome


class TrialRunner(LocalRunner):
    def __init__(self, rig: "Rig", workload: Workload, report: Callable[[Outcome], None]) -> None:
        super().__init__(rig.store, rig.settings, rig.workers, rig.server, report)
        others = [WorkerProcess(rig.settings, Stage.ANNOTATOR) for _ in range(rig.workers - 1)]
        last, clusterer = SlowWorker(rig.settings, workload.slowness), WorkerProcess(rig.settings, Stage.CLUSTERER)
        self._processes = [*others, last, clusterer]
        for process in (*others, last):
            process.perform(Batch(Stage.ANNOTATOR), None)  # So that it has loaded before the clock starts.
        places = [*[(0.0, self._shared)] * len(others), (workload.joins_after, self._shared), (0, self._clusterer)]
        self._threads = [
            threading.Timer(wait, self._serve, (worker, self._processes[worker], line))
            for worker, (wait, line) in enumerate(places)
        ]
        self._joined_at = time.monotonic() + workload.joins_after
        for thread in self._threads:
            thread.start()

    def workers(self, stage: Stage) -> int:
        return max(super().workers(stage) - (time.monotonic() < self._joined_at), 1)

    def close(self) -> None:
        super().close()
        for thread in self._threads:
            thread.join()


class Rig:
    def __init__(self, settings: Settings, workers: int, stack: ExitStack) -> None:
        self.settings, self.workers = settings, workers
        self.store = stack.enter_context(Store(settings.db, create=True))
        dictionaries.adopt(self.store, settings)
        self._file = stack.enter_context(closing(sqlite3.connect(settings.db)))
        self._empty = stack.enter_context(closing(sqlite3.connect(":memory:")))
        self._file.backup(self._empty)
        self.server = stack.enter_context(CoreNLPServer(settings, threads=workers))

    def trial(self, workload: Workload, policy: Policy) -> dict[str, float]:
        """Seconds until every document is done, and a document's median latency, from an empty database."""
        self._empty.backup(self._file)
        ended: queue.SimpleQueue[Outcome | None] = queue.SimpleQueue()
        outcomes = []
        with closing(TrialRunner(self, workload, ended.put)) as runner, self._arriving(workload, ended) as arrivals:
            dispatcher = Dispatcher(self.store, runner, policy, self.settings, Metrics())
            started = time.perf_counter()
            while arrivals.is_alive() | dispatcher.hand_out():
                for outcome in _gather(ended, POLL_SECONDS):
                    policy.observe(outcome)
                    outcomes.append(outcome)
            seconds = time.perf_counter() - started
        outcomes += _gather(ended, 0)
        latencies = [latency for outcome in outcomes for latency in outcome.latencies]
        if len(latencies) != len(workload.documents):
            raise SystemExit(f"Only {len(latencies)} of {len(workload.documents)} documents were done.")
        batches = sum(outcome.stage is Stage.ANNOTATOR for outcome in outcomes)
        return {"seconds": seconds, "latency": median(latencies), "batches": batches}

    @contextmanager
    def _arriving(self, workload: Workload, wake: queue.SimpleQueue[Outcome | None]) -> Iterator[threading.Thread]:
        def arrive() -> None:
            for part in [[each] for each in workload.documents] if workload.gap else [workload.documents]:
                time.sleep(workload.gap)
                with self.store.write() as connection:
                    add_documents(connection, part, live=True)
                wake.put(None)

        thread = threading.Thread(target=arrive)
        thread.start()
        if not workload.gap:
            thread.join()
        yield thread
        thread.join()


def _gather(ended: queue.SimpleQueue[Outcome | None], seconds: float) -> list[Outcome]:
    found = []
    with suppress(queue.Empty):
        found.append(ended.get(timeout=seconds))
        while True:
            found.append(ended.get_nowait())
    return [outcome for outcome in found if outcome]
