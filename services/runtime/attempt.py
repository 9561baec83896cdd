"""Decides who is to blame when a batch goes wrong."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from ..core.errors import EventmillError, ParseFailedError, ParserNeededError, ParserRestartedError, raise_if_disk_full
from ..core.records import Batch, Outcome, Stage
from ..core.settings.pipeline import WorkSettings
from ..core.store import work
from ..core.store.database import Store

if TYPE_CHECKING:
    from ..annotator.parsing import ParserServer

log = logging.getLogger(__name__)

Perform = Callable[[Batch, str | None], Outcome]


def attempt(
    store: Store, settings: WorkSettings, batch: Batch, perform: Perform, server: "ParserServer | None" = None
) -> Outcome:
    """Do a batch. A failure that a document may have caused is counted against the batch's documents.

    Any other failure gives them back unblamed and is raised: an `OutageError` will pass, the rest need the user.
    """
    try:
        outcome = _attempt(store, settings, batch, perform, server)
    except EventmillError:
        with suppress(EventmillError), store.write() as connection:  # Else the lease runs out by itself.
            work.release(connection, [batch.lease])
        raise
    if server and batch.stage is Stage.ANNOTATOR:
        outcome.counts["java_restarts"] = server.take_restarts()
    return outcome


def _attempt(
    store: Store, settings: WorkSettings, batch: Batch, perform: Perform, server: "ParserServer | None"
) -> Outcome:
    try:
        if server and batch.stage is Stage.ANNOTATOR:
            return _with_parser(batch, perform, server)
        return perform(batch, None)
    except ParseFailedError as error:
        reason = str(error)
    except Exception as error:
        raise_if_disk_full(error)
        if isinstance(error, EventmillError) or batch.stage is Stage.CLUSTERER:  # It blames its own documents.
            raise
        log.debug("A batch failed in the %s.", batch.stage, exc_info=True)
        cause = str(error).partition("\n")[0]
        reason = f"the {batch.stage} failed with {type(error).__name__}: {cause}"
    with store.write() as connection:
        work.blame_batch(connection, batch, reason, settings.tries)
    return Outcome(batch.stage, counts={"failures": len(batch.keys)})


def _with_parser(batch: Batch, perform: Perform, server: "ParserServer") -> Outcome:
    if not server.wanted:
        with suppress(ParserNeededError):
            return perform(batch, None)
    while True:
        with suppress(ParserRestartedError), server.lend() as url:
            return perform(batch, url)
