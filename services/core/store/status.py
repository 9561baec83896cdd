"""What a database holds, what waits in it, and what went wrong."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Table, func, select

from ..records import Notice, Rejection, State
from .alerts import Unsent, unsent
from .database import Store
from .event_tables import events, reports
from .facts import recall
from .feeds import feed_status
from .inputs import StoredInput, load_inputs, load_notices, partly_read
from .schema import EXPLAINED, documents, progress, rejections
from .story_tables import stories

LISTED = 20


class Failure(msgspec.Struct):
    key: str
    id: str | None
    title: str
    reason: str


class Status(msgspec.Struct, kw_only=True):
    documents: int
    states: dict[str, int]
    reports: int
    events: int
    stories: int
    recoding: int
    """Documents whose reports, if they have any, still come from earlier dictionaries or an earlier try."""
    notes: dict[str, int]
    """What was left out of documents that did not fail, and of how many."""
    failures: list[Failure]
    rejected: int
    rejections: list[Rejection]
    inputs: list[StoredInput]
    """The latest first."""
    partly_read: list[str]
    """The names of the inputs whose reading has not come to its end."""
    notices: list[Notice]
    dictionaries: dict[str, Any] | None
    feeds: list[dict[str, Any]]
    unsent: list[Unsent]
    """The watches whose alerts wait to be sent."""

    @property
    def waiting(self) -> int:
        return self.documents - self.states[State.DONE] - self.states[State.FAILED]


def read_status(store: Store, listed: int | None = LISTED) -> Status:
    """Counts are whole. The lists of failures, rejections, inputs and notices stop at `listed`."""
    with store.read() as connection:
        counted = connection.execute(select(progress.c.state, func.count()).group_by(progress.c.state))
        states = {state.value: 0 for state in State} | dict(counted.all())
        rejected = select(*rejections.c[Rejection.__struct_fields__]).order_by(
            rejections.c.harmless, rejections.c.number
        )
        return Status(
            documents=sum(states.values()),
            states=states,
            reports=_count(connection, reports),
            events=_count(connection, events),
            stories=_count(connection, stories),
            recoding=_recoding(connection),
            notes=_notes(connection),
            failures=_failures(connection, listed),
            rejected=_count(connection, rejections),
            rejections=[Rejection(**row) for row in connection.execute(rejected.limit(listed)).mappings()],
            inputs=load_inputs(connection, limit=listed),
            partly_read=partly_read(connection),
            notices=load_notices(connection, listed),
            dictionaries=recall(connection, "dictionaries"),
            feeds=feed_status(connection),
            unsent=unsent(connection),
        )


def _count(connection: Connection, table: Table, *conditions: Any) -> int:
    return connection.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()


def _recoding(connection: Connection) -> int:
    uncoded = progress.c.state.in_((State.NEW, State.ANNOTATED, State.FAILED))
    has_reports = select(reports.c.number).where(reports.c.document == progress.c.document).exists()
    return _count(
        connection, progress, uncoded, progress.c.generation > 0, progress.c.story_id.is_not(None) | has_reports
    )


def _notes(connection: Connection) -> dict[str, int]:
    query = select(progress.c.reason, func.count()).where(EXPLAINED, progress.c.state != State.FAILED)
    return dict(connection.execute(query.group_by(progress.c.reason).order_by(func.count().desc())).all())


def _failures(connection: Connection, listed: int | None) -> list[Failure]:
    query = select(documents.c.key, documents.c.id, documents.c.title, progress.c.reason).join(progress)
    rows = connection.execute(query.where(progress.c.state == State.FAILED).order_by(documents.c.number).limit(listed))
    return [Failure(*row) for row in rows]
