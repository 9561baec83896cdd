"""What a story shows. To add a dimension, write a function of a snapshot and name it in DIMENSIONS."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sqlalchemy import func, select

from ...core import cameo
from ...core.store.event_tables import events as event_table
from ...core.store.event_tables import reports
from ...core.store.own_codes import stored_codes
from ...core.store.schema import documents
from ...core.store.stories import AnySelect, Row, spike_rows
from ...core.store.story_tables import country_tags, members, spikes, stories
from ...core.store.story_times import DAY, HOUR, iso
from ..names.countries import country_name
from .about import ONE_IN
from .search import Question, Search, best_first, scored_rows
from .snapshot import Snapshot
from .summary import summary

LISTED = 20
NAMED = 5
ASKED = 2
STEPS = (HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY)
MOST_STEPS = 120


def articles(snapshot: Snapshot) -> list[Row]:
    own_id = func.coalesce(documents.c.id, documents.c.key).label("id")
    shown = (documents.c[name] for name in ("title", "url", "outlet", "date"))
    query = select(documents.c.key, own_id, *shown, members.c.version, members.c.late).join_from(members, documents)
    return _rows(snapshot, query.order_by(members.c.version.desc()))


def sources(snapshot: Snapshot) -> list[Row]:
    query = select(documents.c.outlet, func.count().label("documents")).join_from(members, documents)
    query = query.where(documents.c.outlet.is_not(None)).group_by(documents.c.outlet)
    return _rows(snapshot, query.order_by(func.count().desc(), documents.c.outlet))


def places(snapshot: Snapshot) -> list[Row]:
    """Those of its events, in the countries that it is about. So a digest among its documents adds none."""
    place = (reports.c.place, reports.c.place_country)
    is_about = func.count(reports.c.document.distinct()) * ONE_IN >= len(snapshot.members)
    countries = [
        row["place_country"] for row in _rows(snapshot, _of_reports(place[1]).group_by(place[1]).having(is_about))
    ]
    query = _of_reports(place[0], place[1].label("country"), func.count().label("reports"))
    query = query.where(reports.c.place.is_not(None), place[1].in_(countries)).group_by(*place)
    return _rows(snapshot, query.order_by(func.count().desc(), *place).limit(LISTED))


def events(snapshot: Snapshot, limit: int | None = LISTED) -> list[Row]:
    """The most reported first. `reports` counts only this story's."""
    shown = [event_table.c[name] for name in ("id", "date", "source", "target", "code", "place")]
    query = _of_reports(*shown, func.count().label("reports")).join(event_table, event_table.c.id == reports.c.event_id)
    found = _rows(snapshot, query.group_by(*shown).order_by(func.count().desc(), event_table.c.id).limit(limit))
    own = stored_codes(snapshot.connection)
    described = (cameo.action(event["code"], own) for event in found)
    return [event | {"code": kind.code, "label": kind.label} for event, kind in zip(found, described, strict=True)]


def where(snapshot: Snapshot) -> list[str]:
    """The places that it keeps naming, and first those of its events. In another language, its main countries."""
    query = select(country_tags.c.country).join_from(
        members, country_tags, country_tags.c.document == members.c.document
    )
    query = query.where(country_tags.c.main).group_by(country_tags.c.country)
    query = query.having(func.count() * ONE_IN >= len(snapshot.members))
    if tagged := _rows(snapshot, query.order_by(func.count().desc(), country_tags.c.country).limit(NAMED)):
        return [country_name(row["country"]) for row in tagged]
    placed = {row["place"] for row in places(snapshot)}
    return sorted(snapshot.names.places(), key=lambda name: name not in placed)[:NAMED]


def questions(snapshot: Snapshot) -> list[Row]:
    answers: dict[str, str | None] = {}
    for event in events(snapshot, ASKED):
        for question, answer in _ask(snapshot, event):
            answers.setdefault(question, answer)
    return [{"question": question, "answer": answer} for question, answer in answers.items() if answer]


def queries(snapshot: Snapshot) -> list[Row]:
    own = (spikes.c.story_id == snapshot.row["id"], *snapshot.as_of.of_spikes())
    return spike_rows(snapshot.connection, *own, order=spikes.c.documents.desc(), limit=LISTED)


def related(snapshot: Snapshot) -> list[Row]:
    like, as_of = Question.like(snapshot.row["language"], snapshot.profile), snapshot.as_of
    others = [stories.c.id != snapshot.row["id"], *([] if as_of.time is None else [stories.c.first_time <= as_of.time])]
    scores = Search(snapshot.connection, others, as_of, timeless=True).by_likeness([like], NAMED)
    return scored_rows(snapshot.connection, best_first(scores)[:NAMED], scores, as_of)


def curve(times: Iterable[float | None]) -> list[Row]:
    """Documents by the hour, or by a longer step for a long story or day-only dates. Quiet steps have a zero."""
    dated = [time for time in times if time is not None]
    if not dated:
        return []
    is_by_day = sum(time % DAY == 0 for time in dated) * ONE_IN >= len(dated)
    least = max((max(dated) - min(dated)) / MOST_STEPS, DAY if is_by_day else HOUR)
    step = next((step for step in STEPS if step >= least), least)
    counts = Counter(int(time // step) for time in dated)
    return [{"time": iso(at * step), "documents": counts[at]} for at in range(min(counts), max(counts) + 1)]


DIMENSIONS: dict[str, Callable[[Snapshot], Any]] = {
    "summary": summary,
    "who": lambda snapshot: snapshot.names.actors()[:NAMED],
    "where": where,
    "terms": lambda snapshot: snapshot.terms,
    "entities": lambda snapshot: snapshot.entities,
    "queries": queries,
    "places": places,
    "sources": sources,
    "events": events,
    "questions": questions,
    "related": related,
    "curve": lambda snapshot: curve(member.time for member in snapshot.members if not member.late),
    "articles": articles,
}


def _ask(snapshot: Snapshot, event: Row) -> Iterator[tuple[str, str | None]]:
    """Of an event's reports, the one that names both sides in the fewest words gives the wording."""
    query = _of_reports(reports.c.source_text, reports.c.trigger_text, reports.c.target_text, reports.c.sentence)
    accounts = _rows(snapshot, query.where(reports.c.event_id == event["id"]))
    told = min(
        accounts,
        key=lambda row: (not row["source_text"], not row["target_text"], len(row["sentence"]), row["sentence"]),
    )
    source, target = told["source_text"], told["target_text"]
    action = f"“{told['trigger_text']}”"
    yield f"What did {source} do?" if source else f"What happened to {target}?", told["sentence"]
    yield f"Who acted on {target} ({action})?" if target else f"Who acted ({action})?", source
    subject = ", ".join(filter(None, (source, action, target)))
    yield f"When was that ({subject})?", event["date"]
    yield f"Where was that ({subject})?", event["place"]


def _of_reports(*columns: Any) -> AnySelect:
    query = select(*columns).join_from(members, reports, reports.c.document == members.c.document)
    return query.where(~reports.c.dropped)


def _rows(snapshot: Snapshot, query: AnySelect) -> list[Row]:
    return [dict(row) for row in snapshot.connection.execute(query.where(*snapshot.conditions)).mappings()]
