"""Keeps account of which alerts wait to be sent, to whom, and what holds them up."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, delete, func, select, update

from ..owners import has_died
from .database import chunks
from .facts import recall, remember
from .schema import facts
from .watch_tables import WAITING, alerts, watches
from .watches import lock_watches


class Unsent(msgspec.Struct):
    watch: str
    alerts: int
    error: str | None
    """Why the last try failed. None if there has been no try."""


def unsent(connection: Connection) -> list[Unsent]:
    """Each watch that has alerts waiting."""
    query = select(watches.c.name, func.count(), watches.c.error).join_from(alerts, watches).where(WAITING)
    return [Unsent(*row) for row in connection.execute(query.group_by(watches.c.number).order_by(watches.c.name))]


def last_waiting(connection: Connection) -> dict[int, int]:
    """By watch, the number of its latest alert that waits."""
    query = select(alerts.c.watch, func.max(alerts.c.number)).where(WAITING).group_by(alerts.c.watch)
    return dict(connection.execute(query).all())


def load_waiting(connection: Connection, of_watches: Collection[int], after: int, limit: int) -> Sequence[Row[Any]]:
    """The oldest first, each with its watch's `name`."""
    query = select(alerts, watches.c.name).join_from(alerts, watches)
    query = query.where(WAITING, alerts.c.watch.in_(of_watches), alerts.c.number > after)
    return connection.execute(query.order_by(alerts.c.number).limit(limit)).all()


def record_sent(
    connection: Connection, numbers: Sequence[int], receiver: str, receivers_of: Mapping[int, Collection[str]]
) -> None:
    """An alert is delivered once all the receivers of its watch have it."""
    lock_watches(connection)
    query = select(alerts.c.number, alerts.c.watch, alerts.c.sent_to).where(WAITING, alerts.c.number.in_(numbers))
    found = connection.execute(query).all()
    for number, watch, before in found:
        sent_to = {*before, receiver}
        is_done = sent_to.issuperset(receivers_of[watch])
        values = {"sent_to": None, "delivered": time.time()} if is_done else {"sent_to": sorted(sent_to)}
        connection.execute(update(alerts).where(alerts.c.number == number).values(values))
    concerned = watches.c.number.in_({row.watch for row in found}), watches.c.error.is_not(None)
    connection.execute(update(watches).where(*concerned, ~_has_waiting()).values(error=None))


def record_failure(connection: Connection, of_watches: Sequence[int], error: str) -> None:
    lock_watches(connection)
    for part in chunks(of_watches):
        connection.execute(update(watches).where(watches.c.number.in_(part), _has_waiting()).values(error=error))


def give_up_sending(connection: Connection, name: str) -> None:
    """The alerts of this watch stay, and wait no longer."""
    lock_watches(connection)
    own = alerts.c.watch.in_(select(watches.c.number).where(watches.c.name == name))
    connection.execute(update(alerts).where(WAITING, own).values(sent_to=None))


def claim_receiver(connection: Connection, receiver: str, holder: str, seconds: float) -> bool:
    """Take or renew the right to send to a receiver, so that two processes do not send it the same alerts."""
    lock_watches(connection)
    lease = recall(connection, _lease_of(receiver))
    if lease and lease["holder"] != holder and lease["until"] > time.time() and not has_died(lease["holder"]):
        return False
    remember(connection, _lease_of(receiver), {"holder": holder, "until": time.time() + seconds})
    return True


def release_receiver(connection: Connection, receiver: str, holder: str) -> None:
    lock_watches(connection)
    if (recall(connection, _lease_of(receiver)) or {}).get("holder") == holder:
        connection.execute(delete(facts).where(facts.c.name == _lease_of(receiver)))


def _lease_of(receiver: str) -> str:
    return f"receiver {receiver}"


def _has_waiting() -> Any:
    return select(alerts.c.number).where(WAITING, alerts.c.watch == watches.c.number).exists()
