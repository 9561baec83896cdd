"""Stores corrections and undoes them. Either all the rows of a call are applied, or none."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, func, insert, select, update

from ...core.errors import InputError, NotFoundError
from ...core.likeness import mark
from ...core.store.anchors import likeness_of
from ...core.store.corrected import settle
from ...core.store.correction_tables import Act, Standing, anchors, corrections
from ...core.store.database import Store, chunks, lock, rows_in
from .finding import SHOWN, Finder, Found
from .rows import Asked, read_row
from .values import Changes, changes_of

SURE = {"confidence": 1.0}
"""Of an event that a person has added, or has found right."""
MOST_FAULTS = 20


class Receipt(msgspec.Struct):
    corrections: list[int]
    """The numbers of those that were made."""
    actions: dict[str, int]
    unchanged: int
    """How many rows asked only for what had been done before."""
    events: list[str]
    """The ids that the corrected events now have, without those that were dropped."""


class _Draft(NamedTuple):
    action: Act
    event: Found
    note: str | None
    changes: Changes = {}
    into: Found | None = None


def correct(store: Store, rows: Mapping[int, Mapping[str, Any]], origin: str = "") -> Receipt:
    """`rows` are by the numbers that messages should give them. A row that is applied twice counts once."""
    faults: dict[int, str] = {}
    asked: dict[int, Asked] = {}
    for number, row in rows.items():
        try:
            if one := read_row(row):
                asked[number] = one
        except InputError as error:
            faults[number] = str(error)
    new_ids = _new_ids(asked)
    with store.write() as connection:
        lock(connection, "events")
        finder = Finder(connection, list(asked.values()), new_ids.values())
        drafts: dict[int, list[_Draft]] = {}
        for number, one in asked.items():
            try:
                drafts[number] = list(_changing(one, finder) if one.id else _adding(one, new_ids[number], finder))
            except InputError as error:
                faults[number] = str(error)
        if faults:
            raise InputError(_refusal(faults, origin, is_alone=len(rows) == 1))
        # Else a later row's correction would pin a report back into the event that it was taken out of.
        made = sorted((draft for own in drafts.values() for draft in own), key=lambda d: d.action == Act.TAKE_OUT)
        numbers = _store(connection, made, finder)
        actions = Counter(draft.action.value for draft in made)
        return Receipt(numbers, dict(actions), sum(not own for own in drafts.values()), _events(connection, numbers))


def undo(store: Store, numbers: Iterable[int]) -> int:
    """They stay in the list, marked as undone. Returns how many were not so already."""
    wanted = set(numbers)
    with store.write() as connection:
        lock(connection, "events")
        possible = [number for number in wanted if 0 < number < 2**63]
        known = dict(rows_in(connection, select(*corrections.c["number", "undone"]), corrections.c.number, possible))
        if missing := wanted - known.keys():
            raise NotFoundError(f"There is no correction {min(missing)}. `eventmill export corrections` lists them.")
        standing = sorted(number for number in wanted if known[number] is None)
        for part in chunks(standing):
            connection.execute(update(corrections).where(corrections.c.number.in_(part)).values(undone=time.time()))
        settle(connection, standing)
    return len(standing)


def _new_ids(asked: Mapping[int, Asked]) -> dict[int, str]:
    """An added event is named by its values, and by how many rows before it have the same."""
    alike: Counter[bytes] = Counter()
    ids = {}
    for number, one in asked.items():
        if not one.id:
            alike[content := msgspec.json.encode(one.values, order="sorted")] += 1
            ids[number] = blake2b(b"%d%b" % (alike[content], content), digest_size=8).hexdigest()
    return ids


def _adding(asked: Asked, id: str, finder: Finder) -> Iterator[_Draft]:
    if not ((before := finder.get(id)) and before.has(Act.ADD)):
        yield _Draft(Act.ADD, Found(id), asked.note, changes_of(asked.values, None, finder.own_codes) | SURE)


def _changing(asked: Asked, finder: Finder) -> Iterator[_Draft]:
    event = finder.event(asked.id, asked.found_at)
    into = finder.event(asked.same_as) if asked.same_as else event
    country = event.row.place_country if event.row else event.changes.get("place_country")
    changes = changes_of(asked.values, country, finder.own_codes)
    drafts = [_Draft(Act.MERGE, event, asked.note, into=into)] if into is not event else []
    if not changes.items() <= event.changes.items():
        drafts.append(_Draft(Act.EDIT, event, asked.note, changes))
    if asked.keep and not event.has(Act.KEEP):
        drafts.append(_Draft(Act.KEEP, event, asked.note, SURE))
    for reports in filter(None, (finder.to_take_out(event, place) for place in asked.take_out)):
        drafts.append(_Draft(Act.TAKE_OUT, Found(event.id, event.row, reports), asked.note))
    for drop in (made for one in (event, into) for made in one.corrections if drafts and made.action == Act.DROP):
        raise InputError(f"the event {drop.event_id} was dropped by correction {drop.number}. Undo that first")
    yield from drafts
    if asked.drop and not event.has(Act.DROP):
        yield _Draft(Act.DROP, event, asked.note)


def _store(connection: Connection, drafts: Sequence[_Draft], finder: Finder) -> list[int]:
    first = (connection.scalar(select(func.max(corrections.c.number))) or 0) + 1
    numbered, now = dict(enumerate(drafts, first)), time.time()
    rows = [
        {
            "number": number,
            "action": draft.action,
            "changes": draft.changes,
            "note": draft.note,
            "created": now,
            "seen_id": draft.event.id,
            "seen": _described(draft),
            "state": Standing.APPLIED,
        }
        for number, draft in numbered.items()
    ]
    anchored = [
        {"correction": number, "position": position, **anchor}
        for number, draft in numbered.items()
        for position, anchor in enumerate(_anchors(number, draft, finder))
    ]
    if rows:
        connection.execute(insert(corrections), rows)
        connection.execute(insert(anchors), anchored)
        settle(connection, numbered)
    return list(numbered)


def _anchors(number: int, draft: _Draft, finder: Finder) -> Iterator[dict[str, Any]]:
    """The part that gave the event its id comes first."""
    for side, event in enumerate(filter(None, (draft.event, draft.into))):
        added = {made.seen_id: made.number for made in event.corrections if made.action == Act.ADD}
        added |= {event.id: number} if draft.action == Act.ADD else {}
        names = {*added, *(report.coded_event for report in event.reports)}
        parts = {name: at for at, name in enumerate(sorted(names, key=lambda name: (name != event.id, name)))}
        own = {report.number for report in event.reports}
        found = [
            {"part": parts[id], "report": -added[id], "document_key": None, "mark": None, "likeness": None}
            for id in added
        ]
        for report in sorted(event.reports, key=lambda report: report.key):  # Their numbers depend on the batches.
            likeness = likeness_of(report, (r for r in finder.by_document[report.document] if r.number not in own))
            where = {"document_key": report.key, "mark": mark(report.key), "likeness": likeness}
            found.append({"part": parts[report.coded_event], "report": report.number, **where})
        yield from ({"side": side, **anchor} for anchor in sorted(found, key=lambda anchor: anchor["part"]))


def _described(draft: _Draft) -> str:
    events = filter(None, (draft.event, draft.into))
    rows = (event.row._asdict() if event.row else draft.changes for event in events)
    return " = ".join(" ".join(row.get(name) or "?" for name in SHOWN) for row in rows)


def _events(connection: Connection, numbers: Sequence[int]) -> list[str]:
    query = select(corrections.c.event_id, corrections.c.action).order_by(corrections.c.number)
    made = rows_in(connection, query, corrections.c.number, numbers)
    dropped = {event_id for event_id, action in made if action == Act.DROP}
    return list(dict.fromkeys(event_id for event_id, _ in made if event_id and event_id not in dropped))


def _refusal(faults: Mapping[int, str], origin: str, *, is_alone: bool) -> str:
    """A fault that many rows share is told once."""
    first_rows = {faults[number]: number for number in sorted(faults, reverse=True)}
    told = sorted((number, fault if fault.endswith("?") else f"{fault}.") for fault, number in first_rows.items())
    if is_alone and not origin:
        return f"Nothing was corrected: {told[0][1]}"
    lines = [f"{origin and f'{origin}, '}row {number}: {fault}" for number, fault in told[:MOST_FAULTS]]
    more = [f"and {len(faults) - len(lines):,} more."] * (len(faults) > len(lines))
    return "\n".join(["Nothing was corrected. Mend these rows, and give them all again:", *lines, *more])
