"""Stories, spikes and sagas as the rows that exports, REST and Python share."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, ScalarSelect, Select, and_, case, func, select

from ..titles import without_site
from .database import chunks
from .schema import documents
from .story_tables import members, spikes, stories
from .story_times import HOUR, iso, now

Row = dict[str, Any]
Condition = ColumnElement[bool]
AnySelect = Select[*tuple[Any, ...]]
Order = ColumnElement[Any] | Sequence[ColumnElement[Any]] | None

STORY_FIELDS = (
    "id",
    "label",
    "language",
    "start",
    "end",
    "documents",
    "outlets",
    "spikes",
    "breaking",
    "version",
    "saga_id",
)
SPIKE_FIELDS = ("id", "phrase", "start", "end", "documents", "domains", "lift", "story_id", "language", "number")
SAGA_FIELDS = ("id", "label", "language", "start", "end", "stories", "documents")
BREAKING = 5 * HOUR
"""For how long after the end of a spike its story is still breaking."""
LABEL_CHARACTERS = 120


class AsOf(NamedTuple):
    """A point in the past, as a time or as a position in the log. With neither it is the present."""

    time: float | None = None
    version: int | None = None

    def limits(self, time: ColumnElement[Any], version: ColumnElement[Any]) -> list[Condition]:
        return [column <= limit for column, limit in zip((time, version), self, strict=True) if limit is not None]

    def of_members(self, log: FromClause = members) -> list[Condition]:
        return self.limits(log.c.time, log.c.version)

    def of_spikes(self) -> list[Condition]:
        return self.limits(spikes.c.detected, spikes.c.version)

    def clock(self, connection: Connection) -> float:
        return now(connection) if self.time is None else self.time


PRESENT = AsOf()


def is_breaking(time: float) -> list[Condition]:
    """Conditions on `spikes`."""
    return [spikes.c.detected <= time, spikes.c.end >= time - BREAKING]


def story_rows(
    connection: Connection, *conditions: Condition, order: Order = None, limit: int | None = None, as_of: AsOf = PRESENT
) -> list[Row]:
    """Stories that meet conditions on `stories`. One that had nothing yet at the point asked for is left out."""
    query = select(stories.c.id, stories.c.language, stories.c.saga_id).where(*conditions)
    found = connection.execute(_page(query, order, stories.c.id, limit)).mappings().all()
    time, rows = as_of.clock(connection), []
    for part in chunks(found):
        ids = [story["id"] for story in part]
        spiked, held = _of_spikes(connection, ids, as_of, time), _of_members(connection, ids, as_of)
        for story in part:
            if story["id"] in spiked or story["id"] in held:
                row = {"documents": 0, "outlets": 0, "spikes": 0, "breaking": False, **story}
                row |= spiked.get(story["id"], {}) | held.get(story["id"], {})
                label = without_site(" ".join(row["label"].split()), row.get("outlet"))
                row |= {"label": label, "breaking": bool(row["breaking"])}
                rows.append(_shaped(row, STORY_FIELDS))
    return rows


def spike_rows(
    connection: Connection, *conditions: Condition, order: Order = None, limit: int | None = None
) -> list[Row]:
    found = connection.execute(_page(select(spikes).where(*conditions), order, spikes.c.id, limit)).mappings()
    return [_shaped({**spike, "domains": len(spike["domains"])}, SPIKE_FIELDS) for spike in found]


def saga_rows(
    connection: Connection, *conditions: Condition, order: Order = None, limit: int | None = None
) -> list[Row]:
    """Whole sagas that have a story which meets the conditions. A saga has the label of its largest story."""
    chosen = select(stories.c.saga_id).where(stories.c.saga_id.is_not(None), *conditions).correlate(None)
    own = stories.alias()
    largest = select(own.c.id).where(own.c.saga_id == stories.c.saga_id).order_by(own.c.documents.desc(), own.c.id)
    query = select(
        stories.c.saga_id.label("id"),
        largest.limit(1).scalar_subquery().label("largest"),
        func.min(stories.c.language).label("language"),
        func.min(stories.c.first_time).label("start"),
        func.max(stories.c.last_time).label("end"),
        func.count().label("stories"),
        func.sum(stories.c.documents).label("documents"),
    )
    query = query.where(stories.c.saga_id.in_(chosen)).group_by(stories.c.saga_id)
    found = connection.execute(_page(query, order, stories.c.saga_id, limit)).mappings().all()
    labels = {
        story["id"]: story["label"]
        for part in chunks([saga["largest"] for saga in found])
        for story in story_rows(connection, stories.c.id.in_(part))
    }
    return [_shaped({**saga, "label": labels[saga["largest"]]}, SAGA_FIELDS) for saga in found]


def _page(query: AnySelect, order: Order, key: ColumnElement[Any], limit: int | None) -> AnySelect:
    first = [] if order is None else order if isinstance(order, Sequence) else [order]
    return query.order_by(*first, key).limit(limit)


def _shaped(row: Row, fields: Sequence[str]) -> Row:
    return {name: iso(row[name]) if name in ("start", "end") else row[name] for name in fields}


def _of_members(connection: Connection, ids: list[int], as_of: AsOf) -> dict[int, Row]:
    on_time = case((~members.c.late, members.c.time))
    query = select(
        members.c.story_id,
        _of_typical(as_of, _title).label("label"),
        _of_typical(as_of, lambda own: own.c.outlet).label("outlet"),
        func.coalesce(func.min(on_time), func.min(members.c.time)).label("start"),
        func.coalesce(func.max(on_time), func.max(members.c.time)).label("end"),
        func.count().label("documents"),
        func.count(documents.c.outlet.distinct()).label("outlets"),
        func.max(members.c.version).label("version"),
    ).join_from(members, documents)
    return _by_story(connection, query.where(*as_of.of_members()), members.c.story_id, ids)


def _title(own: FromClause) -> ColumnElement[str]:
    return func.coalesce(func.nullif(own.c.title, ""), func.substr(own.c.text, 1, LABEL_CHARACTERS))


def _of_typical(as_of: AsOf, value: Callable[[FromClause], ColumnElement[Any]]) -> ScalarSelect[Any]:
    """A value of the story's most typical document."""
    log, own = members.alias(), documents.alias()
    typical = select(log.c.document).where(log.c.story_id == members.c.story_id, *as_of.of_members(log))
    number = typical.order_by(log.c.typicality.desc(), log.c.version).limit(1).correlate(members).scalar_subquery()
    return select(value(own)).where(own.c.number == number).scalar_subquery()


def _of_spikes(connection: Connection, ids: list[int], as_of: AsOf, time: float) -> dict[int, Row]:
    """Also the label and times, for a story that a spike started and no document has joined."""
    query = select(
        spikes.c.story_id,
        func.min(spikes.c.phrase).label("label"),
        func.min(spikes.c.start).label("start"),
        func.max(spikes.c.end).label("end"),
        func.count().label("spikes"),
        func.count(case((and_(*is_breaking(time)), 1))).label("breaking"),
        func.min(spikes.c.version).label("version"),
    )
    return _by_story(connection, query.where(*as_of.of_spikes()), spikes.c.story_id, ids)


def _by_story(connection: Connection, query: AnySelect, story: ColumnElement[Any], ids: list[int]) -> dict[int, Row]:
    rows = connection.execute(query.where(story.in_(ids)).group_by(story)).mappings()
    return {row["story_id"]: dict(row) for row in rows}
