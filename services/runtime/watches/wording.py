"""Puts alerts into words: once when they are stored, and again as messages."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from ...core.cameo import OwnCodes, action
from ...core.records import NUMBERS
from ...core.store.database import rows_in
from ...core.store.event_tables import events
from ...core.store.own_codes import stored_codes
from ...core.store.schema import documents
from ...core.store.stories import story_rows
from ...core.store.story_tables import members, stories
from ...query.names.actions import plain_label
from ...query.names.actors import actor_name
from ...query.names.places import place_name
from .news import Matter

REASONS = {"first": "First report", "toll": "Toll has risen", "breaking": "Breaking"}
LONGEST_TEXT = 300
_UNFIT = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")
"""What would break a mail's header or an XML file."""
_WEB_ADDRESS = re.compile(r"https?://[!-~]{1,2000}", re.IGNORECASE)
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
"""In some chats these call people, even from plain text."""


class Article(NamedTuple):
    title: str | None
    url: str | None


class Words(NamedTuple):
    summary: str
    """The facts, with none of an article's prose."""
    article: Article

    def columns(self, killed_before: int, teller: Article | None) -> dict[str, str | None]:
        """An alert's. Where the toll has risen, the `teller` of the new one stands in for the usual article."""
        title, url = teller or self.article
        before = f" Last told: {killed_before:,} killed." if teller and killed_before else ""
        url = url if _WEB_ADDRESS.fullmatch(url or "") else None
        return {"summary": _line(self.summary) + before, "text": _line(title or "") or None, "url": url}


class Message(NamedTuple):
    title: str
    body: str
    numbers: list[int]
    """Those of its alerts."""


def describe(connection: Connection, matters: Collection[Matter]) -> dict[Matter, Words]:
    of_events = {matter.id: matter for matter in matters if matter.kind == "events"}
    of_stories = {matter.id: matter for matter in matters if matter.kind == "stories"}
    own, found = stored_codes(connection), rows_in(connection, select(events), events.c.id, of_events)
    words = {of_events[row.id]: _event(row, own) for row in found}
    typical = select(members.c.story_id, documents.c.url).join_from(members, documents).order_by(members.c.typicality)
    urls = dict(rows_in(connection, typical, members.c.story_id, of_stories))
    for story in story_rows(connection, stories.c.id.in_(of_stories)) if of_stories else ():
        matter = of_stories[story["id"]]
        words[matter] = Words(_story_summary(story, matter.killed), Article(story["label"], urls.get(matter.id)))
    return words


def tellers_of(connection: Connection, matters: Collection[Matter]) -> dict[Matter, Article]:
    """The article that has just told each one's toll."""
    numbers = {matter.just_told.document for matter in matters}
    found = rows_in(connection, select(*documents.c["number", "title", "url"]), documents.c.number, numbers)
    articles = {number: Article(title, url) for number, title, url in found}
    return {matter: articles[matter.just_told.document] for matter in matters}


def messages(alerts: Sequence[Any], room: int | None) -> Iterator[Message]:
    """One for each alert or, given the `room` in characters, as few as will hold them."""
    group: list[Any] = []
    size = 0
    for alert in alerts:
        length = len(_paragraph(alert)) + len("\n\n")
        if group and (room is None or size + length > room):
            yield _message(group)
            group, size = [], 0
        group.append(alert)
        size += length
    if group:
        yield _message(group)


def _message(group: Sequence[Any]) -> Message:
    first = group[0]
    title = f"{first.name}: {first.text or first.summary}" if len(group) == 1 else f"{len(group)} alerts"
    body = "\n\n".join(map(_paragraph, group))
    return Message(_silenced(title), _silenced(body), [alert.number for alert in group])


def _paragraph(alert: Any) -> str:
    lines = f"{REASONS[alert.reason]}: {alert.summary}", alert.text, alert.url, f"Alert {alert.id} of {alert.name}"
    return "\n".join(filter(None, lines))


def _event(event: Any, own: OwnCodes) -> Words:
    sides = (event.source_name, event.source), (event.target_name, event.target)
    source, target = (name or (code and actor_name(code)) for name, code in sides)
    parties = f"{source or 'unknown'} {'and' if event.mutual else '→'} {target or 'unknown'}"
    facts = (
        f"{plain_label(action(event.code, own).label)}: {parties}",
        ", ".join(filter(None, (place_name(event.place, event.place_country), event.date))),
        ", ".join(f"{count:,} {name}" for name in NUMBERS if (count := getattr(event, name))),
    )
    return Words("".join(f"{fact}. " for fact in facts if fact), Article(event.headline, event.url))


def _story_summary(story: dict[str, Any], killed: int | None) -> str:
    counts = {"article": story["documents"], "outlet": story["outlets"]}
    size = " in ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items() if count)
    return f"A story of {size or 'no articles yet'}." + (f" {killed:,} killed." if killed else "")


def _line(text: str) -> str:
    line = _UNFIT.sub(" ", text).strip()
    return line if len(line) <= LONGEST_TEXT else f"{line[: LONGEST_TEXT - 1]}…"


def _silenced(text: str) -> str:
    return _MENTION.sub("@\u200b", text)
