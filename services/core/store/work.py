"""Leases documents to batches, and records how each batch ended."""

import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, or_, select, update

from ..records import WAITS_FOR, Batch, Stage, State
from .database import chunks
from .documents import BACKFILL, LIVE, Stored, load_documents
from .schema import LEASED, UNCLUSTERED, progress

LONGEST_REASON = 500
_FREE = {"lease": None, "leased_until": None}
_SEQUENCE = (progress.c.lane, progress.c.position, progress.c.key)

# The dispatcher asks these on every round, and building a query costs several times more than running it.
_UNLEASED = (
    select(*progress.c["lane", "document", "key", "size", "failures", "lease"])
    .where(progress.c.state == bindparam("state"))
    .where(or_(progress.c.lease.is_(None), progress.c.leased_until < bindparam("now")))
    .order_by(*_SEQUENCE)
    .limit(bindparam("most"))
)
_TO_LEASE = _UNLEASED.with_for_update(skip_locked=True)
_IN_FLIGHT = (
    select(*progress.c["lease", "state", "lane"], func.count(), func.sum(progress.c.size))
    .where(LEASED, progress.c.leased_until >= bindparam("now"))
    .group_by(progress.c.lease, progress.c.state, progress.c.lane)
)
_ANY_IN = select(progress.c.document).where(progress.c.state.in_(bindparam("states"))).limit(1)
_NEXT_LANGUAGE = select(func.min(progress.c.language)).where(UNCLUSTERED, progress.c.language > bindparam("after"))
_HEAD = (
    select(progress.c.document, progress.c.state)
    .where(UNCLUSTERED, progress.c.language == bindparam("language"), progress.c.lane == bindparam("lane"))
    # Documents that are still being read in may be older than these, but must not hold up work that is under way.
    .where(progress.c.state != State.STORED)
    .order_by(*_SEQUENCE[1:])
    .limit(bindparam("most"))
)


class Limits(NamedTuple):
    documents: int
    bytes: int


class Load(NamedTuple):
    documents: int = 0
    bytes: int = 0


class Flight(NamedTuple):
    lease: str
    state: str
    live: bool
    load: Load


def lease_batch(connection: Connection, stage: Stage, limits: Limits, owner: str, seconds: float) -> Batch | None:
    """Cut the next batch from the documents that wait for a stage. One that has failed before goes alone."""
    taken: list[Any] = []
    size = 0
    with connection.execute(_TO_LEASE, _free_for(stage, limits.documents)) as rows:
        for row in rows:
            size += row.size
            if taken and (size > limits.bytes or row.failures or taken[0].failures or row.lane != taken[0].lane):
                break
            taken.append(row)
    if not taken:
        return None
    lease = f"{owner} {secrets.token_hex(6)}"
    _set(connection, [row.document for row in taken], lease=lease, leased_until=time.time() + seconds)
    again = sum(bool(row.failures or row.lease) for row in taken)
    return Batch(stage, [row.key for row in taken], lease, taken[0].lane == LIVE, sum(row.size for row in taken), again)


def in_flight(connection: Connection) -> list[Flight]:
    """The batches whose leases have not run out."""
    rows: Iterable[Any] = connection.execute(_IN_FLIGHT, {"now": time.time()})
    return [Flight(lease, state, lane == LIVE, Load(n, int(size))) for lease, state, lane, n, size in rows]


def first_free_lane(connection: Connection, stage: Stage) -> int | None:
    """The lane of the next document to hand to a stage, if there is one."""
    lane: int | None = connection.scalar(_UNLEASED, _free_for(stage, 1))
    return lane


def _free_for(stage: Stage, most: int) -> dict[str, Any]:
    return {"state": WAITS_FOR[stage], "now": time.time(), "most": most}


def renew(connection: Connection, leases: Sequence[str], seconds: float) -> None:
    """Rows that are locked are being finished: waiting for them would hold up the rest, and could deadlock."""
    held = select(progress.c.document).where(progress.c.lease.in_(leases)).with_for_update(skip_locked=True)
    connection.execute(update(progress).where(progress.c.document.in_(held)).values(leased_until=time.time() + seconds))


def release(connection: Connection, leases: Sequence[str]) -> None:
    """Give the documents back, with nothing held against them."""
    connection.execute(update(progress).where(progress.c.lease.in_(leases)).values(_FREE))


