"""A `Worker` in a process of its own, which never outlives its parent."""

import gc
import os
import signal
import threading
import time
from contextlib import suppress
from functools import cache

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from ..core.errors import EventmillError, OutageError
from ..core.garbage import collect_seldom
from ..core.records import Batch, Outcome, Stage
from ..core.settings import Settings
from ..core.store.database import Store
from .worker import Worker

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
HUNG_SECONDS, SLOWEST_BYTES_A_SECOND = 600, 2_000


class WorkerDiedError(Exception):
    """Not an `EventmillError`, since a document may have caused it."""


class WorkerProcess:
    """Each has a pool to itself, so that a crash costs one batch and not everyone's."""

    def __init__(self, settings: Settings, stage: Stage) -> None:
        self._settings, self._stage = settings, stage
        self._closed = False
        self._start()

    def perform(self, batch: Batch, parser_url: str | None) -> Outcome:
        try:
            future = self._pool.submit(_perform, self._settings, batch, parser_url)
            outcome: Outcome = future.result(
                HUNG_SECONDS + self._settings.parse_timeout + batch.bytes / SLOWEST_BYTES_A_SECOND
            )
        except (RuntimeError, TimeoutError) as error:
            if self._closed:
                raise OutageError("eventmill is stopping.") from error
            if not isinstance(error, BrokenProcessPool | TimeoutError):
                raise
            self._pool.shutdown(wait=True, kill_workers=True)
            self._start()
            if batch.stage is Stage.CLUSTERER:
                raise OutageError("The clusterer's process keeps dying. Is the machine short of memory?") from error
            raise WorkerDiedError("its process died or hung, perhaps for lack of memory") from error
        return outcome

    def close(self) -> None:
        """At once. Whatever it had not committed is done again by the next run."""
        self._closed = True
        self._pool.shutdown(wait=True, kill_workers=True)

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(max_workers=1, initializer=_begin, initargs=(os.getpid(),), env=ONE_THREAD)
        self._pool.submit(_prepare, self._settings, self._stage)


def _begin(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    collect_seldom()
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()


def _die_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    os._exit(1)


@cache
def _worker(settings: Settings) -> Worker:
    return Worker(Store(settings.db), settings)


def _prepare(settings: Settings, stage: Stage) -> None:
    """Load while Java starts. The first batch meets any error again."""
    with suppress(EventmillError):
        _worker(settings).prepare(stage)
        gc.freeze()


def _perform(settings: Settings, batch: Batch, parser_url: str | None) -> Outcome:
    return _worker(settings).perform(batch, parser_url)
