"""What a story shows. To add a dimension, write a function of a snapshot and name it in DIMENSIONS."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sqlalchemy import func, select

from ...core.cameo import actions
from ...core.store.event_tables import events as event_table
from ...core.store.event_tables import reports
from ...core.store.schema import documents
from ...core.store.stories import AnySelect, Row, spike_rows
from ...core.store.story_tables import members, spikes
from ...core.store.story_times import DAY, HOUR, iso
from ...lexicon.gazetteer import key_of, load_gazetteer
from .search import Question, find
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
    place = (reports.c.place, reports.c.place_country)
    query = _of_reports(place[0], place[1].label("country"), func.count().label("reports"))
    query = query.where(reports.c.place.is_not(None)).group_by(*place)
    return _rows(snapshot, query.order_by(func.count().desc(), *place).limit(LISTED))


def events(snapshot: Snapshot, limit: int | None = LISTED) -> list[Row]:
    """The most reported first. `reports` counts only this story's."""
    shown = [event_table.c[name] for name in ("id", "date", "source", "target", "code", "place")]
    query = _of_reports(*shown, func.count().label("reports")).join(event_table, event_table.c.id == reports.c.event_id)
    found = _rows(snapshot, query.group_by(*shown).order_by(func.count().desc(), event_table.c.id).limit(limit))
    return [event | {"label": _label(event["code"])} for event in found]


def who(snapshot: Snapshot) -> list[str]:
    return [row["term"] for row in snapshot.entities if not _is_place(row["term"])][:NAMED]


def where(snapshot: Snapshot) -> list[str]:
    """Where its events happened or, if none was placed, the places that it names."""
    placed = [row["place"] for row in places(snapshot)]
    return (placed or [row["term"] for row in snapshot.entities if _is_place(row["term"])])[:NAMED]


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
    like = Question.like(snapshot.row["language"], snapshot.profile)
    found = find(snapshot.connection, [like], [], snapshot.as_of, NAMED + 1, loosely=True)
    return [story for story in found if story["id"] != snapshot.row["id"]][:NAMED]


def curve(times: Iterable[float | None]) -> list[Row]:
    """Documents by the hour, or by a longer step for a long story or day-only dates. Quiet steps have a zero."""
    dated = [time for time in times if time is not None]
    if not dated:
        return []
    least = max((max(dated) - min(dated)) / MOST_STEPS, HOUR if any(time % DAY for time in dated) else DAY)
    step = next((step for step in STEPS if step >= least), least)
    counts = Counter(int(time // step) for time in dated)
    return [{"time": iso(at * step), "documents": counts[at]} for at in range(min(counts), max(counts) + 1)]


DIMENSIONS: dict[str, Callable[[Snapshot], Any]] = {
    "summary": summary,
    "who": who,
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


def _label(code: str) -> str | None:
    return action.label if (action := actions().get(code)) else None


def _is_place(name: str) -> bool:
    return any(key_of(place.name) == key_of(name) for place in load_gazetteer().lookup(name))


def _of_reports(*columns: Any) -> AnySelect:
    return select(*columns).join_from(members, reports, reports.c.document == members.c.document)


def _rows(snapshot: Snapshot, query: AnySelect) -> list[Row]:
    return [dict(row) for row in snapshot.connection.execute(query.where(*snapshot.conditions)).mappings()]
