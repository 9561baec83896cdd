"""The user's own event types, kept in the database so that its rows can be read without the dictionaries."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import Connection

from ..cameo import OwnCode, OwnCodes
from .facts import recall, remember

FACT = "own_codes"


def stored_codes(connection: Connection) -> OwnCodes:
    return msgspec.convert(recall(connection, FACT) or {}, dict[str, OwnCode])


def store_codes(connection: Connection, codes: Iterable[OwnCode]) -> None:
    """Earlier ones stay, since corrections and pruned articles may still have them."""
    remember(connection, FACT, {**stored_codes(connection), **{own.code: own for own in codes}})
