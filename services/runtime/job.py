"""A dispatcher with somewhere to send batches, for as long as there is work or a server runs."""

import logging
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Self

from ..annotator.parsing import ParserServer, parser_server
from ..core.errors import EventmillError, ExtractorError, OutageError, ParserError
from ..core.metrics import Metrics
from ..core.metrics.collectors import PlanCollector
from ..core.records import Outcome, Stage, State
from ..core.settings import Settings
from ..core.store.database import Store
from ..core.store.trouble import tell_trouble
from ..core.store.work import Load
from ..tuner.policy import Policy
from .dictionaries import remembered
from .dispatcher import Dispatcher, Runner
from .local import LocalRunner
from .machine import worker_count
from .witnesses import fetch_encoder

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25
"""Each finished batch and each new document starts a round at once. This is for what other processes do."""
OUTAGE_POLL = 1.0
PARSER_PAUSE = 8.0
"""How long a server waits before it tries again to fetch or start CoreNLP or the encoder."""
PATIENCE_SECONDS = 10
"""How long a run on one machine bears an outage. With a broker, or in a server, it waits for as long as it takes."""


class Job:
    def __init__(self, store: Store, settings: Settings, server: ParserServer | None = None) -> None:
        """A `server` that is given is shared with its owner, and left running."""
        self._store, self._settings = store, settings
        self._woken = threading.Event()
        self._lock = threading.Lock()
        self._local: LocalRunner | None = None
        self._outage_began: float | None = None
        self._owns_server = server is None
        self.metrics = Metrics()
        self.seconds = dict.fromkeys(Stage, 0.0)
        """Time spent in each stage, added over its workers."""
        self.steps: dict[Stage, dict[str, float]] = {stage: defaultdict(float) for stage in Stage}
        self._runner: Runner
        if settings.broker:
            from ..tuner.remote import StoredPolicy
            from .broker.runner import BrokerRunner

            self.server = server or parser_server(settings, threads=1)
            self._policy: Policy = StoredPolicy(store, settings)
            self._runner = BrokerRunner(store, settings, self._hear)
        else:
            workers = worker_count(settings)
            self.server = server or parser_server(settings, workers)
            self._policy = Policy(settings)
            self._runner = self._local = LocalRunner(store, settings, workers, self.server, self._record)
        self.metrics.watch(PlanCollector(self._policy.plans))
        self._dispatcher = Dispatcher(store, self._runner, self._policy, settings, self.metrics)

    def fetch_encoder(self) -> None:
        """Do it here, with one progress bar. Otherwise the first worker that needs it does."""
        if self._local:
            with self._store.read() as connection:
                choice = remembered(connection)
            fetch_encoder(choice, self._settings)

    def warm_up(self) -> None:
        """Start Java and the workers now, while something else is being done."""
        if self._local:
            self.server.warm_up()
            self._local.start()

    def wake(self) -> None:
        """Say that there are new documents."""
        self._woken.set()

    def finish(self, on_backlog: Callable[[dict[State, Load]], None] = lambda _: None) -> None:
        """Work until no document waits."""
        while self._round(PATIENCE_SECONDS if self._local else math.inf):
            on_backlog(self._dispatcher.backlog)
        if self._local:
            self._local.settle()

    def keep_going(self, stop: threading.Event) -> None:
        """Work, and follow the feeds, until told to stop."""
        if self._settings.feeds:
            from .feeds import follow

            threading.Thread(target=follow, args=(self._store, self._settings, stop, self.wake), daemon=True).start()
        while not stop.is_set():
            try:
                if not self._round(math.inf):
                    self._woken.wait(POLL_SECONDS)
            except (ParserError, ExtractorError) as error:  # The pages stay up to say so.
                self._bear(error, math.inf)
                stop.wait(PARSER_PAUSE)

    def close(self) -> None:
        try:
            self._runner.close()
        finally:
            if self._owns_server:
                self.server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _round(self, patience: float) -> bool:
        self._woken.clear()
        try:
            waiting = self._dispatcher.hand_out()
        except OutageError as error:
            self._bear(error, patience)
            return True
        if waiting:
            self._woken.wait(POLL_SECONDS)
        return waiting

    def _bear(self, error: EventmillError, patience: float) -> None:
        """An outage lasts until a document is next done. Wait, and give up if it outlasts the patience."""
        tell_trouble(self._store, error)
        began = self._outage_began
        if began is None:
            self._outage_began = time.monotonic()
            if patience == math.inf:
                log.warning("%s Waiting for it.", error)
        elif time.monotonic() - began > patience:
            raise error
        time.sleep(OUTAGE_POLL)

    def _hear(self, outcome: Outcome) -> None:
        if outcome.documents:
            self._outage_began = None
        with self._lock:
            self._policy.observe(outcome)
            self.seconds[outcome.stage] += outcome.seconds
            for step, seconds in outcome.steps.items():
                self.steps[outcome.stage][step] += seconds
        self.wake()

    def _record(self, outcome: Outcome) -> None:
        """A broker's workers keep their own metrics. The local pool's are kept here."""
        self.metrics.record(outcome)
        self._hear(outcome)
