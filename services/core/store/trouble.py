"""What keeps work from being done just now, told by whichever process meets it, for the pages to show."""

import time
from contextlib import suppress

from sqlalchemy import Connection

from ..errors import EventmillError
from .database import Store
from .facts import recall, remember

FACT = "trouble"
LASTS_SECONDS = 15.0
"""Whoever waits out a fault tells it again at each try, so one that is this old has passed."""


def tell_trouble(store: Store, error: EventmillError) -> None:
    with suppress(EventmillError), store.write() as connection:  # The trouble may be with the database itself.
        remember(connection, FACT, {"reason": str(error), "time": time.time()})


def current_trouble(connection: Connection) -> str | None:
    told = recall(connection, FACT)
    return str(told["reason"]) if told and time.time() - told["time"] < LASTS_SECONDS else None
