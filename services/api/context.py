"""What a view works with."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from flask import current_app, g

from ..core.cameo import Action
from ..core.cameo import action as described
from ..core.metrics import Metrics
from ..core.records import Verdict
from ..core.settings import Settings
from ..core.store.database import Store
from ..core.store.own_codes import stored_codes

MOST_STREAMS = 64


@dataclass(frozen=True, kw_only=True)
class Context:
    store: Store
    settings: Settings
    wake: Callable[[], None]
    """Tells the dispatcher that there is new work."""
    explain: Callable[[str, str | None], list[Verdict]]
    """Codes a text with a date, and stores nothing."""
    metrics: Metrics
    stopping: threading.Event = field(default_factory=threading.Event)
    streams: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(MOST_STREAMS))


def current() -> Context:
    return cast(Context, current_app.extensions["eventmill"])


def action(code: str) -> Action:
    """What a code means in this database, which may have codes of its own."""
    if "own_codes" not in g:
        with current().store.read() as connection:
            g.own_codes = stored_codes(connection)
    return described(code, g.own_codes)
