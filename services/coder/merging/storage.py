"""Keeps each stored happening under the earlier one that it repeats, as happenings come and go.

A happening's parent depends only on those just before it in its block. So the events depend on the documents alone,
and never on their order of arrival.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, union_all, update

from ...core.store.database import chunks, lock
from ...core.store.event_tables import happenings
from ..scoring import scorer
from .comparing import VAGUE_DAYS, WINDOW, parent_of, reach
from .profiles import Profile

_decode = lru_cache(maxsize=4096)(msgspec.msgpack.Decoder(Profile).decode)
_AT = happenings.c.position
_IN_BLOCK = select(_AT, happenings.c.parent, happenings.c.event_id, happenings.c.profile).where(
    happenings.c.block == bindparam("block")
)
_AROUND = union_all(
    *(
        part.subquery().select()
        for part in (
            _IN_BLOCK.where(bindparam("start") <= _AT, bindparam("first") > _AT).order_by(_AT.desc()).limit(WINDOW),
            _IN_BLOCK.where(bindparam("first") <= _AT, bindparam("last") >= _AT),
            _IN_BLOCK.where(bindparam("last") < _AT, bindparam("end") > _AT).order_by(_AT).limit(WINDOW),
        )
    )
)


def replace_happenings(connection: Connection, profiles: Mapping[int, Sequence[Profile]]) -> dict[str, str]:
    """Put these in place of each document's old ones. Returns the event of each happening that joined or left one."""
    lock(connection, "events")
    changes: dict[tuple[str, int], list[str]] = defaultdict(list)
    shaken = set()
    for part in chunks(list(profiles)):
        old = delete(happenings).where(happenings.c.document.in_(part))
        for block, position, event_id in connection.execute(
            old.returning(happenings.c.block, _AT, happenings.c.event_id)
        ):
            changes[block, _day(position)].append(position)
            shaken.add(event_id)
    rows = [_row(number, profile) for number in profiles for profile in profiles[number]]
    for row in rows:
        changes[row["block"], _day(row["position"])].append(row["position"])
    if rows:
        connection.execute(insert(happenings), rows)
    parents: dict[str, str | None] = {}
    for (block, day), positions in changes.items():
        for child, parent, events in _new_parents(connection, block, day, sorted(positions)):
            parents[child] = parent
            shaken.update(events)
    return _regroup(connection, shaken, parents)


def _day(position: str) -> int:
    return int(position.partition(" ")[0])


def _row(document: int, profile: Profile) -> dict[str, Any]:
    return {
        **{name: getattr(profile, name) for name in ("id", "block", "position")},
        "document": document,
        "event_id": profile.id,
        "profile": msgspec.msgpack.encode(profile, order="deterministic"),
    }


def _new_parents(
    connection: Connection, block: str, day: int, changed: list[str]
) -> Iterator[tuple[str, str | None, list[str]]]:
    """Each happening within reach of a change whose parent is no longer the stored one, and the events concerned."""
    start, end = f"{max(day - VAGUE_DAYS, 0):07} ", f"{day + VAGUE_DAYS:07}!"
    bounds = {"block": block, "start": start, "first": changed[0], "last": changed[-1], "end": end}
    rows = sorted(connection.execute(_AROUND, bounds), key=lambda row: row.position)
    profiles = [_decode(row.profile) for row in rows]
    event_of = {profile.id: row.event_id for profile, row in zip(profiles, rows, strict=True)}
    for at, row in enumerate(rows):
        nearest = bisect_right(changed, row.position) - 1
        is_beyond = at > WINDOW and changed[nearest] < rows[at - WINDOW - 1].position
        if nearest < 0 or is_beyond or profiles[at].day - reach(profiles[at]) > day:
            continue
        parent = parent_of(profiles[at], profiles[max(at - WINDOW, 0) : at], scorer("merges"))
        if parent and parent.id != row.parent:
            yield profiles[at].id, parent.id, [row.event_id, event_of[parent.id]]
        elif row.parent and not parent:
            yield profiles[at].id, None, [row.event_id]


def _regroup(connection: Connection, events: Collection[str], parents: Mapping[str, str | None]) -> dict[str, str]:
    """Store the new parents, and give each happening of these events the id of its root."""
    query = select(happenings.c.id, _AT, happenings.c.parent, happenings.c.event_id)
    rows = [
        row for part in chunks(list(events)) for row in connection.execute(query.where(happenings.c.event_id.in_(part)))
    ]
    roots: dict[str, str] = {}
    changed = []
    for row in sorted(rows, key=lambda row: row.position):
        parent = parents.get(row.id, row.parent)
        roots[row.id] = roots[parent] if parent else row.id
        if (parent, roots[row.id]) != (row.parent, row.event_id):
            changed.append({"own": row.id, "parent": parent, "event_id": roots[row.id]})
    if changed:
        connection.execute(update(happenings).where(happenings.c.id == bindparam("own")), changed)
    return {row.id: roots[row.id] for row in rows if roots[row.id] != row.event_id or roots[row.id] != row.id}