def unchanged(connection: Connection, batch: Sequence[Stored]) -> list[Stored]:
    """Those whose state and generation are as they were loaded, locked until the commit. Only they get output."""
    query = select(progress.c.document, progress.c.state, progress.c.generation).order_by(progress.c.document)
    now = {
        tuple(row)
        for part in chunks([stored.number for stored in batch])
        for row in connection.execute(query.where(progress.c.document.in_(part)).with_for_update())
    }
    return [stored for stored in batch if (stored.number, stored.state, stored.generation) in now]


def finish(connection: Connection, batch: Iterable[Stored], state: State, notes: Mapping[int, str] = {}) -> None:
    """Move documents on. A note says what was left out of one, and stays with it."""
    numbers = [stored.number for stored in batch]
    reason = case((progress.c.failures > 0, None), else_=progress.c.reason)
    _set(connection, numbers, state=state, failures=0, reason=reason, **_FREE)
    for note in set(notes.values()):
        _set(connection, [number for number in numbers if notes.get(number) == note], reason=note)


def blame(connection: Connection, which: ColumnElement[bool], reason: str, tries: int) -> None:
    """Count a failure against documents. The first may be a neighbour's fault; `tries` more, alone, fail a document."""
    state = case((progress.c.failures >= tries, State.FAILED.value), else_=progress.c.state)
    values = {"state": state, "failures": progress.c.failures + 1, "reason": reason[:LONGEST_REASON], **_FREE}
    connection.execute(update(progress).where(which).values(values))


def blame_batch(connection: Connection, batch: Batch, reason: str, tries: int) -> None:
    """Only while the batch still holds them, so that one delivered twice or late is not counted twice."""
    blame(connection, progress.c.lease == batch.lease, reason, tries)


def retry_failed(connection: Connection) -> int:
    return _start_again(connection, progress.c.state == State.FAILED)


def recode_all(connection: Connection) -> int:
    """Send every document through annotator and coder again. Its reports stand until the new ones replace them.

    One whose text was pruned is left as it is.
    """
    return _start_again(connection, (progress.c.state != State.STORED) & ~progress.c.pruned)


def _start_again(connection: Connection, which: ColumnElement[bool]) -> int:
    values = {"state": State.NEW, "generation": progress.c.generation + 1, "failures": 0, "reason": None, **_FREE}
    return connection.execute(update(progress).where(which).values(values)).rowcount


def backlog(connection: Connection) -> dict[State, Load]:
    """What waits in each state before `done`."""
    query = select(progress.c.state, func.count(), func.sum(progress.c.size)).group_by(progress.c.state)
    rows = connection.execute(query.where(progress.c.state.in_(WAITS_FOR.values())))
    return dict.fromkeys(WAITS_FOR.values(), Load()) | {State(state): Load(n, int(size)) for state, n, size in rows}


def is_waiting(connection: Connection, *states: State) -> bool:
    return connection.scalar(_ANY_IN, {"states": states}) is not None


def languages_to_cluster(connection: Connection) -> list[str]:
    """The languages of the documents that have no story yet, found by skipping along the index."""
    found = [""]
    while language := connection.scalar(_NEXT_LANGUAGE, {"after": found[-1]}):
        found.append(language)
    return found[1:]


def numbers_next_in_sequence(connection: Connection, language: str, limit: int) -> list[int]:
    """The coded documents at the head of the sequence: live ones if there are any, else the backfill's."""
    for lane in (LIVE, BACKFILL):
        rows = connection.execute(_HEAD, {"language": language, "lane": lane, "most": limit}).all()
        if numbers := [row.document for row in takewhile(lambda row: row.state == State.CODED, rows)]:
            return numbers
    return []


def next_in_sequence(connection: Connection, language: str, limit: int) -> list[Stored]:
    """Without their words, which the clusterer has from the annotator."""
    numbers = numbers_next_in_sequence(connection, language, limit)
    found = load_documents(connection, progress.c.document.in_(numbers), fields=("key", "date", "url", "outlet"))
    loaded = {stored.number: stored for stored in found}
    return [loaded[number] for number in numbers if number in loaded]


def _set(connection: Connection, numbers: Sequence[int], **values: Any) -> None:
    for part in chunks(numbers):
        connection.execute(update(progress).where(progress.c.document.in_(part)).values(values))
