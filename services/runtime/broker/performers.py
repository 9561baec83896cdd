"""What does a worker's batches: processes for an annotator or a coder, and the worker itself for a clusterer."""

import queue
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

import loky
import msgspec
from celery import Celery

from ...annotator.parsing import ParserServer, parser_server
from ...core.records import Batch, Outcome, Stage
from ...core.settings import Settings
from ...core.store.database import Store
from .. import dictionaries
from ..attempt import Perform
from ..machine import worker_count
from ..subprocesses import WorkerProcess
from ..witnesses import fetch_encoder
from ..worker import Worker
from .app import SPIKES, declare
from .broadcast import Broadcaster


class Performer(msgspec.Struct, frozen=True):
    perform: Perform
    slots: int = 1
    server: ParserServer | None = None
    renew: Callable[[], None] = lambda: None
    """Keeps any lease of its own."""


@contextmanager
def performer(stage: Stage, store: Store, settings: Settings, app: Celery) -> Iterator[Performer]:
    """Ready for work, so that a worker that cannot do any says why and never takes a batch."""
    with ExitStack() as stack:
        if stage is Stage.CLUSTERER:
            yield _clusterer(store, settings, app, stack)
            return
        choice = dictionaries.agree(store, settings)
        if stage is Stage.ANNOTATOR:
            fetch_encoder(choice, settings)
        slots = worker_count(settings) if stage is Stage.ANNOTATOR else settings.cores or loky.cpu_count()
        perform = _processes(stage, settings, slots, stack)
        server = stack.enter_context(parser_server(settings, slots)) if stage is Stage.ANNOTATOR else None
        if server:
            _ = server.url
        yield Performer(perform, slots, server)


def _clusterer(store: Store, settings: Settings, app: Celery, stack: ExitStack) -> Performer:
    declare(app, SPIKES)
    spikes = stack.enter_context(closing(Broadcaster(app, SPIKES)))

    def publish(spike: dict[str, Any]) -> None:
        spikes.send(spike, spike["language"])

    worker = stack.enter_context(closing(Worker(store, settings, publish)))
    return Performer(worker.perform, renew=worker.clusterer.renew)


def _processes(stage: Stage, settings: Settings, slots: int, stack: ExitStack) -> Perform:
    """A document that crashes one costs its own batch, and neither its neighbours' nor the broker connection."""
    idle: queue.LifoQueue[WorkerProcess] = queue.LifoQueue()
    for _ in range(slots):
        idle.put(stack.enter_context(closing(WorkerProcess(settings, stage))))

    def perform(batch: Batch, parser_url: str | None) -> Outcome:
        process = idle.get()
        try:
            return process.perform(batch, parser_url)
        finally:
            idle.put(process)

    return perform
