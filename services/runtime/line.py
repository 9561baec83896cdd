"""The batches that wait for the workers of the local pool."""

import threading
from collections import Counter

from ..core.records import Batch


class Line:
    """Workers go by their numbers. Each takes live batches first, then its own, and another's rather than idle."""

    def __init__(self) -> None:
        self._waiting: list[Batch] = []
        self._working: set[int] = set()
        self._closed = False
        self._changed = threading.Condition()

    def least_busy(self, workers: int) -> int:
        with self._changed:
            held = Counter([*self._working, *(batch.worker for batch in self._waiting)])
        return min(range(workers), key=held.__getitem__)

    def put(self, batch: Batch) -> None:
        with self._changed:
            self._waiting.append(batch)
            self._changed.notify_all()

    def take(self, worker: int) -> Batch | None:
        """Waits for a batch, or for the line to close."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            batch = min(self._waiting, key=lambda batch: (not batch.live, batch.worker != worker))
            self._waiting.remove(batch)
            self._working.add(worker)
            return batch

    def done(self, worker: int) -> None:
        with self._changed:
            self._working.discard(worker)
            self._changed.notify_all()

    def join(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (self._waiting or self._working))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
