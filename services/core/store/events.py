"""Stores reports, and keeps each event equal to the sum of its reports, in whatever order they came."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, insert, select

from ..cameo import action
from ..records import NO_COUNTRY, Report
from .database import chunks, lock, upsert
from .event_tables import NUMBERS, events, reports
from .schema import documents

PLACE = ("place", "place_region", "place_country", "place_precision", "geonames_id", "lat", "lon")
CIRCUMSTANCES = ("date", "date_precision", "source", "target", *PLACE)
DETAILS = ("confidence", "source_name", "target_name", *NUMBERS, "mutual", "crime")
EXACTNESS = (None, "country", "region", "city")
COPIED_WORDS = 14
"""Two sentences that begin or end with this many of the same words are one text."""
WORD = re.compile(r"\w+")
CREDIT = re.compile(r"^(?:.{0,50}?\(\w[\w /]*\)\s*[-–—:]+|[^a-z]{3,40}\s[-–—]+\s)")
"""A dateline or an agency's name, which each outlet that reprints a story sets in its own way."""


def replace_reports(connection: Connection, coded: Mapping[int, Sequence[Report]]) -> None:
    """Put these reports in place of each document's old ones. Call it last: other coders wait until the commit."""
    rows = [{"document": number, **msgspec.structs.asdict(report)} for number in coded for report in coded[number]]
    touched = {row["event_id"] for row in rows}
    for part in chunks(list(coded)):
        old = delete(reports).where(reports.c.document.in_(part)).returning(reports.c.event_id)
        touched.update(connection.scalars(old))
    if rows:
        connection.execute(insert(reports), rows)
    if touched:
        lock(connection, "events")  # Whoever has it next sees this transaction's reports.
    for ids in chunks(sorted(touched)):
        _refresh(connection, ids)


def _refresh(connection: Connection, ids: Sequence[str]) -> None:
    columns = (reports.c[name] for name in (*CIRCUMSTANCES, *DETAILS, "event_id", "code", "document", "sentence"))
    printed = (documents.c[name] for name in ("outlet", "title", "url", "key"))
    query = select(*columns, *printed).join_from(reports, documents).where(reports.c.event_id.in_(ids))
    accounts = defaultdict(list)
    for report in connection.execute(query):
        accounts[report.event_id].append(report)
    if emptied := [event_id for event_id in ids if event_id not in accounts]:
        connection.execute(delete(events).where(events.c.id.in_(emptied)))
    if accounts:
        statement = upsert(connection, events)
        rows = [_add_up(group) for group in accounts.values()]
        changed = {name: statement.excluded[name] for name in rows[0] if name != "id"}
        connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=changed), rows)


def _add_up(group: Sequence[Any]) -> dict[str, Any]:
    """The commonest code wins; of equals the more exact, then the lower."""
    codes = Counter(report.code for report in group)
    code = min(codes, key=lambda code: (-codes[code], -len(code), code))
    outlets = {report.outlet for report in group if report.outlet}
    voices = {report.outlet or report.document for report in group}
    return {
        "id": group[0].event_id,
        **_circumstances(group),
        **_details(group),
        "code": code,
        "quad_class": action(code).quad_class,
        "goldstein": action(code).goldstein,
        "reports": len(group),
        "documents": len({report.document for report in group}),
        "outlets": len(outlets),
        "independent": 1 if len(voices) == 1 else min(len(voices), _originals(group)),
    }


def _details(group: Sequence[Any]) -> dict[str, Any]:
    surest = max(group, key=lambda report: (report.confidence or 0, report.key, report.sentence))
    told = {name: [getattr(r, name) for r in group if getattr(r, name) is not None] for name in NUMBERS}
    return {
        **{name: getattr(surest, name) for name in DETAILS},
        **{name: max(told[name], default=None) for name in NUMBERS},
        "killed_low": min(told["killed"], default=None),
        "killed_high": max(told["killed"], default=None),
        "headline": surest.title or None,
        "url": surest.url,
    }


def _circumstances(group: Sequence[Any]) -> dict[str, Any]:
    """Reports of one event say more or less. It takes the commonest of the actors and places that say most."""
    first = {name: getattr(group[0], name) for name in CIRCUMSTANCES}
    if len(group) == 1:
        return first
    places = Counter(tuple(getattr(report, name) for name in PLACE) for report in group)
    precision = PLACE.index("place_precision")
    place = max(places, key=lambda place: (EXACTNESS.index(place[precision]), places[place], repr(place)))
    actors = {side: _fullest(Counter(getattr(report, side) for report in group)) for side in ("source", "target")}
    return first | actors | dict(zip(PLACE, place, strict=True))


def _fullest(codes: Counter[str | None]) -> str | None:
    """One with a country comes before one without, and one with a role before a bare country."""

    def rank(code: str) -> tuple[bool, bool, int, str]:
        return not code.startswith(NO_COUNTRY), len(code) > len(NO_COUNTRY), codes[code], code

    return max(filter(None, codes), key=rank, default=None)


def _originals(group: Iterable[Any]) -> int:
    """How many texts there are, when documents that share a sentence count as one."""
    copy_of: dict[int, int] = {}
    first_printed: dict[str, int] = {}

    def original(document: int) -> int:
        while copy_of.setdefault(document, document) != document:
            document = copy_of[document]
        return document

    for report in group:
        words = WORD.findall(CREDIT.sub("", report.sentence).casefold())
        for passage in (words[:COPIED_WORDS], words[-COPIED_WORDS:]):
            earlier = first_printed.setdefault(" ".join(passage), report.document)
            copy_of[original(report.document)] = original(earlier)
    return sum(document == parent for document, parent in copy_of.items())
