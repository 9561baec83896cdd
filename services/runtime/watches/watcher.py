"""Checks and sends in the background, for as long as a run or a server lasts."""

import logging
import threading
import time
from typing import TYPE_CHECKING, Self

from ...core.errors import EventmillError
from ...core.settings.alerts import AlertSettings
from ...core.store.database import Store
from ...core.store.watches import load_position, load_watches

if TYPE_CHECKING:
    from .checking import Checker
    from .sending import Sender

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
FAULT_PAUSE = 5.0
RUN_SHARE, SERVER_SHARE = 0.03, 0.5
"""The most of its time that is spent on checking. A run checks whatever is left at its end."""


class Watcher:
    """Works in a thread of its own inside a `with` block. Nothing heavy is imported until there is a watch."""

    def __init__(self, store: Store, settings: AlertSettings, share: float = RUN_SHARE) -> None:
        if settings.notify:
            from .receivers import check_urls

            check_urls(settings.notify)
        self._store, self._settings, self._share = store, settings, share
        self._parts: tuple[Checker, Sender] | None = None
        self._edition: str | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_watch, name="watches", daemon=True)

    def finish(self) -> None:
        """Check all that is left, and give every receiver one try. What it does not take waits for the next run."""
        self._halt()
        self._take_up_changes()
        while self._round():
            self._take_up_changes()
        if self._parts:
            self._parts[1].finish()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._halt()
        if self._parts:
            self._parts[1].close()

    def _halt(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()

    def _keep_watch(self) -> None:
        pause, last_fault = 0.0, ""
        while not self._stop.wait(pause):
            try:
                self._take_up_changes()
                started = time.monotonic()
                has_more, last_fault = self._round(), ""
                pause = max(0 if has_more else POLL_SECONDS, (time.monotonic() - started) * (1 / self._share - 1))
            except Exception as error:  # The position stands, so nothing is missed.
                if str(error) != last_fault:
                    log.warning(
                        "Watches will be checked again: %s", error, exc_info=not isinstance(error, EventmillError)
                    )
                pause, last_fault = FAULT_PAUSE, str(error)

    def _round(self) -> bool:
        """Says whether there is more to check."""
        if not self._parts:
            return False
        checker, sender = self._parts
        has_more = checker.check()
        sender.start()
        return has_more

    def _take_up_changes(self) -> None:
        with self._store.read() as connection:
            position = load_position(connection)
            edition = position.edition if position else None
            if edition == self._edition:
                return
            watches = load_watches(connection)
        checker, sender = self._parts = self._parts or self._make_parts()
        sender.use(watches)
        sender.warm_up()
        checker.use(watches, edition or "")
        self._edition = edition

    def _make_parts(self) -> "tuple[Checker, Sender]":
        from .checking import Checker
        from .sending import Sender

        return Checker(self._store, sends_all=bool(self._settings.notify)), Sender(self._store, self._settings.notify)
