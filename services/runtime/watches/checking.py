"""Decides which watches have something to tell, and stores their alerts."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlalchemy import Connection, case, func, select

from ...core.store.database import Store, insert_new, rows_in
from ...core.store.watch_tables import alerts, clues
from ...core.store.watches import Kind, Position, Watch, load_position, lock_watches, save_position, unchecked
from ...query.joins import snapshot
from ...query.watching import Matcher
from .news import Matter, read_news, recognise
from .wording import describe, tellers_of

LINES_AT_ONCE = 500
MARKED_FACTOR, MARKED_RISE = 1.5, 3
"""A toll has risen markedly when it is half as high again, and higher by three."""
_TOLD = select(*alerts.c["watch", "subject", "killed", "breaking"])
_UNAWARE = (
    select(alerts.c.watch, alerts.c.story_id)
    .group_by(alerts.c.watch, alerts.c.story_id)
    .having(func.count(case((alerts.c.breaking, 1))) == 0)
)
"""The watches that have alerted on something in a story, and only before it broke."""


class Told(NamedTuple):
    """What a watch has been told of one matter."""

    killed: int = 0
    breaking: bool = False


class Finding(NamedTuple):
    watch: Watch
    matter: Matter
    reason: str
    before: Told


def reason_for(matter: Matter, told: Told | None) -> str | None:
    """A toll counts only if a new article tells it, since a recode can change it too."""
    if told is None:
        return "first"
    killed = min(matter.killed or 0, matter.just_told.killed)
    if killed >= (max(told.killed * MARKED_FACTOR, told.killed + MARKED_RISE) if told.killed else 1):
        return "toll"
    return "breaking" if matter.kind == "stories" and matter.breaking and not told.breaking else None


class Checker:
    """Any number may work on one database: alerts and the new position commit together, and only from the old one."""

    def __init__(self, store: Store, *, sends_all: bool) -> None:
        """With `sends_all`, the alerts of a watch with no receiver of its own wait to be sent too."""
        self._store, self._sends_all = store, sends_all
        self._matcher = Matcher()
        self._watches: dict[int, Watch] = {}
        self._edition = ""

    def use(self, watches: Sequence[Watch], edition: str) -> None:
        self._matcher.use(watches)
        self._watches, self._edition = {watch.number: watch for watch in watches}, edition

    def check(self) -> bool:
        """Check one stretch of the log. Says whether there may be more to check."""
        with snapshot(self._store) as connection:
            if not self._store.is_sqlite:  # An event's id must not change between two queries.
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            position = load_position(connection)
            if position is None or not (ends := unchecked(connection, position)):
                return False
            if position.edition != self._edition:
                return True
            reached = {name: min(end, position.versions.get(name, 0) + LINES_AT_ONCE) for name, end in ends.items()}
            findings: list[Finding] = []
            watched: set[Matter] = set()
            for language, version in reached.items():
                events, stories = read_news(connection, language, position.versions.get(language, 0), version)
                passing = self._passing(connection, "events", events) | self._passing(connection, "stories", stories)
                findings += _findings(connection, passing)
                findings += list(self._broken(connection, stories, findings))
                watched.update(passing)
            rows = self._rows(connection, findings)
        is_saved = self._save(position, reached, rows, watched)
        return reached != ends or not is_saved

    def _passing(self, connection: Connection, kind: Kind, matters: list[Matter]) -> dict[Matter, list[Watch]]:
        """Those that pass any watch, recognised."""
        numbers = self._matcher.passing(connection, kind, [matter.id for matter in matters])
        passing = {matter: [self._watches[n] for n in numbers[matter.id]] for matter in matters if matter.id in numbers}
        recognise(connection, kind, passing)
        return passing

    def _broken(self, connection: Connection, stories: list[Matter], found: list[Finding]) -> Iterator[Finding]:
        """A watch on events is told once that a story breaks, if it has alerted on an event in that story."""
        breaking = {story.id: story for story in stories if story.breaking}
        just_told = {(finding.watch.number, finding.matter.story_id) for finding in found}
        for number, story_id in sorted(map(tuple, rows_in(connection, _UNAWARE, alerts.c.story_id, breaking))):
            if self._watches[number].kind == "events" and (number, story_id) not in just_told:
                yield Finding(self._watches[number], breaking[story_id], "breaking", Told())

    def _rows(self, connection: Connection, findings: Sequence[Finding]) -> list[dict[str, Any]]:
        words = describe(connection, {finding.matter for finding in findings})
        tellers = tellers_of(connection, {finding.matter for finding in findings if finding.reason == "toll"})
        return [
            {
                "id": _alert_id(watch, matter, reason),
                "watch": watch.number,
                "reason": reason,
                "event_id": matter.id if matter.kind == "events" else None,
                "story_id": matter.story_id,
                "subject": matter.subject,
                "killed": matter.killed,
                "breaking": matter.breaking,
                "created": time.time(),
                "sent_to": [] if watch.notify or self._sends_all else None,
                **words[matter].columns(before.killed, tellers[matter] if reason == "toll" else None),
            }
            for watch, matter, reason, before in findings
        ]

    def _save(
        self, position: Position, reached: dict[str, int], rows: list[dict[str, Any]], watched: Collection[Matter]
    ) -> bool:
        """False, with nothing stored, if another process has been quicker or a watch has changed."""
        traces = [{"mark": mark, "owner": owner, "subject": m.subject} for m in watched for mark, owner in m.clues]
        with self._store.write() as connection:
            lock_watches(connection)
            if load_position(connection) != position:
                return False
            insert_new(connection, alerts, rows)
            insert_new(connection, clues, traces)
            save_position(connection, Position(position.edition, position.versions | reached))
        return True


def _findings(connection: Connection, passing: Mapping[Matter, list[Watch]]) -> Iterator[Finding]:
    for matter, told in _told(connection, passing).items():
        for watch in passing[matter]:
            if reason := reason_for(matter, told.get(watch.number)):
                yield Finding(watch, matter, reason, told.get(watch.number, Told()))


def _told(connection: Connection, matters: Collection[Matter]) -> dict[Matter, dict[int, Told]]:
    """By watch, what it has been told of each matter under any of its ids."""
    earlier = defaultdict(list)
    for row in rows_in(connection, _TOLD, alerts.c.subject, {s for m in matters for s in (m.name, *m.known_as)}):
        earlier[row.subject].append(row)
    told: dict[Matter, dict[int, Told]] = {matter: {} for matter in matters}
    for matter in matters:
        matter.known_as.update([matter.name] if matter.name in earlier else [])
        for row in (row for subject in matter.known_as for row in earlier.get(subject, ())):
            before = told[matter].get(row.watch, Told())
            told[matter][row.watch] = Told(max(before.killed, row.killed or 0), before.breaking or row.breaking)
    return told


def _alert_id(watch: Watch, matter: Matter, reason: str) -> str:
    name = watch.name, matter.subject, reason, matter.killed if reason == "toll" else None
    return blake2b(repr(name).encode(), digest_size=8).hexdigest()
