"""One run: store the inputs, finish all waiting work, and give an account of it."""

import time
from collections.abc import Callable
from functools import cache

import msgspec

from ..core.progress import Bar, progress_bar
from ..core.records import CODED_LANGUAGE, Document, Stage, State
from ..core.settings import Settings
from ..core.store.database import Store
from ..core.store.status import Status, read_status
from ..core.store.story_settings import adopt_story_settings
from ..core.store.work import Load, languages_to_cluster
from .dictionaries import take_up
from .ingest import Ingest, Intake
from .job import Job
from .watches.watcher import Watcher

SHARE_LEFT = {State.NEW: 1.0, State.ANNOTATED: 0.2, State.CODED: 0.05}
"""Roughly how much of a document's work is still to do in each state, for the progress bar."""


class Summary(msgspec.Struct):
    intake: Intake
    status: Status
    """Of the whole database, not only of this run's inputs."""
    seconds: float
    stage_seconds: dict[Stage, float]
    """Added over this machine's workers, so together they exceed `seconds`."""
    step_seconds: dict[Stage, dict[str, float]]


def run(
    store: Store,
    settings: Settings,
    add: Callable[[Ingest], None] = lambda _: None,
    *,
    keys: set[str] | None = None,
    always_recode: bool = False,
) -> Summary:
    """`add` puts the inputs in. Their documents' keys are gathered in `keys`, if that is given."""
    started = time.monotonic()
    with Watcher(store, settings) as watcher, Job(store, settings) as job:
        take_up(store, settings, always_recode=always_recode)

        @cache
        def prepare() -> None:
            job.warm_up()
            job.fetch_encoder()

        def notice(documents: list[Document]) -> None:
            if any(document.parses is None and document.language == CODED_LANGUAGE for document in documents):
                prepare()

        ingest = Ingest(store, settings, notice, keys)
        add(ingest)
        intake = ingest.close()
        if settings.feeds:
            from .feeds import poll_once

            intake.unfetched = poll_once(store, settings).unfetched
        with store.read() as connection:
            will_cluster = languages_to_cluster(connection)
        if will_cluster:
            remember_settings(store, settings)
        with progress_bar("Coding", None) as bar:
            job.finish(_Gauge(bar).show)
        watcher.finish()
    return Summary(intake, read_status(store), time.monotonic() - started, job.seconds, job.steps)


def remember_settings(store: Store, settings: Settings) -> None:
    """Call it before documents are clustered. A manifest names these settings, and none of them holds a secret."""
    adopt_story_settings(store, settings, {"own_corenlp_server": bool(settings.corenlp_url)})


class _Gauge:
    def __init__(self, bar: Bar) -> None:
        self._bar, self._total = bar, 0

    def show(self, backlog: dict[State, Load]) -> None:
        left = int(sum(load.bytes * SHARE_LEFT[state] for state, load in backlog.items()))
        self._total = max(self._total, left)
        self._bar.set(self._total - left, self._total)
