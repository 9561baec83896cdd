"""Sends waiting alerts. One is recorded as sent only after its receiver has taken it, so none is ever lost."""

import logging
import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property

from ...core.errors import EventmillError, OutageError, SettingError
from ...core.owners import this_process
from ...core.store import alerts
from ...core.store.database import Store
from ...core.store.watches import Watch
from .receivers import TIMEOUT, Receiver, key_of
from .wording import messages

log = logging.getLogger(__name__)

RECEIVERS_AT_ONCE = 16
ALERTS_AT_ONCE = 200
MOST_SINGLE = 10
"""When more than this many wait for one receiver, they are joined into few messages."""
LEASE_SECONDS = 2 * TIMEOUT
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 300.0


@dataclass(eq=False)
class _Line:
    """One receiver's queue, as this process knows it."""

    url: str = field(repr=False)
    watches: list[int] = field(default_factory=list)
    done: int = 0
    """It has every alert up to this number."""
    pause: float = 0.0
    free_at: float = 0.0

    @cached_property
    def key(self) -> str:
        return key_of(self.url)

    @cached_property
    def receiver(self) -> Receiver:
        return Receiver(self.url)


class Sender:
    """Each receiver has a queue of its own, so that one which is down holds up no other."""

    def __init__(self, store: Store, usual: Sequence[str]) -> None:
        """The `usual` URLs are for the watches that have none of their own."""
        self._store, self._usual = store, usual
        self._holder = f"{this_process()} {secrets.token_hex(4)}"
        self._pool = ThreadPoolExecutor(RECEIVERS_AT_ONCE, "alerts")
        self._closed = threading.Event()
        self._lines: dict[str, _Line] = {}
        self._receivers_of: Mapping[int, list[str]] = {}
        self._busy: dict[str, Future[None]] = {}

    def use(self, watches: Sequence[Watch]) -> None:
        lines: dict[str, _Line] = {}
        for watch in watches:
            for url in watch.notify or self._usual:
                lines.setdefault(url, _Line(url)).watches.append(watch.number)
        self._lines = lines
        self._receivers_of = {w.number: [lines[url].key for url in w.notify or self._usual] for w in watches}

    def warm_up(self) -> None:
        """Load Apprise now, which takes a second, and not when the first alert waits."""
        if line := next(iter(self._lines.values()), None):
            self._pool.submit(Receiver, line.url)

    def start(self, *, at_once: bool = False) -> None:
        """Set off every receiver that has alerts waiting. After a failure it pauses first, unless `at_once`."""
        self._busy = {url: task for url, task in self._busy.items() if not task.done()}
        if not self._lines:
            return
        with self._store.read() as connection:
            waiting = alerts.last_waiting(connection)
        for url, line in self._lines.items() if waiting else ():
            is_free = url not in self._busy and (at_once or line.free_at <= time.monotonic())
            if is_free and any(waiting.get(watch, 0) > line.done for watch in line.watches):
                self._busy[url] = self._pool.submit(self._serve, line, self._receivers_of)

    def finish(self) -> None:
        """Give every receiver one more try, and wait for it."""
        wait(self._busy.values())
        self.start(at_once=True)
        wait(self._busy.values())

    def close(self) -> None:
        self._closed.set()
        self._pool.shutdown(cancel_futures=True)

    def _serve(self, line: _Line, receivers_of: Mapping[int, list[str]]) -> None:
        try:
            try:
                while self._send_some(line, receivers_of):
                    line.pause = 0
            except (OutageError, SettingError) as error:
                self._fail(line, str(error))
            finally:
                with self._store.write() as connection:
                    alerts.release_receiver(connection, line.key, self._holder)
        except Exception as error:  # Nobody waits for this thread's result.
            log.warning("Alerts will be tried again: %s", error, exc_info=not isinstance(error, EventmillError))
            line.free_at = time.monotonic() + LONGEST_PAUSE / 10

    def _send_some(self, line: _Line, receivers_of: Mapping[int, list[str]]) -> bool:
        """False when there is nothing more that this process can send now."""
        with self._store.write() as connection:
            if not alerts.claim_receiver(connection, line.key, self._holder, LEASE_SECONDS):
                line.free_at = time.monotonic() + FIRST_PAUSE
                return False
            waiting = alerts.load_waiting(connection, line.watches, line.done, ALERTS_AT_ONCE)
            if had := [alert.number for alert in waiting if line.key in alert.sent_to]:
                alerts.record_sent(connection, had, line.key, receivers_of)  # The others may have been taken away.
        due = [alert for alert in waiting if line.key not in alert.sent_to]
        for message in messages(due, line.receiver.room if len(due) > MOST_SINGLE else None):
            if self._closed.is_set():
                return False
            line.receiver.send(message.title, message.body)
            with self._store.write() as connection:
                alerts.record_sent(connection, message.numbers, line.key, receivers_of)
                if not alerts.claim_receiver(connection, line.key, self._holder, LEASE_SECONDS):
                    return False
        line.done = waiting[-1].number if waiting else line.done
        return bool(waiting)

    def _fail(self, line: _Line, error: str) -> None:
        if not line.pause:
            log.warning("Alerts could not be sent, and are kept: %s.", error.rstrip("."))
        line.pause = min(max(2 * line.pause, FIRST_PAUSE), LONGEST_PAUSE)
        line.free_at = time.monotonic() + line.pause
        with self._store.write() as connection:
            alerts.record_failure(connection, line.watches, error.rstrip("."))
